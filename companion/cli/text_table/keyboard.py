"""Lines from standard input, typed or piped."""

import sys
from collections.abc import Iterator
from typing import BinaryIO

from companion.core.names import single_spaced
from companion.records import text

_LONGEST_LINE = 1 << 20


def is_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


def typed_lines() -> Iterator[str]:
    """Yields each typed line as soon as it is whole."""
    while sys.stdin and (data := _next_line(sys.stdin.buffer)):
        try:
            typed = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            typed = data.decode(sys.stdin.encoding, "replace")
        yield from typed.rstrip("\r\n").split("\r")


def tidied(line: str) -> str:
    """Drops invisible marks and extra spaces. Tabs part cells, in a line with nothing else to part them."""
    cells = filter(None, map(single_spaced, text.tidied(line).split("\t")))
    return (" " if "," in line or ";" in line else ", ").join(cells)


def _next_line(source: BinaryIO) -> bytes:
    """Reads one line. The start of an endless line is enough to refuse it."""
    line = rest = source.readline(_LONGEST_LINE)
    while len(rest) == _LONGEST_LINE and not rest.endswith(b"\n"):
        rest = source.readline(_LONGEST_LINE)
    return line
