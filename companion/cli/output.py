"""Standard output and error, whatever the terminal can encode."""

import codecs
import io
import sys

from companion.core.names import printable

_PLAINER = "boomtable.plainer"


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


def _plainer(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    from anyascii import anyascii

    return anyascii(error.object[error.start : error.end]), error.end
