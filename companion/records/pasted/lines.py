"""What apps put around a line: invisible marks, colours, cells, bullets, list numbers and a chat's stamps."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from companion.core.names import single_spaced
from companion.records.header import MOST_LINES_SEARCHED
from companion.records.text import DecodedText, Line

CELL = "\t"
"""Parts the cells of a line, whatever parted them in the file."""
LONGEST_LINE = 1000
"""A longer one is left as it is, to be refused."""

BULLET = re.compile(r"(?:(?:[•◦▪▫‣\u2043·●○■□☐☑✓✔✅→\uf0b7\uf0a7]\ufe0f?|[-–—*+>](?![*\d])|\[[ xX]?\])\s*)+")
LIST_NUMBER = re.compile(r"(?:\(?(\d{1,5})\s?(?:\.\)|[.)])|(?:move|turn) \d{1,5}\s?[-–—:.)])(?!\d)\s*", re.I)
_DAY = r"\d{1,4}[./-]\d{1,2}(?:[./-]\d{1,4})?"
_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?"
_WHEN = rf"(?:{_DAY},? )?{_TIME}(?:,? {_DAY})?"
STAMP = re.compile(rf"(?:\[{_WHEN}\]|{_WHEN}(?: -)?)\s+", re.I)
SENDER = re.compile(r"[^:]{1,40}:\s+")

# Joiners stay inside a word, since emoji and some scripts are spelled with them.
_INVISIBLE = re.compile(
    r"[\xad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc]"
    r"|(?<![^\0-\x7f])[\u200c\u200d]|\x1a$|\x1b\[[\d;]*m"
)
_EMPHASIS = re.compile(r"\*\*|__|`")
_SHEET = re.compile(
    r"""[\d"\s]*([,;])[,;"\s]*(?:game|jogo)\s*[:,;"]  # after an empty or numbered column
    | ["\s]*(?:game|jogo)\s*(?::[^,;]*|")?([,;])      # before the next cell
    | players?:([,;])""",
    re.I | re.X,
)
_NOTHING = re.compile(r'[,;"\s]*|```\w*')


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def cell_separator(text: DecodedText) -> str | None:
    """The comma or semicolon that a spreadsheet has put beside the game, or straight after a key."""
    for row in map(visible, islice(text.rows, MOST_LINES_SEARCHED)):
        if found := _SHEET.match(row[:LONGEST_LINE]):
            return "".join(found.groups(""))
    return None


def tidy_lines(text: DecodedText) -> Iterator[Line]:
    """The lines that hold something, with `CELL` between their cells."""
    separator = cell_separator(text)
    for number, row in enumerate(text.rows, 1):
        if len(row) > LONGEST_LINE:
            tidy = single_spaced(row)
        elif _NOTHING.fullmatch(row := visible(row)):
            continue
        else:
            tidy = CELL.join(filter(None, map(single_spaced, _cells(row, separator))))
        if tidy:
            yield Line(number, tidy)


def _cells(row: str, separator: str | None) -> list[str]:
    if separator or re.fullmatch(r'"(?:[^"]|"")*"(?:\t.*)?|.*\t"[^"]*"', row):
        return next(csv.reader([row], delimiter=separator or CELL, skipinitialspace=True))
    return row.split(CELL)


def undecorated(text: str) -> str:
    """A header line without a chat's stamp and sender, a bullet, a list number, or bold.

    >>> undecorated("[20:15] Ana: - **Game:** race")
    'Game: race'
    """
    if stamp := STAMP.match(text):
        text = after(SENDER, text[stamp.end() :])
    return _EMPHASIS.sub("", after(LIST_NUMBER, after(BULLET, text))).strip(" \t")


def after(mark: re.Pattern[str], text: str) -> str:
    found = mark.match(text)
    return text[found.end() :] if found else text
