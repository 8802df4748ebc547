"""The pen, which paints plates, text, lines and the vectors of `kv/art/` in design units."""

import math
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise
from typing import Any, NamedTuple

from kivy.core.image import _img_sdl2
from kivy.graphics import BorderImage, Color, Ellipse, Mesh, PopMatrix, PushMatrix, Quad, Rectangle, Rotate
from kivy.graphics.texture import Texture

from companion.clients.screen.draw.geometry import Rect, around, px, units
from companion.clients.screen.draw.text import fit_text, lettered, measure
from kv.theme import NIGHT, PAPER, RADIUS, SMALLEST_TEXT, Colour

Point = tuple[float, float]

ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}
_SMALL_PLATE = 48
_RING_MARGIN = 2
_RIM = [first + step for first in (0, 1, 2, 4, 6, 8, 9, 10) for step in (0, 1, 5, 0, 5, 4)]
"""The triangles of nine slices but the middle one, which in an outline is empty and would still be drawn."""


class Writing(NamedTuple):
    """Text as it was painted, for tests to read and check. `cut` is an ellipsis that was not allowed for."""

    text: str
    box: Rect
    size: float
    colour: Colour
    cut: bool
    elided: bool
    lines: tuple[str, ...]


class Pen:
    """Paints for one widget. `box` is the whole widget."""

    def __init__(self, widget: Any, group: Any) -> None:
        self.box: Rect = widget.box
        self.writings: list[Writing] = []
        self._left, self._top = widget.x, widget.top
        self._add = group.add

    def plate(
        self, box: Rect, colour: Colour, radius: float = RADIUS, outline: float = 0, *, turned: bool = False
    ) -> None:
        """Paints a rounded rectangle, or its outline. A radius of half the box makes a disc or a ring."""
        pos, size = self._pixels(box)
        if not colour[3] or min(size) < 1:
            return
        self._add(Color(*colour))
        corner = min(round(px(radius)), min(size) // 2)
        if corner < 1:
            self._add(Rectangle(pos=pos, size=size))
            return
        texture = corners(corner, min(corner, math.ceil(px(outline))), turned)
        if outline and min(size) > _SMALL_PLATE:
            vertices = _nine_slices(pos, size, corner, texture)
            self._add(Mesh(texture=texture, vertices=vertices, indices=_RIM, mode="triangles"))
        else:
            self._add(BorderImage(texture=texture, pos=pos, size=size, border=(corner,) * 4))

    def arc(self, box: Rect, colour: Colour, width: float, start: float = 0, end: float = 1) -> None:
        """Paints a part of a ring. `start` and `end` are shares of a turn, clockwise from the top."""
        pos, (side, _height) = self._pixels(box.middle(min(box.w, box.h)))
        if end > start and side > 1:
            self._add(Color(*colour))
            texture = _ring(side, math.ceil(px(width)))
            self._add(
                Ellipse(
                    texture=texture,
                    pos=(pos[0] - _RING_MARGIN, pos[1] - _RING_MARGIN),
                    size=texture.size,
                    segments=48,
                    angle_start=360 * start,
                    angle_end=360 * end,
                )
            )

    def art(
        self, name: str, box: Rect, colour: Colour = PAPER, angle: float = 0, *, moving: bool = False
    ) -> None:
        """Paints art as large as fits, turned clockwise by `angle`. Say `moving` if its size is animated."""
        side = round(px(min(box.w, box.h)))
        if side < 1 or not colour[3]:
            return
        pos, _ = self._pixels(box.middle(units(side)))
        texture = picture(name, min(256, 1 << side.bit_length()) if moving else side)
        self._add(Color(1, 1, 1, colour[3]) if is_coloured(name) else Color(*colour))
        if angle:
            self._add(Quad(texture=texture, points=_turned_square(pos, side, angle)))
        else:
            self._add(Rectangle(texture=texture, pos=pos, size=(side, side)))

    def image(self, texture: Any, box: Rect) -> None:
        pos, size = self._pixels(box)
        self._add(Color(1, 1, 1))
        self._add(Rectangle(texture=texture, pos=pos, size=size))

    def text(
        self,
        text: str,
        box: Rect,
        size: float = 18,
        colour: Colour = PAPER,
        *,
        bold: bool = False,
        align: str = "left",
        lines: int = 1,
        top: bool = False,
        elide: bool = False,
    ) -> Rect:
        """Returns the space taken. `lines=0` is as many as fit; `elide` lets a name end in an ellipsis."""
        if not text.strip():
            return box._replace(w=0)
        sizes = round(px(size)), math.ceil(px(SMALLEST_TEXT))
        fitted = fit_text(
            text, (max(sizes), sizes[1]), bold, int(px(box.w) + 0.5), int(px(box.h) + 0.5), lines
        )
        share = ALIGNMENTS[align]
        letters = lettered(fitted, share)
        w, h = units(letters.width), units(letters.height)
        taken = Rect(box.x + share * (box.w - w), box.y if top else box.y + (box.h - h) / 2, w, h)
        left, bottom = self._pixels(taken)[0]
        self._add(Color(*colour))
        for label, x, y in letters.pieces:
            texture = label.texture
            pos = left + x, bottom + letters.height - y - texture.height
            self._add(Rectangle(texture=texture, pos=pos, size=texture.size))
        cut = fitted.cut and not elide
        self.writings.append(Writing(text, taken, units(fitted.size), colour, cut, fitted.cut, fitted.lines))
        return taken

    def label(self, art: str, text: str, box: Rect, size: float, colour: Colour, elide: bool = False) -> None:
        """Paints a bold line after a picture of its own height and colour, such as a player's shape."""
        mark, words = box.cut_left(0.9 * size, 0.35 * size)
        self.art(art, mark, colour)
        self.text(text, words, size, colour, bold=True, elide=elide)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 2) -> None:
        """Paints straight pieces with round ends."""
        for (x1, y1), (x2, y2) in pairwise(points):
            middle = (x1 + x2) / 2, (y1 + y2) / 2
            self._add(PushMatrix())
            origin = self._left + px(middle[0]), self._top - px(middle[1])
            self._add(Rotate(angle=-math.degrees(math.atan2(y2 - y1, x2 - x1)), origin=origin))
            self.plate(
                around(middle, math.dist((x1, y1), (x2, y2)) + width, width), colour, width / 2, turned=True
            )
            self._add(PopMatrix())

    def _pixels(self, box: Rect) -> tuple[tuple[int, int], tuple[int, int]]:
        left, bottom = round(self._left + px(box.x)), round(self._top - px(box.y + box.h))
        return (left, bottom), (round(px(box.w)), round(px(box.h)))


