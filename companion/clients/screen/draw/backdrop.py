"""Draws a widget once into a picture, so that what plays over it has the whole frame to itself."""

from functools import lru_cache
from typing import Any

from kivy.graphics import (
    ClearBuffers,
    ClearColor,
    Color,
    Fbo,
    InstructionGroup,
    PopMatrix,
    PushMatrix,
    Rectangle,
    Translate,
)

from kv.theme import NIGHT


class Backdrop:
    """One at a time, until `close`. The picture follows the widget's looks, but not its place or size."""

    def __init__(self, widget: Any) -> None:
        self._canvas, self._home = widget.canvas, widget.parent.canvas
        x, y = round(widget.x), round(widget.y)
        size = round(widget.right) - x, round(widget.top) - y
        self._picture = _blank_picture(size)
        self._tint = Color(1, 1, 1)
        self._shown = InstructionGroup()
        copy = Rectangle(texture=self._picture.texture, pos=(x, y), size=size)
        for step in (self._picture, self._tint, copy):
            self._shown.add(step)
        self._swap(self._canvas, self._shown)
        wipe = ClearColor(*NIGHT), ClearBuffers()
        for step in (*wipe, PushMatrix(), Translate(-x, -y), self._canvas, PopMatrix()):
            self._picture.add(step)

    def dim(self, share: float) -> None:
        """Fades the picture into the night behind."""
        self._tint.a = 1 - share

    def close(self) -> None:
        self._picture.clear()
        self._shown.clear()
        self._swap(self._shown, self._canvas)

    def _swap(self, old: Any, new: Any) -> None:
        index = self._home.indexof(old)
        self._home.remove(old)
        self._home.insert(index, new)


@lru_cache(maxsize=1)
def _blank_picture(size: tuple[int, int]) -> Any:
    """Makes the frame buffer, which is kept because each new one compiles a shader."""
    picture = Fbo(size=size)
    picture.texture.min_filter = picture.texture.mag_filter = "nearest"
    return picture
