"""The button panels in words: their faults, their status, and the doctor's checks of them."""

import os
import threading
from functools import partial
from pathlib import Path

from companion.core.language import N_, _, ngettext
from companion.system.computer import Finding, Level
from hardware.choose import choose_panel
from hardware.hid import Controller, find_controllers, is_forbidden
from hardware.panel import WIRING_FILE, Cause, PanelError, Problem, Status
from hardware.usb_panel import is_known, read_layouts
from hardware.wiring import read_wiring

USB_CAUSES = (Cause.NO_USB, Cause.USB_FORBIDDEN, Cause.USB_LOST)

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
    Cause.NO_USB: (N_("No handsets, encoder or gamepad were found."), N_("Plug them in.")),
    Cause.USB_FORBIDDEN: (
        N_("{key} is plugged in, but there is no permission to open {detail}."),
        N_("Run the installer, or add the udev rules in docs/build/buttons.md. Then plug it in again."),
    ),
    Cause.USB_LOST: (N_("{key} was unplugged."), N_("Plug it in again.")),
}


def status_sentence(status: Status) -> str:
    """Says which panel is in use."""
    match status.kind:
        case "gpio":
            return _("Buttons on the GPIO pins")
        case "serial" if status.connected:
            return _("USB box on {port}").format(port=status.port)
        case "serial":
            return _("USB box, not connected")
        case "usb" if status.connected:
            names = dict.fromkeys((status.part("usb") or status).pins.values())
            return _("USB buttons: {names}").format(names=", ".join(names) or "…")
        case "usb":
            return _("USB buttons, not connected")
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
    if panel and (wired := panel.part("gpio")):
        return found(Level.OK, _buttons(wired))
    if choice not in ("auto", "gpio"):
        return found(Level.NOTE, _not_chosen(choice))
    if choice == "auto" and not os.access(data / WIRING_FILE, os.F_OK):
        return found(Level.NOTE, _("Not used: the data folder has no panel.toml."))
    try:
        read_wiring(data)
    except PanelError as error:
        return found(Level.WARNING, *_words(error.problem))
    # In both cases the table may hold the pins, and trying them would disturb it.
    if panel and panel.part("serial"):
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
    if panel and (box := panel.part("serial")) and box.connected:
        return found(Level.OK, f"{box.port}: {_buttons(box)}")
    if panel and panel.problem and panel.problem.cause not in USB_CAUSES:
        return found(Level.WARNING, *_words(panel.problem))
    if kind == "serial":
        return found(Level.WARNING, *_words(Problem(Cause.NO_BOX)))
    return found(Level.NOTE, _("No USB box is plugged in."))


def check_usb(data: Path, panel: Status | None, choice: str, in_service_hands: bool) -> Finding:
    """Names the handsets, encoders and gamepads. It opens none, so a running table is not disturbed."""
    found = partial(Finding, _("USB buttons"))
    if choice not in ("auto", "usb"):
        return found(Level.NOTE, _not_chosen(choice))
    controllers = find_controllers()
    for_service = in_service_hands and panel is None
    for each in controllers:
        if _is_closed_to_service(each) if for_service else is_forbidden(each):
            return found(Level.WARNING, *_words(Problem(Cause.USB_FORBIDDEN, each.name, each.path)))
    if panel and panel.problem and panel.problem.cause is Cause.USB_LOST:
        return found(Level.WARNING, *_words(panel.problem))
    if not controllers:
        sentence, fix = _words(Problem(Cause.NO_USB))
        return found(Level.WARNING, sentence, fix) if choice == "usb" else found(Level.NOTE, sentence)
    seen = ", ".join(f"{each.name} ({each.model})" for each in controllers) + "."
    layouts = read_layouts(data)
    if untaught := [each.name for each in controllers if not is_known(each, layouts)]:
        fix = _("{name} is new. To use it, choose “Press the buttons clockwise” in the hardware test.")
        return found(Level.NOTE, seen, fix.format(name=untaught[0]))
    return found(Level.OK, seen)


def _is_closed_to_service(controller: Controller) -> bool:
    """The doctor may be run by another user, who need not be in the service's groups."""
    node = Path(controller.path)
    try:
        return node.group() != "input" or node.stat().st_mode & 0o060 != 0o060
    except (OSError, KeyError):
        return False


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
