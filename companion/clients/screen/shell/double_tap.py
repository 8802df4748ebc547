"""Keeps a double tap from being the next player's move."""

import math

SAME_SPOT = 32
DOUBLE_TAP_SECONDS = 0.3


class DoubleTapGuard:
    """Spots are in design units. A `rapid` control, such as a stepper, is meant to be tapped again."""

    def __init__(self) -> None:
        self._spot = (0.0, 0.0)
        self._meaning: object = None
        self._moment = -math.inf

    def admits(
        self, spot: tuple[float, float], moment: float, meaning: object, *, rapid: bool = False
    ) -> bool:
        if math.dist(spot, self._spot) > SAME_SPOT or (rapid and meaning == self._meaning):
            return True
        return moment - self._moment >= DOUBLE_TAP_SECONDS

    def tapped(self, spot: tuple[float, float], moment: float, meaning: object) -> None:
        self._spot, self._moment, self._meaning = spot, moment, meaning

    def mirror(self, width: float, height: float) -> None:
        """Keeps the last spot at its place on the glass, when the picture turns upside down."""
        self._spot = width - self._spot[0], height - self._spot[1]
