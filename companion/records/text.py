"""A record's lines, without what editors, spreadsheets, lists and chats put around them.

Patterns are strings throughout this package, so that a plain record compiles only the few that it needs.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from companion.core.language import _
from companion.core.names import SPACES
from companion.records.errors import Unreadable

MOST_BYTES = 1 << 20
LONGEST_LINE = 1000
"""For a header line or a move. Titles and comments are not read, and may be longer."""
MOST_LINES_SEARCHED = 200
CELL = "\t"
"""What parts the cells of a line, whatever parted them in the file."""

BULLET = r"(?:(?:[•◦▪▫‣\u2043·●○■□☐☑✓✔✅→\uf0b7\uf0a7]\ufe0f?|[-–—*+>](?![*\d])|\[[ xX]?\])\s*)+"
LIST_NUMBER = r"(?:\(?(\d{1,5})\s?(?:\.\)|[.)])|(?i:move|turn) \d{1,5}\s?[-–—:.)])(?!\d)\s*"
_DAY = r"\d{1,4}[./-]\d{1,2}(?:[./-]\d{1,4})?"
_WHEN = rf"(?:{_DAY},? )?\d\d?:\d\d(?::\d\d)?(?: ?[apAP]\.?[mM]\.?)?(?:,? {_DAY})?"
STAMP = rf"(?:\[{_WHEN}\]|{_WHEN}(?: -)?)\s+"
SENDER = r"[^:]{1,40}:\s+"

CONTROLS = r"[\u202a-\u202e\u2066-\u2069]|\x1b\[[\d;]*m|\x1a$"
"""Marks that no name can hold: text direction, a terminal's colours, and DOS's end of file."""
# Joiners stay inside a word, since emoji and some scripts are spelled with them.
_INVISIBLE = r"[\xad\u061c\u180e\u200b\u200e\u200f\u2060-\u2065\ufeff\ufffc]|(?<![^\0-\x7f])[\u200c\u200d]"
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_CYRILLIC = "cp1251"
"""Looked for only to be refused, since other encodings pass for it. Windows-1250 cannot be told from 1252."""
_UTF8_LETTER = rb"\xc3[\xa0-\xbf]"
"""In a file that is not UTF-8 throughout, the sign of two encodings, either of which would garble a name."""
_DOCUMENTS = (b"PK\x03\x04", b"%PDF-", b"\xd0\xcf\x11\xe0")


class Line(NamedTuple):
    number: int
    text: str


class Text:
    """A decoded record. `saved` is as it came, with LF line ends, and `separator` parts a sheet's cells."""

    def __init__(self, text: str) -> None:
        # Not `splitlines`, which would also break a name at a control character instead of refusing it.
        ends = r"\r\r\n|\r\n?" if "\n" in text or "\r" in text else "[\x85\u2028\u2029]"
        self.saved = re.sub(ends, "\n", text)
        self._rows = tidied(self.saved).split("\n")
        self.separator = _cell_separator("\n".join(self._rows[:MOST_LINES_SEARCHED]))

    def lines(self, below: int = 0, *, comments: bool = False) -> Iterator[Line]:
        """Those that hold something."""
        return self._lines(enumerate(self._rows[below:], below + 1), comments)

    def lines_with(self, words: Iterable[str]) -> Iterator[Line]:
        """Those that have one of the words in any case. It passes quickly over a long title."""
        search = re.compile("|".join(words), re.IGNORECASE).search
        return self._lines(compress(enumerate(self._rows, 1), map(search, self._rows)))

    def lines_above(self, line: Line) -> Iterator[Line]:
        """The nearest comes first."""
        return self._lines((number, self._rows[number - 1]) for number in range(line.number - 1, 0, -1))

    def _lines(self, rows: Iterable[tuple[int, str]], comments: bool = False) -> Iterator[Line]:
        for number, row in rows:
            if not row.strip(',;" \t') or (row[0] == "#" and not comments):
                continue
            row = _joined_cells(row, self.separator) if self.separator or '"' in row else row.strip(" \t")
            if row and (comments or row[0] != "#") and not (row[0] == "`" and re.fullmatch(r"```\w*", row)):
                yield Line(number, row)


def refuse_document(data: bytes) -> None:
    """Raises `Unreadable` for the file of a word processor or a spreadsheet."""
    if data.startswith(b"{\\rtf"):
        raise Unreadable(
            _("This is rich text. Save it as plain text (.txt): in TextEdit, choose Format, Make Plain Text.")
        )
    if data.startswith(_DOCUMENTS) and not re.search(rb"(?im)^[ \t]*game[ \t]*:", data):
        raise Unreadable(_("This is a document or a workbook. Save it as plain text (.txt) or as CSV."))


def decoded(data: bytes) -> str:
    """Raises `Unreadable`."""
    # What Boomtable wrote is never guessed at: the library takes some UTF-8 names for Windows-1252.
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode()
    from charset_normalizer import from_bytes

    guess = from_bytes(data, cp_isolation=[*_ENCODINGS, _CYRILLIC]).best()
    fitting = guess.could_be_from_charset if guess else []
    if fitting in ([], [_CYRILLIC]) or ("cp1252" in fitting and re.search(_UTF8_LETTER, data)):
        raise Unreadable(_("This is not text that can be read. Save it as UTF-8."))
    return str(guess)


def tidied(text: str) -> str:
    r"""The text without invisible marks, and with one space or tab for each run of them.

    >>> tidied("\u200bAna \xa0fire \t\t Bo")
    'Ana fire\tBo'
    """
    if not text.isascii():
        text = re.sub(_INVISIBLE, "", text).translate(SPACES)
    return re.sub(r" ?\t[ \t]*", CELL, re.sub("  +", " ", re.sub(CONTROLS, "", text)))


def undecorated(text: str) -> str:
    """A header line without a chat's stamp and sender, a bullet, a list number, or bold.

    >>> undecorated("[20:15] Ana: - **Game:** race")
    'Game: race'
    """
    if stamp := re.match(STAMP, text):
        text = after(SENDER, text[stamp.end() :])
    return re.sub(r"\*\*|__|`", "", after(LIST_NUMBER, after(BULLET, text))).strip(" \t")


def after(mark: str, text: str) -> str:
    """The text, less a pattern at its start."""
    found = re.match(mark, text)
    return text[found.end() :] if found else text


def _cell_separator(top: str) -> str | None:
    """The comma or semicolon that a spreadsheet has put beside the game, or straight after a key."""
    patterns = [r"players?:([,;])"]
    if not re.search(r"(?im)^\s?game\s?:[^,;\n]*$", top):
        patterns += [
            r'[\d" \t]*([,;])[,;" \t]*(?:game|jogo) ?[:,;"]',
            r'[" \t]*(?:game|jogo) ?(?::[^,;\n]*|")?([,;])',
        ]
    found = re.search(f"(?im)^(?:{'|'.join(patterns)})", top)
    return "".join(found.groups("")) if found else None


@lru_cache(maxsize=256)
def _joined_cells(row: str, separator: str | None) -> str:
    import csv

    row = row.strip(" \t")
    if len(row) > LONGEST_LINE or not (
        separator or re.fullmatch(r'"(?:[^"]|"")*"(?:\t.*)?|.*\t"[^"]*"', row)
    ):
        return row
    cells = next(csv.reader([row], delimiter=separator or CELL, skipinitialspace=True))
    return CELL.join(filter(None, (cell.replace(CELL, " ").strip(" ") for cell in cells)))
