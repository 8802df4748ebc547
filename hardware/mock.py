"""Panels with no hardware behind them."""

import time
from collections import deque
from typing import NamedTuple

from hardware.panel import BUTTONS, KEYS, PanelListener, Status, clamp_level
from hardware.timer import Clock

HISTORY_LENGTH = 10_000


class Happening(NamedTuple):
    time: float
    what: str  # "button", "light" or "tone"
    number: int  # 0 for the tone
    value: int  # 1 for down, a level, or Hz


class MockPanel:
    """Six buttons to push from code or a screen, and a record of what the lights and the tone did."""

    status = Status("mock", connected=True, buttons=BUTTONS)

    def __init__(self, clock: Clock = time.monotonic) -> None:
        self.lights = dict.fromkeys(BUTTONS, 0)
        self.tone = 0
        self.history: deque[Happening] = deque(maxlen=HISTORY_LENGTH)
        self._clock = clock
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
            self._record("light", light, self.lights[light])

    def set_tone(self, hz: int) -> None:
        if not self._closed:
            self.tone = max(0, hz)
            self._record("tone", 0, self.tone)

    def close(self) -> None:
        for light, level in self.lights.items():
            if level:
                self.set_light(light, 0)
        if self.tone:
            self.set_tone(0)
        self._listener, self._closed = None, True

    def _edge(self, button: int, down: bool) -> None:
        self._record("button", button, int(down))
        if self._listener:
            self._listener.edge(button, down)

    def _record(self, what: str, number: int, value: int) -> None:
        self.history.append(Happening(self._clock(), what, number, value))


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
