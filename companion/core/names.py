"""Players' names, and other text that comes from people."""

import unicodedata
from functools import lru_cache

from companion.core.language import _

LONGEST_NAME = 24

_SPACES = dict.fromkeys([0x09, 0xA0, 0x1680, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " ")
# These reorder whatever follows them on the line, and not just the name.
_DIRECTION_CONTROLS = frozenset(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]))
_APOSTROPHES = dict.fromkeys([0x60, 0xB4, 0x2B9, 0x2BB, 0x2BC, 0x2018, 0x2019, 0x201B, 0x2032, 0xFF07], "'")
_HYPHENS = dict.fromkeys([*range(0x2010, 0x2015), 0x2212], "-")
# Variation selectors and fillers. The other invisible marks are those of the category Cf.
_BLANK = dict.fromkeys([0x34F, 0x115F, 0x1160, 0x3164, 0xFFA0, *range(0xFE00, 0xFE10)])
_LOOK_ALIKES: dict[int, str | None] = {**_APOSTROPHES, **_HYPHENS, **_BLANK}
_LONGEST_QUOTE = 40


class BadName(ValueError):
    """Its text is a translated sentence."""


def clean_name(text: str) -> str:
    """The name as a record gives it back. Only its spaces change. Raises `BadName`.

    >>> clean_name("  Ana   Maria ")
    'Ana Maria'
    """
    name = single_spaced(text)
    if _is_too_long(name):
        raise BadName(_("A name has at most {longest} characters.").format(longest=LONGEST_NAME))
    if any(map(_is_control, name)):
        raise BadName(_("A name cannot contain control characters or line breaks."))
    if all(unicodedata.category(letter) in ("Zs", "Cf") for letter in name):
        raise BadName(_("A name cannot be empty."))
    return name


def single_spaced(text: str) -> str:
    """Tabs, non-breaking spaces and runs of them become one space; none is left at either end."""
    return " ".join(filter(None, text.translate(_SPACES).split(" ")))


def folded(text: str) -> str:
    """For comparing: the same whatever the letter case, and however accents are encoded."""
    return text.lower() if text.isascii() else unicodedata.normalize("NFC", text.casefold())


@lru_cache(maxsize=256)
def name_key(name: str) -> str:
    r"""The same for names that are one person's: case, the kind of apostrophe and invisible marks aside.

    >>> name_key("O’Neil") == name_key("o'ne\u200bil")
    True
    """
    visible = "".join(
        letter for letter in name.translate(_LOOK_ALIKES) if unicodedata.category(letter) != "Cf"
    )
    return folded(single_spaced(visible) or name)


def printable(text: str) -> str:
    r"""One line that cannot steer a terminal.

    >>> print(printable("Bo\x1b[2J"))
    Bo\x1b[2J
    """
    if text.isprintable():
        return text
    return "".join(ascii(letter)[1:-1] if _is_control(letter) else letter for letter in text)


def excerpt(text: str) -> str:
    """What somebody typed, fit to be quoted in a sentence."""
    return printable(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")


def _is_too_long(name: str) -> bool:
    # macOS may store an accent apart from its letter, and that must not make a name longer.
    if len(name) > 4 * LONGEST_NAME:
        return True
    return min(len(name), len(unicodedata.normalize("NFC", name))) > LONGEST_NAME


def _is_control(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or letter in _DIRECTION_CONTROLS
