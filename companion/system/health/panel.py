"""The GPIO pins and the USB box. A table runs without either, so their faults are only warnings."""

import os
import threading
from functools import partial
from pathlib import Path

from companion.core.language import _, ngettext
from companion.system.health.finding import Finding, Level
from companion.system.panel_words import problem_fix, problem_sentence
from hardware.choose import choose_panel
from hardware.panel import WIRING_FILE, Cause, PanelError, Problem, Status
from hardware.wiring import read_wiring

ANSWER_SECONDS = 3.0


def check_gpio(data: Path, panel: Status | None, choice: str, in_service_hands: bool) -> Finding:
    found = partial(Finding, _("GPIO"))
    if panel and panel.kind == "gpio":
        return found(Level.OK, _buttons(panel))
    if choice not in ("auto", "gpio"):
        return found(Level.NOTE, _not_chosen(choice))
    if choice == "auto" and not os.access(data / WIRING_FILE, os.F_OK):
        return found(Level.NOTE, _("Not used: the data folder has no panel.toml."))
    try:
        read_wiring(data)
    except PanelError as error:
        return found(Level.WARNING, *_words(error.problem))
    # In both cases the table may hold the pins, and trying them would disturb it.
    if panel and panel.kind == "serial":
        return found(Level.NOTE, _("Not used while there is a USB box."))
    if panel is None and in_service_hands:
        return found(Level.NOTE, _("panel.toml is valid. The running table’s own report shows the pins."))
    pins, problem = choose_panel("gpio", data)
    pins.close()
    return found(Level.WARNING, *_words(problem)) if problem else found(Level.OK, _buttons(pins.status))


def check_box(panel: Status | None, choice: str, in_service_hands: bool) -> Finding:
    found = partial(Finding, _("Button box"))
    kind, _colon, port = choice.partition(":")
    if kind not in ("auto", "serial"):
        return found(Level.NOTE, _not_chosen(choice))
    if panel is None:
        from hardware.link import likely_ports

        ports = [port] if port else likely_ports()
        if ports and not port and in_service_hands:
            seen = _("Plugged in at {port}. The running table’s own report shows if it answers.")
            return found(Level.NOTE, seen.format(port=ports[0]))
        panel = max(map(_greet, ports), key=lambda status: status.connected, default=None)
    if panel and panel.kind == "serial" and panel.connected:
        return found(Level.OK, f"{panel.port}: {_buttons(panel)}")
    if panel and panel.problem:
        return found(Level.WARNING, *_words(panel.problem))
    if kind == "serial":
        return found(Level.WARNING, *_words(Problem(Cause.NO_BOX)))
    return found(Level.NOTE, _("No USB box is plugged in."))


def _not_chosen(choice: str) -> str:
    return _("Not used with --panel {choice}.").format(choice=choice)


class _FirstNews:
    """A listener that waits for the box's answer, or for the reason why there is none."""

    def __init__(self, port: str) -> None:
        self.status = Status("serial", connected=False, problem=Problem(Cause.NO_ANSWER, port))
        self.arrived = threading.Event()

    def edge(self, button: int, down: bool) -> None:
        """Presses mean nothing here."""

    def held(self, button: int) -> None:
        """Nor do held buttons."""

    def defer_hold(self, button: int, deferred: bool) -> None:
        """Nor do holds."""

    def key(self, button: int, key: int) -> None:
        """Nor do keys."""

    def status_changed(self, status: Status) -> None:
        self.status = status
        self.arrived.set()


def _greet(port: str) -> Status:
    from hardware.serial_panel import SerialPanel

    box, news = SerialPanel(port), _FirstNews(port)
    box.open(news)
    news.arrived.wait(ANSWER_SECONDS)
    box.close()
    return news.status


def _buttons(status: Status) -> str:
    count = len(status.buttons)
    return ngettext("{count} button.", "{count} buttons.", count).format(count=count)


def _words(problem: Problem) -> tuple[str, str]:
    return problem_sentence(problem), problem_fix(problem)
