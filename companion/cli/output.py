"""Standard input, output and error, whatever the terminal can encode."""

import codecs
import io
import sys
from collections.abc import Iterator
from typing import BinaryIO

from companion.core.names import printable

_PLAINER = "boomtable.plainer"
_LONGEST_READ = 1 << 20


def prepare_streams() -> None:
    """Makes a letter that the terminal lacks print as its nearest in ASCII."""
    codecs.register_error(_PLAINER, _plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_PLAINER)


def say(*lines: str) -> None:
    """Sentences for a person, shown at once."""
    print("".join(printable(line) + "\n" for line in lines), end="", flush=True)


def complain(*lines: str) -> None:
    if sys.stderr:
        print("".join(printable(line) + "\n" for line in lines), end="", file=sys.stderr, flush=True)


def write_data(text: str) -> None:
    """Records, JSON and CSV: UTF-8 with the line ends given, whatever the locale and the system."""
    if sys.stdout:
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()


def is_typed_by_hand() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


def typed_lines() -> Iterator[str]:
    """Yields each line of standard input as soon as it is whole."""
    while sys.stdin and (data := _next_line(sys.stdin.buffer)):
        try:
            text = data.decode()
        except UnicodeDecodeError:
            text = data.decode(sys.stdin.encoding, "replace")
        yield from text.rstrip("\r\n").split("\r")


def _next_line(source: BinaryIO) -> bytes:
    """Reads one line. The start of an endless line is enough to refuse it."""
    line = rest = source.readline(_LONGEST_READ)
    while len(rest) == _LONGEST_READ and not rest.endswith(b"\n"):
        rest = source.readline(_LONGEST_READ)
    return line


def _plainer(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    from anyascii import anyascii

    return anyascii(error.object[error.start : error.end]), error.end
