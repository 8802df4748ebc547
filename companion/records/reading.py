"""From a record to the position that it ends in."""

import os
import re
import sys
from collections.abc import Mapping
from itertools import islice
from typing import IO, NamedTuple

from companion.core import Failure
from companion.core.game import Game, Games
from companion.core.language import _
from companion.core.names import printable
from companion.core.rules import AnyPosition, Refused
from companion.core.setup import Setup
from companion.records.errors import BadLine, Unreadable
from companion.records.header import key_of, read_header
from companion.records.notation import MoveReader
from companion.records.text import Line, Text, read_text

MOST_MOVES = 20_000
STANDARD_INPUT = "-"

_STAND_IN = r'(?aim)^[ \t"]*#[ \t]*stand-in:[ \t]*([1-9])[ \t]+(easy|strong)[ \t",;]*$'


class Record(NamedTuple):
    """A game as it was read. `stand_ins` has the level of each seat that a comment gives to one."""

    game: Game
    setup: Setup
    position: AnyPosition
    stand_ins: Mapping[int, str] = {}


class RecordError(Failure):
    """A refused record, whose text is `FILE:LINE: why`. A file that cannot be opened has line 0.

    `so_far` is the game up to the refused move, if it came to one.
    """

    def __init__(self, line: int, why: str, so_far: Record | None = None) -> None:
        super().__init__(line, why)
        self.line = line
        self.why = why
        self.so_far = so_far
        self.file = STANDARD_INPUT

    def __str__(self) -> str:
        return printable(f"{self.file}:{self.line}: {self.why}")


def read_file(path: str | os.PathLike[str], games: Games) -> Record:
    """`-` is standard input. Raises `RecordError`."""
    try:
        if path == STANDARD_INPUT and sys.stdin:
            return read_record(sys.stdin.buffer, games)
        with open(path, "rb") as source:  # noqa: PTH123 (pathlib is slow to import)
            return read_record(source, games)
    except OSError as fault:
        error = RecordError(0, _("The file cannot be read: {cause}.").format(cause=fault.strerror or fault))
    except RecordError as fault:
        error = fault
    error.file = os.fspath(path)
    raise error


def read_record(source: IO[bytes], games: Games) -> Record:
    """Both limits are checked before any move is played. Raises `RecordError`."""
    try:
        text = read_text(source)
        game, setup, last = read_header(text, games)
    except BadLine as fault:
        raise RecordError(fault.line, fault.why) from None
    reader = MoveReader(game, setup.players)
    position = game.opening(setup)
    for line in _move_lines(text, last, reader):
        try:
            position = position.after(game.rules, reader.read(line.text))
        except Unreadable as fault:
            key = key_of(line.text)
            why = _("“{key}:” belongs above the first move.").format(key=key) if key else str(fault)
            raise RecordError(line.number, why, Record(game, setup, position)) from None
        except Refused as refusal:
            why = game.words.refusal(refusal.reason, setup.names)
            raise RecordError(line.number, why, Record(game, setup, position)) from None
    stand_ins = {int(seat): level.lower() for seat, level in re.findall(_STAND_IN, text.saved)}
    return Record(game, setup, position, stand_ins)


def _move_lines(text: Text, last_of_header: int, reader: MoveReader) -> list[Line]:
    """The lines below the header. A comment that may be a move is among them, to be refused."""
    if surplus := next(islice(text.lines(last_of_header), MOST_MOVES, None), None):
        raise RecordError(surplus.number, _("A record has at most 20,000 moves."))
    lines = text.lines(last_of_header, comments=True)
    return [line for line in lines if not line.text.startswith("#") or reader.is_commented_move(line.text)]
