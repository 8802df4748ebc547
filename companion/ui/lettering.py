"""Fits text into a space: wraps it, shrinks it as far as the smallest size, and only then cuts it."""

from functools import lru_cache
from typing import Any, NamedTuple

from kivy.core.text import Label as CoreLabel

from companion.ui.fonts import font_for

LINE_HEIGHT = 1.18


class Fitted(NamedTuple):
    """In pixels."""

    lines: tuple[str, ...]
    size: int
    font: str
    cut: bool = False

    @property
    def width(self) -> int:
        return max(measure(line, self.size, self.font) for line in self.lines)


@lru_cache(maxsize=1000)
def fit_text(
    text: str, sizes: tuple[int, int], bold: bool, width: int, height: int, most_lines: int
) -> Fitted:
    """`sizes` is the wished-for size and the smallest. A `most_lines` of 0 is as many as fit."""
    font = font_for(text, bold)
    size, smallest = sizes
    while True:
        room = max(1, int((height + 2) / (size * LINE_HEIGHT)))
        room = min(room, most_lines or room)
        last_try = size <= smallest
        lines = (
            _wrap(text, size, font, width, split_words=last_try) if room > 1 else [text.replace("\n", " ")]
        )
        fitted = Fitted(tuple(lines), size, font)
        if len(lines) <= room and fitted.width <= width and (size <= height or last_try):
            return fitted
        if last_try:
            last = _elide(" ".join(lines[room - 1 :]), size, font, width)
            return Fitted((*lines[: room - 1], last), size, font, cut=True)
        size = max(smallest, size - max(1, size // 12))


@lru_cache(maxsize=400)
def lettered(fitted: Fitted, align: str) -> Any:
    """A white label to tint. It is plain text: markup is never on."""
    label = CoreLabel(
        text="\n".join(fitted.lines), font_size=fitted.size, font_name=fitted.font, halign=align
    )
    label.refresh()
    return label


def measure(text: str, size: int, font: str) -> int:
    return int(_ruler(size, font).get_extents(text)[0])


@lru_cache(maxsize=64)
def _ruler(size: int, font: str) -> Any:
    return CoreLabel(font_size=size, font_name=font)


def _wrap(text: str, size: int, font: str, width: int, *, split_words: bool) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            longer = f"{line} {word}" if line else word
            if line and measure(longer, size, font) > width:
                lines.append(line)
                longer = word
            while split_words and len(longer) > 1 and measure(longer, size, font) > width:
                head = _longest_start(longer, "", size, font, width) or longer[0]
                lines.append(head)
                longer = longer[len(head) :]
            line = longer
        lines.append(line)
    return lines


def _elide(text: str, size: int, font: str, width: int) -> str:
    return _longest_start(text, "…", size, font, width).rstrip() + "…"


def _longest_start(text: str, ending: str, size: int, font: str, width: int) -> str:
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        if measure(text[:middle] + ending, size, font) <= width:
            low = middle
        else:
            high = middle - 1
    return text[:low]
