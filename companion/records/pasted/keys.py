"""A header line in natural wording."""

import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from companion.core.names import folded
from companion.records.header import key_of
from companion.records.pasted.lines import CELL, LONGEST_LINE, undecorated
from companion.records.text import Line

_WORDINGS = {
    "game": r"(?:the )?game(?: name| played)?|jogo",
    "player": r"(?:player|seat|p|jogador)\s?#?(?P<seat>\d)|player|jogador",
    "players": r"(?:the )?players|player\(s\)|player names|names|who plays|who played|jogadores",
    "first": r"(?:first|1st|start|starting)(?: player| seat| to play| to move| turn)?|starts|starter"
    r"|goes first|who (?:starts|started|goes first|went first)|primeiro|começa",
    "rule": r"(?:house[ -])?rule(?:s| \d)?|regras?(?: da casa)?",
    "date": r"date(?: played)?|played(?: on)?|when|data",
    "arrives": r"arrives",
    "format": r"format",
}
_SEPARATOR = r"[*_]?(?:\s*[:\uff1a=?]|\t|\s+[-–—]\s|\s(?:is|are|was|were)\b:?)[*_]?"
_KEYED = {
    key: re.compile(rf"[*_]?(?:{wording}){_SEPARATOR}(?P<value>.*)", re.I)
    for key, wording in _WORDINGS.items()
}
_STARTS = re.compile(r"(.+?) (?:starts|started|begins|(?:goes|went|plays|moves|is) first|começa)\.?", re.I)
_DAYS = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%Y %m %d", "%d %m %Y", "%m %d %Y")


class Entry(NamedTuple):
    """`key` is the format's own. `seat` is the number in “Player 2: Bo”."""

    key: str
    value: str
    seat: int | None = None


def read_entry(text: str) -> Entry | None:
    """
    >>> read_entry("- Player 2: Bo"), read_entry("Bo goes first.").value
    (Entry(key='player', value='Bo', seat=2), 'Bo')
    """
    if len(text) > LONGEST_LINE:
        return None
    if not key_of(Line(0, text)):
        text = undecorated(text)
    for bare in (text, re.sub(r"^\d+\t", "", text)):
        for key, pattern in _KEYED.items():
            if found := pattern.fullmatch(bare):
                seat = found.groupdict().get("seat")
                return Entry(key, found["value"].strip(" \t"), int(seat) if seat else None)
    if folded(text).strip("*_") in ("players", "rules", "house rules"):
        return read_entry(f"{text}:")
    starts = _STARTS.fullmatch(text.replace(CELL, " "))
    return Entry("first", starts[1]) if starts else None


def answer_for(key: str, text: str) -> str:
    """An answer to a question, without the key that it may repeat."""
    entry = read_entry(text)
    return entry.value if entry and entry.key == key and entry.value else text


def iso_date(text: str) -> str:
    """The text as it is, unless it is one day and no other.

    >>> iso_date("March 1st, 2025"), iso_date("25/12/2025"), iso_date("01/02/2025")
    ('2025-03-01', '2025-12-25', '01/02/2025')
    """
    plain = re.sub(r"(?i)^[a-z]+day\b|(?<=\d)(?:st|nd|rd|th)\b|\bof\b|[,./-]", " ", text)
    days = set()
    for pattern in _DAYS:
        with suppress(ValueError):
            days.add(datetime.strptime(" ".join(plain.split()), pattern).date().isoformat())
    return days.pop() if len(days) == 1 else text
