"""What every set of buttons, lights and a buzzer looks like to the rest of the program."""

from collections.abc import Iterable, Mapping
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple, Protocol

BUTTONS = (1, 2, 3, 4, 5, 6)
KEYS = (1, 2, 3, 4)  # blue, orange, green, yellow
FULL = 255
WIRING_FILE = "panel.toml"


class Cause(Enum):
    """Every kind of fault. Each comment says what a Problem's key and detail hold."""

    UNREADABLE = auto()  # the file's name; the system's words
    NOT_TOML = auto()  # the file's name; the parser's words, with the line
    UNKNOWN_KEY = auto()  # the key; the nearest known key, or nothing
    BAD_VALUE = auto()  # the key; an example of what it takes
    NO_SUCH_PIN = auto()  # the key; the pin
    PIN_TWICE = auto()  # the key; the pin
    PIN_BUSY = auto()  # the key; the pin
    NO_PERMISSION = auto()  # the key or the port; the device
    NO_GPIO = auto()  # the key, or nothing; the library's words
    NO_BOX = auto()  # the port, or nothing when searching; the system's words, or nothing
    PORT_BUSY = auto()  # the port; nothing
    NO_ANSWER = auto()  # the port; nothing
    BOX_LOST = auto()  # the port; nothing


class Problem(NamedTuple):
    cause: Cause
    key: str = ""
    detail: str = ""


class PanelError(Exception):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem


class Status(NamedTuple):
    kind: str  # "gpio", "serial", "mock" or "none"
    connected: bool
    buttons: tuple[int, ...] = ()
    pins: Mapping[int, str] = MappingProxyType({})
    port: str = ""
    problem: Problem | None = None
    keys: tuple[int, ...] = ()  # the buttons that have colour keys
    buzzer: bool = False
    dims: bool = True  # False where a lamp is only ever on or off

    @property
    def live_buttons(self) -> tuple[int, ...]:
        """Those that can be pressed just now."""
        return self.buttons if self.connected else ()


class PanelListener(Protocol):
    """Called on any thread."""

    def edge(self, button: int, down: bool) -> None:
        """A contact closed or opened. It may still bounce."""

    def held(self, button: int) -> None:
        """The button is down, but nobody saw it go down: never a press."""

    def defer_hold(self, button: int, deferred: bool) -> None:
        """While deferred, the button's box may have died with it down, so it is not yet a hold."""

    def key(self, button: int, key: int) -> None:
        """A colour key beside the button was pressed. It may still bounce."""

    def status_changed(self, status: Status) -> None: ...


class Panel(Protocol):
    """No call waits for the hardware, and a part that is not there is ignored."""

    @property
    def status(self) -> Status: ...

    def open(self, listener: PanelListener) -> None: ...

    def set_light(self, light: int, level: int) -> None:
        """From 0, off, to 255."""

    def set_tone(self, hz: int) -> None:
        """0 is silence."""

    def close(self) -> None:
        """Leave everything dark and silent. May be called again."""


def clamp_level(level: int) -> int:
    return max(0, min(FULL, level))


def let_go(listener: PanelListener, buttons: Iterable[int]) -> None:
    """End presses whose release will never be seen, so that they become neither a press nor a hold."""
    for button in sorted(buttons):
        listener.held(button)
        listener.edge(button, False)
