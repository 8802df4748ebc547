"""From a record to the position that it ends in."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import IO, NamedTuple

from companion.core.failure import Failure
from companion.core.game import Game, Games
from companion.core.language import _
from companion.core.move import Move, Refused
from companion.core.names import folded, printable
from companion.core.position import AnyPosition
from companion.core.setup import Setup
from companion.records.doubts import find_doubts
from companion.records.errors import Ambiguous, BadLine, Doubt, Unreadable
from companion.records.header import Header, key_of, read_header
from companion.records.notation import read_move
from companion.records.stand_ins import read_stand_ins
from companion.records.text import DecodedText, Line, read_text

MOST_MOVES = 20_000
STANDARD_INPUT = "-"

_CELL_MARKS = ',;"'


class Record(NamedTuple):
    game: Game
    setup: Setup
    position: AnyPosition
    warnings: tuple[Doubt, ...] = ()
    stand_ins: Mapping[int, str] = {}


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
    """Reads no further than just past the limit. Raises `RecordError`.

    A record that replays whole as the format spells it keeps that reading. Any other is tried as pasted.
    """
    try:
        text = read_text(source)
    except BadLine as fault:
        raise RecordError(fault.line, fault.why) from None
    try:
        record = _as_spelled(text, games)
    except _TooLong:
        raise
    except RecordError as refusal:
        return _as_pasted(text, games, refusal)
    if any(name.strip(_CELL_MARKS) != name for name in record.setup.players):
        return _without_cell_marks(record, text, games)
    return record


class _TooLong(RecordError):
    pass


def _as_spelled(text: DecodedText, games: Games) -> Record:
    try:
        header, lines = read_header(text.lines(), games)
    except BadLine as fault:
        raise RecordError(fault.line, fault.why) from None
    return _replay(text, header, lines, partial(read_move, game=header.game, setup=header.setup))


def _as_pasted(text: DecodedText, games: Games, refusal: RecordError) -> Record:
    """The first reading that replays whole, or else the refusal of the one that came furthest."""
    from companion.records.pasted.header import readings
    from companion.records.pasted.lines import LONGEST_LINE
    from companion.records.pasted.moves import MoveReader

    if len(text.rows[refusal.line - 1]) > LONGEST_LINE:
        raise refusal
    refusals = []
    for reading in readings(text, games):
        try:
            header, lines = reading()
            return _replay(text, header, lines, MoveReader(header.game, header.setup).read)
        except BadLine as fault:
            refusals.append(RecordError(fault.line, fault.why))
        except RecordError as error:
            refusals.append(error)
    furthest = max(refusals, key=lambda error: (error.so_far is not None, error.line), default=refusal)
    if furthest.so_far and furthest.so_far.warnings:
        raise RecordError(furthest.line, f"{furthest.why} {furthest.so_far.warnings[0]}", furthest.so_far)
    raise furthest


def _without_cell_marks(record: Record, text: DecodedText, games: Games) -> Record:
    """A spreadsheet's separators are no part of a name."""
    from companion.records.pasted.header import sheet_players

    players = sheet_players(text, games)
    if len(players) != len(record.setup.players):
        return record
    return record._replace(setup=record.setup._replace(players=players))


def _replay(text: DecodedText, header: Header, lines: Iterator[Line], read: Callable[[str], Move]) -> Record:
    game, setup = header.game, header.setup
    moves = _moves(lines, game, setup)
    warnings = find_doubts(text, header)
    position = game.opening(setup)
    known: dict[str, Move] = {}
    for line in moves:
        try:
            if line.text not in known:
                known[line.text] = _read_line(line, read)
            position = position.after(game.rules, known[line.text])
        except Unreadable as fault:
            raise RecordError(line.number, str(fault), Record(game, setup, position, warnings)) from None
        except Refused as refusal:
            why = game.words.refusal(refusal.reason, setup.names)
            raise RecordError(line.number, why, Record(game, setup, position, warnings)) from None
    return Record(game, setup, position, warnings, read_stand_ins(text.rows))


def _moves(lines: Iterator[Line], game: Game, setup: Setup) -> list[Line]:
    """A name may start with `#`, and its owner's move must not be skipped as a comment."""
    verbs = {form.verb for form in game.rules.FORMS}
    starts = tuple(f"{folded(name)} {verb} " for name in setup.players if name[0] == "#" for verb in verbs)
    moves = (line for line in lines if not line.is_comment or f"{folded(line.text)} ".startswith(starts))
    allowed = list(islice(moves, MOST_MOVES))
    if surplus := next(moves, None):
        raise _TooLong(surplus.number, _("A record has at most 20,000 moves."))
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


def _read_line(line: Line, read: Callable[[str], Move]) -> Move:
    if line.is_comment:
        raise Ambiguous(_("This is either a comment or a move. Use the seat’s number."))
    try:
        return read(line.text)
    except Unreadable:
        if key := key_of(line):
            raise Unreadable(_("“{key}:” belongs above the first move.").format(key=key)) from None
        raise
