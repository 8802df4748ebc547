"""A game as rows: the statements that write it, and the reading back that trusts nothing."""

import json
import os
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from companion.core.house_rules import Value
from companion.core.move import Move
from companion.core.names import folded
from companion.core.setup import Setup, nameless
from companion.store.model import LOOKS, PlayedMove, Progress, SavedGame, Seat
from companion.store.schema import GAME_TABLES, Statement

REVISION = "(SELECT changes FROM state)"
NEXT_PLAYED = "(SELECT coalesce(max(played), 0) + 1 FROM games)"
UNFINISHED = "winners = '' AND abandoned = 0"
SEAT_COLUMNS = "seat, name, colour, shape, button, controller, player"

Row = tuple[Any, ...]


class Heading(NamedTuple):
    """A row of `games`, as found."""

    id: Any
    game: Any
    house_rules: Any
    first: Any
    date: Any
    cursor: Any
    elapsed: Any
    winners: Any
    abandoned: Any
    imported: Any
    played: Any
    revision: Any


HEADING_COLUMNS = ", ".join(Heading._fields)


class GameRows(NamedTuple):
    heading: Heading
    seats: list[Row]
    moves: list[Row]
    notes: list[Row]


class Garbled(ValueError):
    """Rows that do not make a game."""


def new_id() -> str:
    return os.urandom(8).hex()


def seat_key(name: str, seat: int) -> str:
    return "" if name == nameless(seat) else folded(name)


def fetch(connection: sqlite3.Connection, game_id: str) -> GameRows | None:
    heading = connection.execute(f"SELECT {HEADING_COLUMNS} FROM games WHERE id = ?", (game_id,)).fetchone()
    if heading is None:
        return None
    return GameRows(Heading(*heading), *(connection.execute(sql, (game_id,)).fetchall() for sql in PARTS))


PARTS = (
    f"SELECT {SEAT_COLUMNS} FROM seats WHERE game_id = ? ORDER BY seat",
    "SELECT number, move, by_stand_in FROM moves WHERE game_id = ? ORDER BY number",
    "SELECT key, value FROM notes WHERE game_id = ?",
)


def to_game(found: GameRows) -> SavedGame:
    """With the moves up to the first that is missing or not text. Raises `Garbled`."""
    setup, seats, progress = to_summary(found.heading, found.seats)
    entries = []
    for expected, (number, spelling, by_stand_in) in enumerate(found.moves, 1):
        if number != expected or not isinstance(spelling, str):
            break
        entries.append(PlayedMove(Move.from_spelling(spelling), bool(by_stand_in)))
    notes = {key: value for key, value in found.notes if isinstance(key, str) and isinstance(value, str)}
    return SavedGame(found.heading.id, setup, seats, tuple(entries), progress, notes)


def to_summary(heading: Heading, seat_rows: Sequence[Row]) -> tuple[Setup, tuple[Seat, ...], Progress]:
    """Raises `Garbled`."""
    match heading:
        case (
            str(),
            str(game),
            str(rules),
            int(first),
            str() | None as date,
            int(cursor),
            float(elapsed),
            *_,
        ):
            seats = tuple(_to_seat(row, number) for number, row in enumerate(seat_rows, 1))
            winners = to_winners(heading.winners)
            in_range = all(1 <= seat <= len(seats) for seat in (first, *winners))
            if in_range and cursor >= 0 and abs(elapsed) < 1e9:
                setup = Setup(game, tuple(row[1] for row in seat_rows), _to_house_rules(rules), first, date)
                return setup, seats, Progress(cursor, elapsed, winners)
    raise Garbled


def to_winners(text: object) -> tuple[int, ...]:
    return tuple(int(word) for word in str(text).split() if word.isdecimal())


def _to_seat(row: Row, expected: int) -> Seat:
    match row:
        case (seat, str(), int(colour), int(shape), int() | None as button, str(by), str() | None as player):
            if seat == expected:
                return Seat(colour % LOOKS, shape % LOOKS, button, by, player)
    raise Garbled


def _to_house_rules(text: str) -> dict[str, Value]:
    try:
        values = json.loads(text).items()
    except (ValueError, AttributeError):
        raise Garbled from None
    return {name: tuple(value) if isinstance(value, list) else value for name, value in values}


def spell_winners(winners: Iterable[int]) -> str:
    return " ".join(map(str, winners))


def put(
    saved: SavedGame, abandoned: bool = False, imported: str | None = None, played: int | None = None
) -> list[Statement]:
    """Writes a whole game over any of the same id. Without `played`, it becomes the most recent."""
    setup, progress = saved.setup, saved.progress
    heading = (saved.id, setup.game, json.dumps(dict(setup.house_rules)), setup.first, setup.date)
    standing = (
        progress.cursor,
        progress.elapsed,
        spell_winners(progress.winners),
        abandoned,
        imported,
        played,
    )
    return [
        *_erase(saved.id),
        ("DELETE FROM deleted_games WHERE id = ?", (saved.id,)),
        (
            f"INSERT INTO games ({HEADING_COLUMNS})"
            f" VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce(?, {NEXT_PLAYED}), {REVISION})",
            (*heading, *standing),
        ),
        *(
            (
                f"INSERT INTO seats (game_id, name_key, {SEAT_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (saved.id, seat_key(name, number), number, name, *seat),
            )
            for number, (name, seat) in enumerate(zip(setup.players, saved.seats, strict=True), 1)
        ),
        *append(saved.id, 0, saved.entries),
        *(note(saved.id, key, value) for key, value in saved.notes.items()),
    ]


def put_back(saved: SavedGame, heading: Heading) -> list[Statement]:
    """As `put`, in the place that `heading` had in the history."""
    played = heading.played if isinstance(heading.played, int) else None
    return put(saved, bool(heading.abandoned), heading.imported, played)


def append(game_id: str, keep: int, entries: Iterable[PlayedMove]) -> list[Statement]:
    insert = "INSERT INTO moves (game_id, number, move, by_stand_in) VALUES (?, ?, ?, ?)"
    return [
        ("DELETE FROM moves WHERE game_id = ? AND number > ?", (game_id, keep)),
        *(
            (insert, (game_id, number, str(entry.move), entry.by_stand_in))
            for number, entry in enumerate(entries, keep + 1)
        ),
    ]


def note(game_id: str, key: str, value: str | None) -> Statement:
    if value is None:
        return "DELETE FROM notes WHERE game_id = ? AND key = ?", (game_id, key)
    return "INSERT OR REPLACE INTO notes (game_id, key, value) VALUES (?, ?, ?)", (game_id, key, value)


def touch(game_id: str, *assignments: str, values: Sequence[Any] = ()) -> Statement:
    """Every change to a game includes this, which is how the automatic backup finds it."""
    changes = ", ".join((*assignments, f"revision = {REVISION}"))
    return f"UPDATE games SET {changes} WHERE id = ?", (*values, game_id)


def delete(game_id: str) -> list[Statement]:
    return [*_erase(game_id), ("INSERT OR IGNORE INTO deleted_games (id) VALUES (?)", (game_id,))]


def _erase(game_id: str) -> list[Statement]:
    return [(f"DELETE FROM {table} WHERE {column} = ?", (game_id,)) for table, column in GAME_TABLES.items()]
