"""What every set of buttons, lights and a buzzer looks like, and the two panels with no hardware."""

import sys
from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from pathlib import Path
from types import MappingProxyType
from typing import Generic, NamedTuple, Protocol, TypeVar

BUTTONS = (1, 2, 3, 4, 5, 6)
KEYS = (1, 2, 3, 4)  # blue, orange, green, yellow
FULL = 255
WIRING_FILE = "panel.toml"
DEVICES = Path("/dev")

Found = TypeVar("Found")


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
    NO_USB = auto()  # nothing; nothing
    USB_FORBIDDEN = auto()  # the controller's name; its device
    USB_LOST = auto()  # the controller's name; nothing


class Problem(NamedTuple):
    cause: Cause
    key: str = ""
    detail: str = ""


class PanelError(Exception):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem


class Status(NamedTuple):
    """What a panel has just now. A combined one has all its parts' buttons, and its first part's kind."""

    kind: str  # "gpio", "serial", "usb", "mock" or "none"
    connected: bool
    buttons: tuple[int, ...] = ()
    pins: Mapping[int, str] = MappingProxyType({})  # where each button is: a pin, or a controller's name
    port: str = ""
    problem: Problem | None = None
    keys: tuple[int, ...] = ()  # the buttons that have colour keys
    buzzer: bool = False
    dims: bool = True  # False where a lamp is only ever on or off
    untaught: tuple[str, ...] = ()  # the names of gamepads that are plugged in and not used
    parts: tuple["Status", ...] = ()  # those of a combined panel

    @property
    def live_buttons(self) -> tuple[int, ...]:
        """Those that can be pressed just now."""
        return self.buttons if self.connected else ()

    @property
    def missing(self) -> bool:
        """Whether the buttons should be plugged in, and are not."""
        return self.kind in ("serial", "usb") and not self.connected

    def part(self, kind: str) -> "Status | None":
        return next((part for part in self.parts or (self,) if part.kind == kind), None)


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


class Listing(Generic[Found]):
    """A search for devices that can be called each second at next to no cost.

    On Linux it searches only after `folder` has changed: twice, as two changes can have the same time.
    """

    def __init__(self, search: Callable[[], list[Found]], folder: Path = DEVICES) -> None:
        self._folder = folder
        self._search = search
        self._found: list[Found] = []
        self._stamps: list[int] = []

    def __call__(self) -> list[Found]:
        stamp = last_plugging(self._folder)
        if stamp is None or self._stamps != [stamp, stamp]:
            self._found = self._search()
            self._stamps = [*self._stamps[-1:], stamp or 0]
        return self._found


def last_plugging(folder: Path) -> int | None:
    return folder.stat().st_mtime_ns if sys.platform == "linux" and folder.exists() else None


def clamp_level(level: int) -> int:
    return max(0, min(FULL, level))


def let_go(listener: PanelListener, buttons: Iterable[int]) -> None:
    """End presses whose release will never be seen, so that they become neither a press nor a hold."""
    for button in sorted(buttons):
        listener.held(button)
        listener.edge(button, False)


class MockPanel:
    """Six buttons to push from code or a screen, with lights and a tone that are only noted."""

    status = Status("mock", connected=True, buttons=BUTTONS)

    def __init__(self) -> None:
        self.lights = dict.fromkeys(BUTTONS, 0)
        self.tone = 0
        self._listener: PanelListener | None = None
        self._down: set[int] = set()
        self._closed = False

    def open(self, listener: PanelListener) -> None:
        self._listener = listener
        for button in sorted(self._down):
            listener.held(button)

    def push(self, button: int) -> None:
        if button in BUTTONS and button not in self._down:
            self._down.add(button)
            self._edge(button, True)

    def release(self, button: int) -> None:
        if button in self._down:
            self._down.discard(button)
            self._edge(button, False)

    def press_key(self, button: int, key: int) -> None:
        """Presses a colour key. As on a serial box, the buttons have keys from the first one on."""
        if self._listener and button in BUTTONS and key in KEYS:
            if not self.status.keys:
                self.status = self.status._replace(keys=BUTTONS)
                self._listener.status_changed(self.status)
            self._listener.key(button, key)

    def set_light(self, light: int, level: int) -> None:
        if light in self.lights and not self._closed:
            self.lights[light] = clamp_level(level)

    def set_tone(self, hz: int) -> None:
        if not self._closed:
            self.tone = max(0, hz)

    def close(self) -> None:
        self.lights, self.tone = dict.fromkeys(BUTTONS, 0), 0
        self._listener, self._closed = None, True

    def _edge(self, button: int, down: bool) -> None:
        if self._listener:
            self._listener.edge(button, down)


class NoPanel:
    """Play by touch alone."""

    status = Status("none", connected=False)

    def open(self, listener: PanelListener) -> None:
        """There is nothing to hear."""

    def set_light(self, light: int, level: int) -> None:
        """There is nothing to light."""

    def set_tone(self, hz: int) -> None:
        """There is nothing to sound."""

    def close(self) -> None:
        """There is nothing to let go of."""
