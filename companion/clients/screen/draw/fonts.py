"""Finds a font for each letter: Roboto, else DejaVu, else one of the system's."""

import struct
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import BinaryIO, NamedTuple

from kivy import kivy_data_dir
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

Span = tuple[int, int]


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
    for letter in line:
        font = _font_for(letter, bold)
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
def _font_for(letter: str, bold: bool) -> str:
    able = (
        font for font in _candidates(bold) if any(low <= ord(letter) <= high for low, high in _coverage(font))
    )
    return next(able, ROBOTO[bold])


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
def _coverage(font: str) -> list[Span]:
    try:
        with Path(font).open("rb") as file:
            return _read_character_map(file)
    except (OSError, struct.error):
        return []


def _read_character_map(file: BinaryIO) -> list[Span]:
    """Reads the code points in an OpenType font's `cmap` table, from a subtable of format 12, or else 4."""

    def read(offset: int, layout: str) -> tuple[int, ...]:
        file.seek(offset)
        return struct.unpack(f">{layout}", file.read(struct.calcsize(f">{layout}")))

    start = read(12, "I")[0] if read(0, "I")[0] == int.from_bytes(b"ttcf") else 0
    tables = (read(start + 12 + 16 * index, "I4xI") for index in range(read(start + 4, "H")[0]))
    cmap = next((offset for tag, offset in tables if tag == int.from_bytes(b"cmap")), None)
    if cmap is None:
        return []
    offsets = [cmap + read(cmap + 8 + 8 * index, "I")[0] for index in range(read(cmap + 2, "H")[0])]
    by_format = {read(offset, "H")[0]: offset for offset in offsets}
    if 12 in by_format:
        groups = read(by_format[12] + 16, f"{3 * read(by_format[12] + 12, 'I')[0]}I")
        return list(zip(groups[::3], groups[1::3], strict=True))
    if 4 in by_format:
        count = read(by_format[4] + 6, "H")[0] // 2
        ends = read(by_format[4] + 14, f"{count}H")
        return list(zip(read(by_format[4] + 16 + 2 * count, f"{count}H"), ends, strict=True))
    return []
