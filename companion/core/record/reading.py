"""From a record to the position that it ends in."""

import os
import sys
from collections.abc import Iterator
from itertools import islice
from typing import IO, NamedTuple

from companion.core.failure import Failure
from companion.core.game import Game, Games
from companion.core.language import _
from companion.core.move import Move, Refused
from companion.core.names import folded, printable
from companion.core.position import AnyPosition
from companion.core.record.errors import Ambiguous, BadLine, Unreadable
from companion.core.record.header import key_of, read_header
from companion.core.record.notation import read_move
from companion.core.record.text import Line, read_lines
from companion.core.setup import Setup

MOST_MOVES = 20_000
STANDARD_INPUT = "-"


class Record(NamedTuple):
    game: Game
    setup: Setup
    position: AnyPosition


class RecordError(Failure):
    """Its text is `FILE:LINE: why`. `so_far` is the game up to the refused move, if it came to one.

    A file that cannot be opened has line 0.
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
        return _read_path(path, games)
    except RecordError as error:
        error.file = os.fspath(path)
        raise


def read_record(source: IO[bytes], games: Games) -> Record:
    """Reads no further than just past the limit. Raises `RecordError`."""
    try:
        game, setup, lines = read_header(read_lines(source), games)
    except BadLine as fault:
        raise RecordError(fault.line, fault.why) from None
    return _play(game, setup, _moves(lines, game, setup))


def _moves(lines: Iterator[Line], game: Game, setup: Setup) -> list[Line]:
    """A name may start with `#`, and its owner's move must not be skipped as a comment."""
    verbs = {form.verb for form in game.rules.FORMS}
    starts = tuple(f"{folded(name)} {verb} " for name in setup.players if name[0] == "#" for verb in verbs)
    moves = (line for line in lines if not line.is_comment or f"{folded(line.text)} ".startswith(starts))
    allowed = list(islice(moves, MOST_MOVES))
    if surplus := next(moves, None):
        raise RecordError(surplus.number, _("A record has at most 20,000 moves."))
    return allowed


def _read_path(path: str | os.PathLike[str], games: Games) -> Record:
    try:
        if path == STANDARD_INPUT and sys.stdin:
            return read_record(sys.stdin.buffer, games)
        with open(path, "rb") as source:  # noqa: PTH123 (pathlib is slow to import)
            return read_record(source, games)
    except OSError as error:
        why = _("The file cannot be read: {cause}.").format(cause=error.strerror or error)
        raise RecordError(0, why) from None


def _play(game: Game, setup: Setup, lines: list[Line]) -> Record:
    position = game.opening(setup)
    known: dict[str, Move] = {}
    for line in lines:
        try:
            if line.text not in known:
                known[line.text] = _read_line(line, game, setup)
            position = position.after(game.rules, known[line.text])
        except Unreadable as fault:
            raise RecordError(line.number, str(fault), Record(game, setup, position)) from None
        except Refused as refusal:
            why = game.words.refusal(refusal.reason, setup.names)
            raise RecordError(line.number, why, Record(game, setup, position)) from None
    return Record(game, setup, position)


def _read_line(line: Line, game: Game, setup: Setup) -> Move:
    if line.is_comment:
        raise Ambiguous(_("This is either a comment or a move. Use the seat’s number."))
    try:
        return read_move(line.text, game, setup)
    except Unreadable:
        if key := key_of(line):
            raise Unreadable(_("“{key}:” belongs above the first move.").format(key=key)) from None
        raise
