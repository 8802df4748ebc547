"""What the screen does when left alone: it keeps still, and later it dims."""

from collections.abc import Callable

from companion.clients.screen.draw.timeline import Task, Timeline
from companion.clients.screen.shell.lights import ScreenLights
from companion.system.backlight import Backlight

STILL_SECONDS = 9.5
DIM_SECONDS = 300.0
DIMMED = 0.12


class IdleDimmer:
    def __init__(self, timeline: Timeline, darken: Callable[[float], object], lights: ScreenLights) -> None:
        self.backlight = Backlight()
        self.dimmed = False
        self._timeline = timeline
        self._darken = darken
        self._lights = lights
        self._brightness = 1.0
        self._next: Task | None = None
        self._stirred_at = timeline.clock()

    def stir(self) -> bool:
        """Notes that something happened, and says whether that woke a dimmed screen."""
        was_dimmed, self.dimmed = self.dimmed, False
        if was_dimmed:
            self.shine()
        if self._lights.still:
            self._lights.still = False
            self._lights.refresh()
        self._stirred_at = self._timeline.clock()
        self._timeline.hurry()
        self._plan(STILL_SECONDS, self._keep_still)
        return was_dimmed

    def shine(self, brightness: float | None = None) -> None:
        """Sets the brightness that is due. A `brightness`, from 0 to 1, becomes the usual one."""
        self._brightness = brightness or self._brightness
        level = DIMMED if self.dimmed else self._brightness
        if self.backlight.available:
            self.backlight.set(level)
        else:
            self._darken(0.8 * (1 - level))

    def _keep_still(self) -> None:
        self._lights.still = True
        self._plan(DIM_SECONDS, self._dim)

    def _dim(self) -> None:
        self.dimmed = True
        self.shine()

    def _plan(self, seconds: float, step: Callable[[], None]) -> None:
        """Sets the next step for that long after the last stir."""
        if self._next is not None:
            self._next.cancel()
        self._next = self._timeline.after(self._stirred_at + seconds - self._timeline.clock(), step)
