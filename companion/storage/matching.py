"""Whether a game that arrives, from a record or a backup, is one that is already here."""

import json
from collections.abc import Iterable
from functools import lru_cache

from companion.core.names import name_key
from companion.storage.order import moment
from companion.storage.rows import GameRow, named_seats


def in_force(row: GameRow) -> list[str]:
    """The moves that are not undone."""
    return row.spellings[: row.cursor]


def opening(row: GameRow) -> tuple[object, ...]:
    """What two copies of one game have in common, however their names and rules were spelled."""
    return row.game, row.first, *_comparable(row.house_rules, row.seats)


@lru_cache(maxsize=64)
def _comparable(house_rules: str, seats: str) -> tuple[str, ...]:
    names = (name_key(name) for name, _seat in named_seats(seats))
    return json.dumps(json.loads(house_rules), sort_keys=True), *names


def copy_of(arrival: GameRow, alike: Iterable[GameRow]) -> GameRow | None:
    """Among games with its opening, the one with the same moves, unless the dates tell them apart."""
    moves = in_force(arrival)
    equal = (row for row in alike if row.cursor == arrival.cursor and in_force(row) == moves)
    return next((row for row in equal if are_linked(row, arrival) or _dates_agree(row, arrival)), None)


def other_stage_of(arrival: GameRow, alike: Iterable[GameRow]) -> GameRow | None:
    """Among games with its opening, the same one at an earlier or later point. The furthest is given."""
    moves = in_force(arrival)
    kin = (row for row in alike if are_linked(row, arrival) or _began_together(row, arrival))
    on_the_way = (row for row in kin if in_force(row)[: arrival.cursor] == moves[: row.cursor])
    return max(on_the_way, key=lambda row: row.cursor, default=None)


def continued(row: GameRow, further: GameRow) -> GameRow:
    """Adds the further copy's moves. What only this copy knows stays, undone moves too if they follow."""
    shared = row.spellings[: further.cursor] == in_force(further) and len(row.lines) >= len(further.lines)
    lines = row.lines if shared else row.lines[: row.cursor] + further.lines[row.cursor :]
    return row._replace(
        moves="\n".join(lines),
        notes=json.dumps(json.loads(row.notes) | json.loads(further.notes)),
        cursor=further.cursor,
        elapsed=max(row.elapsed, further.elapsed),
        winners=further.winners,
        abandoned=further.abandoned,
    )


def are_linked(one: GameRow, other: GameRow) -> bool:
    """Says whether two games share an id or a source record, or one has parted from the other."""
    return bool({one.id, one.origin} & {other.id, other.origin} - {None})


def _began_together(one: GameRow, other: GameRow) -> bool:
    return _has_time(one) and _has_time(other) and _dates_agree(one, other)


def _dates_agree(one: GameRow, other: GameRow) -> bool:
    """Compares as far as both go: a day agrees with any time in it, and no date with every date."""
    first, second = moment(one.date), moment(other.date)
    if first is None or second is None:
        return True
    if not (_has_time(one) and _has_time(other)):
        return first.date() == second.date()
    if first.tzinfo and second.tzinfo:
        return first == second
    return first.replace(tzinfo=None) == second.replace(tzinfo=None)


def _has_time(row: GameRow) -> bool:
    return moment(row.date) is not None and len(row.date or "") > len("2025-12-31")
