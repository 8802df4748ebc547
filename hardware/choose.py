"""The panel for a `--panel` value, and the one that `auto` combines. Drivers are imported when chosen."""

import threading
from pathlib import Path
from typing import TypeVar

from hardware.panel import (
    WIRING_FILE,
    Cause,
    MockPanel,
    NoPanel,
    Panel,
    PanelError,
    PanelListener,
    Problem,
    Status,
    let_go,
)

SERIAL_PREFIX = "serial:"
# Having no device is no fault under `auto`, but being shut out of a likely one is, and so is losing a set.
WORTH_SAYING = (Cause.NO_PERMISSION, Cause.PORT_BUSY, Cause.USB_FORBIDDEN, Cause.USB_LOST)
LOSSES = (Cause.BOX_LOST, Cause.USB_LOST)

Kind = TypeVar("Kind")


def is_panel_choice(text: str) -> bool:
    names_a_port = text.startswith(SERIAL_PREFIX) and text != SERIAL_PREFIX
    return names_a_port or text in ("auto", "none", "mock", "gpio", "serial", "usb")


def choose_panel(choice: str, data: Path) -> tuple[Panel, Problem | None]:
    """Returns the panel, unopened. When GPIO cannot be had, the mock stands in and the problem says why."""
    if not is_panel_choice(choice):
        raise ValueError(f"not a panel: {choice!r}")
    if choice == "none":
        return NoPanel(), None
    if choice == "mock":
        return MockPanel(), None
    if choice == "gpio":
        return _gpio_or_mock(data)

    from hardware.serial_panel import SerialPanel
    from hardware.usb_panel import UsbPanel

    if choice == "usb":
        return UsbPanel(data), None
    if choice != "auto":
        return SerialPanel(choice.partition(":")[2] or None), None
    fallback, problem = _gpio_or_mock(data) if (data / WIRING_FILE).exists() else (MockPanel(), None)
    return AutoPanel(UsbPanel(data), SerialPanel(), fallback), problem


def _gpio_or_mock(data: Path) -> tuple[Panel, Problem | None]:
    from hardware.gpio import GpioPanel
    from hardware.wiring import read_wiring

    try:
        return GpioPanel(read_wiring(data), data), None
    except PanelError as error:
        return MockPanel(), error.problem


def part_of(panel: Panel, kind: type[Kind]) -> Kind | None:
    """Returns the panel of that class which this one is, or combines."""
    parts = (panel.usb, panel.box, panel.fallback) if isinstance(panel, AutoPanel) else (panel,)
    return next((part for part in parts if isinstance(part, kind)), None)


class AutoPanel:
    """Whatever is plugged in, as one panel.

    USB controllers work beside a serial box or the GPIO pins, and a number that both have is one seat. A box
    takes the place of the pins. The mock serves only until there is something real.
    """

    def __init__(self, usb: Panel, box: Panel, fallback: Panel) -> None:
        self.usb = usb
        self.box = box
        self.fallback = fallback
        self.status = fallback.status
        self.in_use = [fallback]
        self._choosing = threading.RLock()
        self._driving = threading.RLock()  # never held while the listener is called, as that sets lights
        self._lights: dict[int, int] = {}
        self._tone = 0

    def open(self, listener: PanelListener) -> None:
        self._gates = {panel: _Gate(self, panel, listener) for panel in (self.fallback, self.box, self.usb)}
        for panel, gate in self._gates.items():
            panel.open(gate)

    def set_light(self, light: int, level: int) -> None:
        with self._driving:
            self._lights[light] = level
            for panel in self.in_use:
                panel.set_light(light, level)

    def set_tone(self, hz: int) -> None:
        with self._driving:
            self._tone = hz
            for panel in self.in_use:
                panel.set_tone(hz)

    def close(self) -> None:
        for panel in (self.fallback, self.box, self.usb):
            panel.close()

    def reconsider(self, listener: PanelListener) -> None:
        with self._choosing:
            before = self.in_use
            self._hand_over(self._wanted())
            for panel in before:
                if panel not in self.in_use:
                    self._gates[panel].let_go()
            if (status := self._combined_status()) != self.status:
                self.status = status
                listener.status_changed(status)

    def _wanted(self) -> list[Panel]:
        plugged = [panel for panel in (self.usb, self.box) if panel.status.connected]
        on_pins = self.fallback.status.kind == "gpio"
        wanted = [*plugged, self.fallback] if on_pins and self.box not in plugged else plugged
        # With no other buttons, a lost device stays the panel, so that its loss is shown.
        if not any(panel.status.buttons for panel in wanted):
            wanted[:0] = [panel for panel in (self.usb, self.box) if _is_lost(panel.status)]
        return wanted or [self.fallback]

    def _hand_over(self, wanted: list[Panel]) -> None:
        with self._driving:
            for panel in {*wanted} ^ {*self.in_use}:
                for light, level in self._lights.items():
                    panel.set_light(light, level if panel in wanted else 0)
                panel.set_tone(self._tone if panel in wanted else 0)
            self.in_use = wanted

    def _combined_status(self) -> Status:
        first, *_ = statuses = [panel.status for panel in self.in_use]
        problems = (panel.status.problem for panel in (self.box, self.usb))
        return first._replace(
            buttons=tuple(sorted({button for status in statuses for button in status.buttons})),
            pins={button: pin for status in reversed(statuses) for button, pin in status.pins.items()},
            problem=next((each for each in problems if each and each.cause in WORTH_SAYING), first.problem),
            keys=tuple(sorted({button for status in statuses for button in status.keys})),
            buzzer=any(status.buzzer for status in statuses),
            untaught=self.usb.status.untaught,
            parts=tuple(statuses) if len(statuses) > 1 else (),
        )


def _is_lost(status: Status) -> bool:
    return status.missing and status.problem is not None and status.problem.cause in LOSSES


class _Gate:
    """A listener that passes on one panel's buttons while that panel is in use."""

    def __init__(self, auto: AutoPanel, panel: Panel, listener: PanelListener) -> None:
        self._auto, self._panel, self._listener = auto, panel, listener
        self._down: set[int] = set()

    def edge(self, button: int, down: bool) -> None:
        if self._panel in self._auto.in_use:
            (self._down.add if down else self._down.discard)(button)
            self._listener.edge(button, down)

    def held(self, button: int) -> None:
        if self._panel in self._auto.in_use:
            self._down.add(button)
            self._listener.held(button)

    def defer_hold(self, button: int, deferred: bool) -> None:
        if self._panel in self._auto.in_use:
            self._listener.defer_hold(button, deferred)

    def key(self, button: int, key: int) -> None:
        if self._panel in self._auto.in_use:
            self._listener.key(button, key)

    def status_changed(self, status: Status) -> None:
        self._auto.reconsider(self._listener)

    def let_go(self) -> None:
        down, self._down = self._down, set()
        let_go(self._listener, down)
