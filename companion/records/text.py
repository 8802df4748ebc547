"""From a file's bytes to its lines, however it was saved."""

import codecs
import re
from collections.abc import Iterator
from typing import IO, NamedTuple

from companion.core.language import _
from companion.core.names import single_spaced
from companion.records.errors import BadLine

MOST_BYTES = 1 << 20
WINDOWS = "cp1252"

# UTF-32 comes first, because its little-endian mark starts like that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_GAME_IN_UTF16 = b"g\0a\0m\0e"
_BYTE_ORDER_MARK = "\ufeff"
_RICH_TEXT = b"{\\rtf"
_DOCUMENTS = (b"PK\x03\x04", b"%PDF-", b"\xd0\xcf\x11\xe0")
_STRAY = "[\udc80-\udcff]"
"""A byte that is not UTF-8, as `surrogateescape` decodes it."""
_UTF8_BY_CHANCE = rb"[\xc6-\xef][\x85\x91-\x94\x96\x97\xa0\xab\xbb]+|[\xc4-\xdf][\xa8\xb2-\xb4\xb8\xba\xbf]"
"""A letter before punctuation in Windows-1252, as in JOSÉ’S, or before ё in Windows-1251."""


class Line(NamedTuple):
    number: int
    text: str

    @property
    def is_comment(self) -> bool:
        return self.text.startswith("#")


class DecodedText(NamedTuple):
    """`rows` are the lines as saved. `stray` is the first line of a UTF-8 file with a byte that is not."""

    rows: list[str]
    encoding: str
    stray: int | None = None

    def lines(self) -> Iterator[Line]:
        """Those that are not empty, single-spaced."""
        rows = enumerate(self.rows, 1)
        return (Line(number, tidy) for number, row in rows if row and (tidy := single_spaced(row)))


def read_text(source: IO[bytes]) -> DecodedText:
    """Raises `BadLine`."""
    data = source.read(MOST_BYTES + 1)
    _refuse_documents(data)
    encoding = _encoding(data)
    if len(data) > MOST_BYTES:
        raise BadLine(_last_line(data[:MOST_BYTES], encoding), _("A record is at most 1 MiB."))
    try:
        return DecodedText(_split(data.decode(encoding).lstrip(_BYTE_ORDER_MARK)), encoding)
    except UnicodeDecodeError as error:
        line = _last_line(data[: error.start], encoding)
    if encoding != "utf-8":
        raise BadLine(line, _("This is not text that can be read. Save it as UTF-8."))
    text = re.sub(_STRAY, _as_windows, data.decode(encoding, "surrogateescape"))
    return DecodedText(_split(text.lstrip(_BYTE_ORDER_MARK)), encoding, line)


def _refuse_documents(data: bytes) -> None:
    if data.startswith(_RICH_TEXT):
        why = _(
            "This is rich text. Save it as plain text (.txt): in TextEdit, choose Format, Make Plain Text."
        )
        raise BadLine(1, why)
    if data.startswith(_DOCUMENTS):
        raise BadLine(1, _("This is a document or a workbook. Save it as plain text (.txt) or as CSV."))


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if (offset := data.lower().find(_GAME_IN_UTF16)) >= 0:
        return "utf-16-be" if offset % 2 else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "utf-8" if _is_mostly_utf8(data) else WINDOWS
    return "utf-8"


def _is_mostly_utf8(data: bytes) -> bool:
    """Whether some line has letters beyond ASCII, and no more stray bytes than it has of them."""
    rows = re.sub(_UTF8_BY_CHANCE, b"", data).splitlines()
    for row in (row.decode("utf-8", "surrogateescape") for row in rows if not row.isascii()):
        if 2 * len(re.findall(_STRAY, row)) <= sum(not letter.isascii() for letter in row):
            return True
    return False


def _as_windows(stray: re.Match[str]) -> str:
    return stray[0].encode("utf-8", "surrogateescape").decode(WINDOWS, "replace")


def _split(text: str) -> list[str]:
    # Not `splitlines`, which would also break a name at a control character instead of refusing it.
    ends = ["\r\r\n", "\r\n", "\r"]
    if "\n" not in text and "\r" not in text:
        ends = ["\x85", "\u2028", "\u2029"]
    for end in ends:
        text = text.replace(end, "\n")
    return text.split("\n")


def _last_line(data: bytes, encoding: str) -> int:
    return len(_split(data.decode(encoding, "replace")))
