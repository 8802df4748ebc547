"""Rectangles, and the one scale: all is measured for 800×480, and a wider window has room to spare."""

from typing import NamedTuple

DESIGN_SIZE = (800, 480)

_factor = 1.0


def fit(width: float, height: float) -> None:
    global _factor
    _factor = max(0.1, min(width / DESIGN_SIZE[0], height / DESIGN_SIZE[1]))


def px(units: float) -> float:
    """Converts design units to the window's pixels."""
    return units * _factor


def units(pixels: float) -> float:
    return pixels / _factor


class Rect(NamedTuple):
    """A rectangle in design units, from the widget's top left corner, with y going down."""

    x: float
    y: float
    w: float
    h: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2

    def inset(self, across: float, down: float | None = None) -> "Rect":
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def moved(self, across: float, down: float) -> "Rect":
        return Rect(self.x + across, self.y + down, self.w, self.h)

    def middle(self, w: float, h: float | None = None) -> "Rect":
        """Gives a box of that size, with the same centre."""
        return around(self.centre, w, h)

    def cut_left(self, w: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        """Gives a strip from the left, and the rest. The other three sides have the same."""
        return self._replace(w=w), self._replace(x=self.x + w + gap, w=self.w - w - gap)

    def cut_right(self, w: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        return self._replace(x=self.x + self.w - w, w=w), self._replace(w=self.w - w - gap)

    def cut_top(self, h: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        return self._replace(h=h), self._replace(y=self.y + h + gap, h=self.h - h - gap)

    def cut_bottom(self, h: float, gap: float = 0) -> tuple["Rect", "Rect"]:
        return self._replace(y=self.y + self.h - h, h=h), self._replace(h=self.h - h - gap)

    def columns(self, count: int, gap: float = 0) -> list["Rect"]:
        w = (self.w - gap * (count - 1)) / count
        return [self._replace(x=self.x + index * (w + gap), w=w) for index in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Rect"]:
        h = (self.h - gap * (count - 1)) / count
        return [self._replace(y=self.y + index * (h + gap), h=h) for index in range(count)]


def around(centre: tuple[float, float], w: float, h: float | None = None) -> Rect:
    h = w if h is None else h
    return Rect(centre[0] - w / 2, centre[1] - h / 2, w, h)
