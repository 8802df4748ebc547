"""Splits a call into the clips that it needs, and joins them into one line of speech.

Names are clips of their own, so a phrase is made once for everyone who will ever play.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from companion.feedback.clips import silence

BRISK = ">"
"""Starts the text of a clip that must be short. No name can hold it."""

_NAME = re.compile(r"\{(name|other)\}")
_LEADING_MARKS = re.compile(r"[\s,.!?:;]*")
_PAUSES = {",": 0.1, ":": 0.1, ".": 0.22, "!": 0.22}

Samples = Callable[[str], bytes | None]


def phrases_of(sentence: str) -> Iterator[str]:
    """
    >>> list(phrases_of("{name} fires at {other}. Blocked!"))
    ['fires at', 'Blocked!']
    """
    return filter(None, (_split(text)[1] for text in _NAME.split(sentence)[::2]))


def assemble(sentence: str, players: Sequence[tuple[str, ...]], samples: Samples) -> bytes | None:
    """Joins clips into a line.

    `players` are the clips of `spoken_names` for {name}, then for {other}. None if a phrase is not ready.
    """
    clips: list[bytes | None] = []
    for index, part in enumerate(_NAME.split(sentence)):
        if index % 2:
            clips.append(next(filter(None, map(samples, players[part == "other"])), None))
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
