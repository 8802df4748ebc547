"""Fits text into a space: wraps it, shrinks it as far as the smallest size, and only then cuts it."""

from functools import lru_cache
from typing import Any, NamedTuple

from kivy.core.text import Label as CoreLabel

from companion.clients.screen.draw.fonts import ROBOTO, Run, runs

LINE_HEIGHT = 1.18


class Fitted(NamedTuple):
    """Text broken into lines that fit a space, at a `size` in pixels."""

    lines: tuple[str, ...]
    size: int
    bold: bool
    cut: bool = False

    @property
    def width(self) -> int:
        return max(measure(line, self.size, self.bold) for line in self.lines)


@lru_cache(maxsize=1000)
def fit_text(
    text: str, sizes: tuple[int, int], bold: bool, width: int, height: int, most_lines: int
) -> Fitted:
    """Fits text into a space.

    `sizes` is the wished-for size and the smallest. A `most_lines` of 0 is as many as fit.
    """
    size, smallest = sizes
    while True:
        room = max(1, int((height + 2) / (size * LINE_HEIGHT)))
        room = min(room, most_lines or room)
        last_try = size <= smallest
        lines = (
            _wrap(text, size, bold, width, split_words=last_try) if room > 1 else [text.replace("\n", " ")]
        )
        fitted = Fitted(tuple(lines), size, bold)
        if len(lines) <= room and fitted.width <= width and (size <= height or last_try):
            return fitted
        if last_try:
            last = _elide(" ".join(lines[room - 1 :]), size, bold, width)
            return Fitted((*lines[: room - 1], last), size, bold, cut=True)
        size = max(smallest, size - max(1, size // 12))


class Lettered(NamedTuple):
    """White labels to tint, each with its place in pixels from the top left. Markup is never on."""

    pieces: tuple[tuple[Any, int, int], ...]
    width: int
    height: int


@lru_cache(maxsize=400)
def lettered(fitted: Fitted, share: float) -> Lettered:
    """Renders fitted text. `share` aligns the lines: 0 is left, and 1 right."""
    size, width = fitted.size, fitted.width
    ruler = _ruler(size, ROBOTO[fitted.bold], "Latn", "ltr")
    pitch = ruler.get_extents("A")[1]
    pieces = []
    for row, line in enumerate(fitted.lines):
        x = round(share * (width - measure(line, size, fitted.bold)))
        for run in runs(line, fitted.bold):
            if run.text.strip():
                label = _label(size, run.font, run.script, run.direction, run.text)
                label.refresh()
                pieces.append((label, x, row * pitch + ruler.get_ascent() - label.get_ascent()))
            x += _width(run, size)
    return Lettered(tuple(pieces), width, pitch * len(fitted.lines))


@lru_cache(maxsize=1000)
def measure(text: str, size: int, bold: bool) -> int:
    return sum(_width(run, size) for run in runs(text, bold))


def _width(run: Run, size: int) -> int:
    return int(_ruler(size, run.font, run.script, run.direction).get_extents(run.text)[0])


def _label(size: int, font: str, script: str, direction: str, text: str = "") -> Any:
    return CoreLabel(
        text=text, font_size=size, font_name=font, font_script_name=script, font_direction=direction
    )


_ruler = lru_cache(maxsize=64)(_label)


def _wrap(text: str, size: int, bold: bool, width: int, *, split_words: bool) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            longer = f"{line} {word}" if line else word
            if line and measure(longer, size, bold) > width:
                lines.append(line)
                longer = word
            while split_words and len(longer) > 1 and measure(longer, size, bold) > width:
                head = _longest_start(longer, "", size, bold, width) or longer[0]
                lines.append(head)
                longer = longer[len(head) :]
            line = longer
        lines.append(line)
    return lines


def _elide(text: str, size: int, bold: bool, width: int) -> str:
    return _longest_start(text, "…", size, bold, width).rstrip(" …") + "…"


def _longest_start(text: str, ending: str, size: int, bold: bool, width: int) -> str:
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        if measure(text[:middle] + ending, size, bold) <= width:
            low = middle
        else:
            high = middle - 1
    return text[:low]
