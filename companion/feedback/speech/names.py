"""What the voice calls each player."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from companion.core.setup import Setup
from companion.engine.view.names import brief_setup
from companion.storage.model import Seat

_WORD = r"[\p{Latin}0-9](?:'?[\p{Latin}\p{Mn}0-9])*"


def spoken_names(setup: Setup, seats: Sequence[Seat]) -> dict[int, tuple[str, ...]]:
    """Gives the text of each seat's clips: its name, and its colour, which serves until that is ready.

    A long name is as short as on the screen, except where the screen shows only a shape.
    """
    brief = brief_setup(setup, seats).names
    return {
        seat: tuple(
            filter(None, (name_clip(brief[seat]) or name_clip(name), name_clip(setup.nickname(seat))))
        )
        for seat, name in setup.names.items()
    }


@lru_cache(maxsize=64)
def name_clip(name: str) -> str:
    """A name as text that the voices can read, or an empty string if it has none.

    Only Latin letters and digits are kept, so that no engine finds markup in a name.

    >>> [name_clip(name) for name in ("Zoë", "Thảo", "Otto II", "[[Bo]] <b>", "O’Neil 🦉", "李")]
    ['Zoë.', 'Thao.', 'Otto 2.', 'Bo b.', "O'Neil.", '']
    """
    import regex
    from anyascii import anyascii

    words = regex.findall(_WORD, unicodedata.normalize("NFKC", name).replace("’", "'"))
    # The voices spell out some words that have a letter beyond those of Western Europe.
    words = [regex.sub(r"[^\x00-\xff]", lambda letter: anyascii(letter[0]), word) for word in words]
    said = " ".join([*words[:1], *map(_in_digits, words[1:])])
    return said and f"{said}."


def _in_digits(word: str) -> str:
    """A Roman numeral as a number. One letter alone is an initial, and Xi and Vi are names."""
    from roman import InvalidRomanNumeralError, fromRoman

    if len(word) > 1 and (set(word) <= set("IVX") or set(word) <= set("ivx")):
        with suppress(InvalidRomanNumeralError):
            return str(fromRoman(word.upper()))
    return word
