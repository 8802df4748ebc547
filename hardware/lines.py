"""The serial protocol’s lines: reading a box’s, and queueing the host’s."""

import re
from typing import NamedTuple

VERSION = 1
LONGEST_LINE = 64

# One pattern over a whole chunk skips babble at the speed of C.
_LINE = re.compile(rb"^(?:(DOWN|UP|HELD|BOX \d{1,9}) (\d{1,9})|PONG)\r?$", re.MULTILINE)


class Message(NamedTuple):
    word: str
    number: int = 0  # the button; for BOX, how many there are


class LineReader:
    """Finds the lines that it understands in bytes that come in any pieces."""

    def __init__(self) -> None:
        self.unfinished = b""

    def feed(self, chunk: bytes) -> list[Message]:
        whole, _, rest = (self.unfinished + chunk).rpartition(b"\n")
        # Cut like this, an overlong line is still too long to be understood when its end comes.
        self.unfinished = rest[: LONGEST_LINE + 1]
        return [
            Message(word.partition(b" ")[0].decode(), int(number)) if word else Message("PONG")
            for word, number in _LINE.findall(whole)
        ]


class Outbox:
    """Lines not yet sent. Only the latest about each subject is kept, so a deaf box cannot make it grow."""

    def __init__(self) -> None:
        self._lines: dict[str, str] = {}

    def __bool__(self) -> bool:
        return bool(self._lines)

    def put(self, subject: str, value: int | None) -> None:
        self._lines[subject] = f"{subject}\n" if value is None else f"{subject} {value}\n"

    def take(self) -> bytes:
        lines, self._lines = self._lines, {}
        return "".join(lines.values()).encode("ascii")
