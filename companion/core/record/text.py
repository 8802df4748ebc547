"""From a file's bytes to its lines, however it was saved."""

import codecs
from collections.abc import Iterator
from typing import IO, NamedTuple

from companion.core.language import _
from companion.core.names import single_spaced
from companion.core.record.errors import BadLine

MOST_BYTES = 1 << 20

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


class Line(NamedTuple):
    number: int
    text: str

    @property
    def is_comment(self) -> bool:
        return self.text.startswith("#")


def read_lines(source: IO[bytes]) -> Iterator[Line]:
    """The lines that are not empty, single-spaced. Raises `BadLine`."""
    data = source.read(MOST_BYTES + 1)
    encoding = _encoding(data)
    if len(data) > MOST_BYTES:
        raise BadLine(_last_line(data[:MOST_BYTES], encoding), _("A record is at most 1 MiB."))
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        why = _("This is not text that can be read. Save it as UTF-8.")
        raise BadLine(_last_line(data[: error.start], encoding), why) from None
    lines = enumerate(_split(text.lstrip(_BYTE_ORDER_MARK)), 1)
    return (Line(number, tidy) for number, line in lines if line and (tidy := single_spaced(line)))


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if (offset := data.lower().find(_GAME_IN_UTF16)) >= 0:
        return "utf-16-be" if offset % 2 else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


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
