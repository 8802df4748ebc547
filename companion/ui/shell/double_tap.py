"""Keeps a double tap from being the next player's move."""

import math
from typing import NamedTuple

from companion.engine.worker import Clock

SAME_SPOT = 32
SAME_MEANING_SECONDS = 0.3
NEW_MEANING_SECONDS = 0.7


class _Tap(NamedTuple):
    spot: tuple[float, float]
    meaning: object
    moment: float


class DoubleTapGuard:
    """Spots are in design units. A `rapid` control, such as a stepper, is meant to be tapped again."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._last: _Tap | None = None

    def admits(self, spot: tuple[float, float], meaning: object, *, rapid: bool = False) -> bool:
        last = self._last
        if last is None or math.dist(spot, last.spot) > SAME_SPOT:
            return True
        if meaning != last.meaning:
            return self._clock() - last.moment >= NEW_MEANING_SECONDS
        return rapid or self._clock() - last.moment >= SAME_MEANING_SECONDS

    def tapped(self, spot: tuple[float, float], meaning: object) -> None:
        self._last = _Tap(spot, meaning, self._clock())
