"""Text fitted into a space, in a font that has each letter: wrapped, then shrunk, and only then cut."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from kivy import kivy_data_dir
from kivy.core.text import Label as CoreLabel
from kivy.core.text import LabelBase

BUNDLED = Path(kivy_data_dir, "fonts")
ROBOTO = {False: str(BUNDLED / "Roboto-Regular.ttf"), True: str(BUNDLED / "Roboto-Bold.ttf")}
USUAL_PUNCTUATION = frozenset("‘’“”…–—−•")
SCRIPTS = {
    "ARABIC": "Arab",
    "HEBREW": "Hebr",
    "DEVANAGARI": "Deva",
    "BENGALI": "Beng",
    "TAMIL": "Taml",
    "THAI": "Thai",
}

_PICTURE = "[\u2300-\u27ff\u2b00-\u2bff\U0001f000-\U0001faff]"
EMOJI = re.compile(f"({_PICTURE})(?:[\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]|\u200d{_PICTURE})*")
"""A picture, with whatever gives it a skin tone or joins it to others."""
LINE_HEIGHT = 1.18


class Run(NamedTuple):
    """A stretch of one line in one font. `script` is its ISO 15924 code, by which letters are joined."""

    text: str
    font: str
    script: str = "Latn"

    @property
    def direction(self) -> str:
        return "rtl" if self.script in ("Arab", "Hebr") else "ltr"


def runs(line: str, bold: bool) -> list[Run]:
    if line.isascii() or all(letter < "\u0180" or letter in USUAL_PUNCTUATION for letter in line):
        return [Run(line, ROBOTO[bold])]
    found: list[Run] = []
    for letter in _drawable(line, bold):
        font = _font_for(letter, bold) or ROBOTO[bold]
        script = SCRIPTS.get(unicodedata.name(letter, "").partition(" ")[0], "Latn")
        last = found[-1] if found else None
        attached = unicodedata.category(letter) in ("Mn", "Cf")
        if last and (attached or (font, script) == last[1:]):
            found[-1] = last._replace(text=last.text + letter)
        elif last and last.text == " " and len(found) > 1 and (font, script) == found[-2][1:]:
            # Two words of one script are one run, so that they keep its direction.
            found[-2:] = [Run(f"{found[-2].text} {letter}", font, script)]
        else:
            found.append(Run(letter, font, script))
    return found


@lru_cache(maxsize=2000)
def _font_for(letter: str, bold: bool) -> str | None:
    return next((font for font in _candidates(bold) if ord(letter) in _coverage(font)), None)


def _drawable(line: str, bold: bool) -> str:
    """Puts a dot for an emoji that no font has. Names are in their player's colour, which then tells who."""

    def drawn(emoji: re.Match[str]) -> str:
        return emoji[1] if _font_for(emoji[1], bold) else "●"

    return EMOJI.sub(drawn, line)


def _candidates(bold: bool) -> Iterator[str]:
    yield ROBOTO[bold]
    yield str(BUNDLED / "DejaVuSans.ttf")
    yield from _system_fonts()


@cache
def _system_fonts() -> list[str]:
    found = (path for folder in LabelBase.get_system_fonts_dir() for path in Path(folder).glob("*.[ot]t[fc]"))
    # Colour emoji come in one fixed size, and would burst the line.
    usable = (path for path in found if "emoji" not in path.name.lower())
    return [
        str(path) for path in sorted(usable, key=lambda path: ("Sans" not in path.name, len(path.name), path))
    ]


@cache
def _coverage(font: str) -> frozenset[int]:
    from fontTools.ttLib import TTFont, TTLibError

    try:
        with TTFont(font, fontNumber=0, lazy=True) as opened:
            return frozenset(opened.getBestCmap() or ())
    except (OSError, TTLibError):
        return frozenset()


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


@lru_cache(maxsize=200)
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
