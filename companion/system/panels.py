"""The button panels in words: their faults, their status, and the doctor's checks of them."""

import os
import threading
from functools import partial
from pathlib import Path

from companion.core.language import N_, _, ngettext
from companion.system.computer import Finding, Level
from hardware.choose import choose_panel
from hardware.panel import WIRING_FILE, Cause, PanelError, Problem, Status
from hardware.wiring import read_wiring

# For each cause: what is wrong, and what to do about it.
WORDS = {
    Cause.UNREADABLE: (N_("{key} cannot be read: {detail}."), N_("Check the file’s permissions.")),
    Cause.NOT_TOML: (N_("{key} is not valid TOML: {detail}."), N_("Correct panel.toml.")),
    Cause.UNKNOWN_KEY: (N_("panel.toml has an unknown key, {key}."), N_("Correct panel.toml.")),
    Cause.BAD_VALUE: (N_("In panel.toml, {key} takes a value like {detail}."), N_("Correct panel.toml.")),
    Cause.NO_SUCH_PIN: (N_("In panel.toml, {key}: there is no {detail}."), N_("Use GPIO numbers, 0 to 27.")),
    Cause.PIN_TWICE: (N_("In panel.toml, {key}: {detail} is used twice."), N_("Give each part its own pin.")),
    Cause.PIN_BUSY: (
        N_("In panel.toml, {key}: {detail} is already in use."),
        N_("Stop the program that has it, or choose another pin."),
    ),
    Cause.NO_PERMISSION: (
        N_("No permission to open {detail}."),
        N_("Join the groups gpio and dialout, then log in again."),
    ),
    Cause.NO_GPIO: (
        N_("The GPIO pins are not available: {detail}."),
        N_("They need a Raspberry Pi with lgpio, which the installer adds."),
    ),
    Cause.NO_BOX: (N_("No button box was found."), N_("Plug it in, with a cable that carries data.")),
    Cause.PORT_BUSY: (N_("Another program is using {key}."), N_("Close that program.")),
    Cause.NO_ANSWER: (
        N_("Nothing answers on {key}."),
        N_("Copy the firmware to the box, and plug it in again."),
    ),
    Cause.BOX_LOST: (N_("The button box on {key} was lost."), N_("Plug it in again.")),
}


def status_sentence(status: Status) -> str:
    """Which panel is in use."""
    match status.kind:
        case "gpio":
            return _("Buttons on the GPIO pins")
        case "serial" if status.connected:
            return _("USB box on {port}").format(port=status.port)
        case "serial":
            return _("USB box, not connected")
        case "mock":
            return _("On-screen buttons, or the keys 1 to 6")
    return _("No buttons: touch only")


def problem_sentence(problem: Problem) -> str:
    return _(_template(problem)).format(key=problem.key, detail=problem.detail.rstrip("."))


def problem_fix(problem: Problem) -> str:
    return _(WORDS[problem.cause][1])


def _template(problem: Problem) -> str:
    """The usual sentence, or a fuller one when the problem says more."""
    match problem.cause:
        case Cause.UNKNOWN_KEY if problem.detail:
            return N_("panel.toml has an unknown key, {key}. Did you mean {detail}?")
        case Cause.NO_PERMISSION if problem.key not in ("", problem.detail):
            return N_("No permission to open {detail}, for {key}.")
        case Cause.NO_GPIO if problem.key:
            return N_("The GPIO pins of {key} are not available: {detail}.")
        case Cause.NO_BOX if problem.key:
            return N_("No button box on {key}: {detail}.")
    return WORDS[problem.cause][0]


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
