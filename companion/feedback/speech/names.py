"""What the voice calls each player."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from companion.core.setup import Setup
from companion.engine.view.names import brief_setup
from companion.storage.model import Seat

_LAST_LATIN_LETTER = "\u024f"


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
    """Keeps only the letters and digits that the voices can read, so that no engine finds markup in a name.

    >>> [name_clip(name) for name in ("Zoë", "[[Bo]] <b>", "--help", "O’Neil", "李")]
    ['Zoë.', 'Bo b.', 'help.', "O'Neil.", '']
    """
    letters = unicodedata.normalize("NFKC", name).replace("’", "'")
    readable = "".join(letter if _is_readable(letter) else " " for letter in letters)
    words = " ".join(bare for word in readable.split() if (bare := word.strip("'")))
    return words and f"{words}."


def _is_readable(letter: str) -> bool:
    unaccented = unicodedata.normalize("NFD", letter)[0]
    return letter == "'" or (letter.isalnum() and unaccented <= _LAST_LATIN_LETTER)
