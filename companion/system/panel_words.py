"""The hardware's typed faults, put into words."""

from companion.core.language import N_, _
from hardware.panel import Cause, Problem, Status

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
