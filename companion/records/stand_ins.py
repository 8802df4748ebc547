"""Which seats of a record were stand-ins'. It is said in a comment, which every version skips."""

import re
from collections.abc import Iterable

_COMMENT = re.compile(r"\s*#\s*stand-in:\s*([1-9])\s+(easy|strong)\s*", re.IGNORECASE | re.ASCII)


def stand_in_comment(seat: int, level: str) -> str:
    return f"# stand-in: {seat} {level}"


def read_stand_ins(lines: Iterable[str]) -> dict[int, str]:
    """The level of each seat that is named.

    >>> read_stand_ins(["game: race", stand_in_comment(2, "easy")])
    {2: 'easy'}
    """
    found = filter(None, map(_COMMENT.fullmatch, lines))
    return {int(comment[1]): comment[2].lower() for comment in found}
