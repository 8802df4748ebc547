"""Warnings about lines that may not mean what their writer thinks. Most records need no closer look."""

import re
from collections.abc import Iterator
from itertools import islice

from companion.core.language import _
from companion.records.errors import Doubt
from companion.records.header import MOST_LINES_SEARCHED, Header
from companion.records.text import WINDOWS, DecodedText

MOST_DOUBTS = 5

_NOT_WESTERN = r"[ðþýÐÞÝ]|[^\0-\x7fÀ-ÖØ-öø-ÿŠšŽžŒœŸ‘’“”\xb4ªº«»–—]|[À-ÿ]{3}|(?<!\w)[À-ÿ]{2}(?!\w)"
"""What other alphabets come to when they are read as Windows-1252."""


def find_doubts(text: DecodedText, header: Header) -> tuple[Doubt, ...]:
    """In the order of their lines."""
    found = [*_of_the_encoding(text, header.setup.players)]
    title = [line for line in header.title if not line.is_comment]
    numbered = _numbered_comments(text)
    listing = None if all(map(str.isalpha, header.setup.players)) else header.listing
    if title or numbered or listing:
        from companion.records.pasted import near_misses

        found += near_misses.in_title(title, header)
        found += near_misses.in_comments(numbered, header)
        found += near_misses.in_listing(listing)
    return tuple(sorted(found)[:MOST_DOUBTS])


def _numbered_comments(text: DecodedText) -> list[tuple[int, str]]:
    rows = ((number, row) for number, row in enumerate(text.rows, 1) if "#" in row)
    numbered = (each for each in rows if re.match(r"[^\w#]*#(?:\d| \d+[.)])", each[1]))
    return list(islice(numbered, MOST_LINES_SEARCHED))


def _of_the_encoding(text: DecodedText, players: tuple[str, ...]) -> Iterator[Doubt]:
    if text.stray:
        why = _("A byte here is not UTF-8, and was read as Windows-1252. Check it, and save as UTF-8.")
        yield Doubt(text.stray, why)
    if text.encoding != WINDOWS:
        return
    if name := next((name for name in players if re.search(_NOT_WESTERN, name)), None):
        why = _("The file was read as Windows-1252, giving “{name}”. If that is wrong, save it as UTF-8.")
        word = max(name.split(" "), key=lambda word: not word.isascii())
        number = next((number for number, row in enumerate(text.rows, 1) if word in row), 1)
        yield Doubt(number, why.format(name=name))