def _nine_slices(pos: tuple[int, int], size: tuple[int, int], corner: int, texture: Any) -> list[float]:
    """Gives a grid of 4 by 4 vertices that stretches the middle of a square texture."""
    share = corner / texture.width
    columns, rows = (
        (
            (start, first),
            (start + corner, first + share * span),
            (start + length - corner, first + (1 - share) * span),
            (start + length, first + span),
        )
        for start, length, first, span in zip(pos, size, texture.uvpos, texture.uvsize, strict=True)
    )
    return [number for y, v in rows for x, u in columns for number in (x, y, u, v)]


def _turned_square(corner: tuple[int, int], side: int, angle: float) -> list[float]:
    """Its corners, from the bottom left. Turning them here is cheaper than a matrix for each sprite."""
    half, radians = side / 2, math.radians(angle)
    x, y = corner[0] + half, corner[1] + half
    a, b = half * (math.cos(radians) + math.sin(radians)), half * (math.cos(radians) - math.sin(radians))
    return [x - a, y - b, x + b, y - a, x + a, y + b, x - b, y + a]


def text_width(text: str, size: float, *, bold: bool = False) -> float:
    """Measures text on one line, in design units."""
    pixels = max(round(px(size)), math.ceil(px(SMALLEST_TEXT)))
    return units(measure(text, pixels, bold) + 1) if text else 0


def lines_needed(text: str, size: float, width: float, *, bold: bool = False) -> int:
    pixels = round(px(size))
    return len(fit_text(text, (pixels, pixels), bold, int(px(width)), 100 * pixels, 0).lines)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def faded(colour: Colour, alpha: float) -> Colour:
    return (*colour[:3], colour[3] * alpha)


def blend(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return red, green, blue, alpha


def ink_on(fill: Colour) -> Colour:
    """Gives dark ink for a bright fill, and light ink for a dark one."""
    return NIGHT if fill[3] and 0.3 * fill[0] + 0.59 * fill[1] + 0.11 * fill[2] > 0.5 else PAPER


@lru_cache(maxsize=300)
def picture(name: str, pixels: int) -> Any:
    """Renders a piece of art as a square texture."""
    return _render(_source(name), pixels)


@lru_cache(maxsize=100)
def corners(radius: int, outline: int, turned: bool) -> Any:
    """Renders a rounded square, filled or outlined, whose middle stretches to make any plate."""
    side = 2 * radius + 4
    inset = outline / 2
    paint = f'fill="none" stroke="#fff" stroke-width="{outline}"' if outline else 'fill="#fff"'
    box = f'x="{inset}" y="{inset}" width="{side - outline}" height="{side - outline}"'
    texture = _render(
        f'<svg viewBox="0 0 {side} {side}"><rect {box} rx="{radius - inset}" {paint}/></svg>', side
    )
    if not turned:
        # It lies on whole pixels, so smoothing would change nothing, and with no GPU it is slow.
        texture.min_filter = texture.mag_filter = "nearest"
    return texture


@lru_cache(maxsize=20)
def _ring(side: int, width: int) -> Any:
    whole = side + 2 * _RING_MARGIN
    circle = f'cx="{whole / 2}" cy="{whole / 2}" r="{(side - width) / 2}" stroke-width="{width}"'
    return _render(
        f'<svg viewBox="0 0 {whole} {whole}"><circle {circle} fill="none" stroke="#fff"/></svg>', whole
    )


@cache
def is_coloured(name: str) -> bool:
    """Says whether art has colours of its own. White art takes any tint."""
    return any(code.lower() not in ("fff", "ffffff") for code in re.findall(r'[":]#(\w+)', _source(name)))


@cache
def _source(name: str) -> str:
    """A game that brings no art of its own, such as a cover, gets a plain picture."""
    file = files("kv").joinpath("art", f"{name}.svg")
    return file.read_text("utf-8") if file.is_file() else _source("cards")


def _render(svg: str, pixels: int) -> Any:
    sized = svg.replace("<svg", f'<svg width="{pixels}" height="{pixels}"', 1)
    width, height, layout, data, _ = _img_sdl2.load_from_memory(sized.encode())
    texture = Texture.create(size=(width, height), colorfmt=layout)
    texture.blit_buffer(data, colorfmt=layout)
    texture.flip_vertical()
    return texture
