"""What the screen does when left alone: first it keeps still, and later it dims."""

from collections.abc import Callable

from kivy.clock import Clock as FrameClock

from companion.machine.backlight import Backlight
from companion.ui.lights import ScreenLights
from companion.ui.shell import Veil
from companion.ui.timeline import Task, Timeline

STILL_SECONDS = 9.5
DIM_SECONDS = 300.0
DIMMED = 0.12
BUSY_RATE = 60.0
STILL_RATE = 30.0
"""Touches are polled once a frame, so a slower rate would be felt after any long think."""


class Rest:
    def __init__(
        self, timeline: Timeline, veil: Veil, lights: ScreenLights, brightness: Callable[[], float]
    ) -> None:
        self.backlight = Backlight()
        self.dimmed = False
        self._timeline = timeline
        self._veil = veil
        self._lights = lights
        self._brightness = brightness
        self._next: Task | None = None

    def stir(self) -> bool:
        """Something happened. Says whether that woke a dimmed screen."""
        was_dimmed, self.dimmed = self.dimmed, False
        if was_dimmed:
            self.shine()
        if self._lights.still:
            self._lights.still = False
            self._lights.refresh()
        FrameClock._max_fps = BUSY_RATE
        self._plan(STILL_SECONDS, self.keep_still)
        return was_dimmed

    def shine(self) -> None:
        """Set the brightness that is due."""
        level = DIMMED if self.dimmed else self._brightness()
        if self.backlight.available:
            self.backlight.set(level)
        else:
            self._veil.darkness = 0.8 * (1 - level)

    def keep_still(self) -> None:
        self._lights.still = True
        FrameClock._max_fps = STILL_RATE
        self._plan(DIM_SECONDS - STILL_SECONDS, self._dim)

    def _dim(self) -> None:
        self.dimmed = True
        self.shine()

    def _plan(self, seconds: float, step: Callable[[], None]) -> None:
        if self._next is not None:
            self._next.cancel()
        self._next = self._timeline.after(seconds, step)
