"""Splits a call into the clips that it needs, and joins them into one line of speech.

Names are clips of their own, so a phrase is made once for everyone who will ever play.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence

from companion.core.language import _
from companion.feedback.clips import silence

_NAME = re.compile(r"\{(name|other)\}")
_LEADING_MARKS = re.compile(r"[\s,.!?:;]*")
_PAUSES = {",": 0.1, ":": 0.1, ".": 0.22, "!": 0.22}
_LAST_LATIN_LETTER = "\u024f"

Samples = Callable[[str], bytes | None]


def phrases_of(sentence: str) -> Iterator[str]:
    """
    >>> list(phrases_of("{name} fires at {other}. Blocked!"))
    ['fires at', 'Blocked!']
    """
    return filter(None, (_split(text)[1] for text in _NAME.split(sentence)[::2]))


def spoken_name(name: str, seat: int) -> str:
    """Only the letters and digits that the voices can read, so that no engine finds markup in a name.

    >>> [spoken_name(name, 2) for name in ("Zoë", "[[Bo]] <b>", "--help", "O’Neil", "李")]
    ['Zoë.', 'Bo b.', 'help.', "O'Neil.", 'Player 2.']
    """
    letters = unicodedata.normalize("NFKC", name).replace("’", "'")
    readable = "".join(letter if _is_readable(letter) else " " for letter in letters)
    words = [bare for word in readable.split() if (bare := word.strip("'"))]
    return f"{' '.join(words)}." if words else seat_name(seat)


def seat_name(seat: int) -> str:
    """What is said for a name that cannot be read, or whose clip is not ready."""
    return _("Player {seat}").format(seat=seat) + "."


def assemble(sentence: str, players: Sequence[tuple[str, int]], samples: Samples) -> bytes | None:
    """`players` are the name and seat for {name}, then for {other}. None if a phrase is not ready."""
    clips: list[bytes | None] = []
    for index, part in enumerate(_NAME.split(sentence)):
        if index % 2:
            name, seat = players[part == "other"]
            clips.append(samples(spoken_name(name, seat)) or samples(seat_name(seat)))
            continue
        marks, phrase = _split(part)
        if phrase or not sentence.endswith("}" + part):
            clips.append(silence(max((_PAUSES.get(mark, 0.0) for mark in marks), default=0.0)))
        if phrase:
            clips.append(samples(phrase))
    return None if None in clips else b"".join(filter(None, clips))


def _split(text: str) -> tuple[str, str]:
    phrase = _LEADING_MARKS.sub("", text, count=1)
    return text.removesuffix(phrase), phrase.rstrip()


def _is_readable(letter: str) -> bool:
    unaccented = unicodedata.normalize("NFD", letter)[0]
    return letter == "'" or (letter.isalnum() and unaccented <= _LAST_LATIN_LETTER)
