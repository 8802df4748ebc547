"""Whether a game that arrives, from a record or a backup, is already here, and if not where it goes.

Games played here are ordered by a counter, since a clock can be wrong. One that arrives is put among them
by its date, going by the longest run of dates that agree with that order.
"""

import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import pairwise
from math import inf

from companion.core.game import Games
from companion.core.names import name_key
from companion.records.writing import write_record
from companion.storage.rows import GameRow, named_seats, to_game

_EPOCH = datetime(1970, 1, 1)


class Matcher:
    """An index of games, which finds an arrival's own at a cost that does not grow with their number."""

    def __init__(self, rows: Iterable[GameRow]) -> None:
        self._rows: dict[Hashable, dict[str, GameRow]] = defaultdict(dict)
        self._openings: dict[tuple[object, ...], str] = {}
        # Most are never asked for, so a game is indexed only once an arrival has its opening.
        self._waiting: dict[str, list[GameRow]] = defaultdict(list)
        for row in rows:
            self._waiting[self._opening(row)].append(row)
            for link in links(row):
                self._rows[link][row.id] = row

    def add(self, row: GameRow) -> None:
        for key in self._keys(row, arriving=False):
            self._rows[key][row.id] = row

    def remove(self, row: GameRow) -> None:
        for key in self._keys(row, arriving=False):
            self._rows[key].pop(row.id, None)

    def alike(self, arrival: GameRow) -> Iterator[GameRow]:
        """Yields the games that are linked to it, began with it, or have its moves on its day."""
        for key in self._keys(arrival, arriving=True):
            yield from self._rows.get(key, {}).values()

    def _keys(self, row: GameRow, arriving: bool) -> list[Hashable]:
        opening, when = self._opening(row), moment(row.date)
        for waiting in self._waiting.pop(opening, ()):
            self.add(waiting)
        play = hash((opening, row.spelled(row.cursor)))
        if when is None:
            return [*links(row), play] if arriving else [*links(row), play, (play, None)]
        began = [(opening, when), (opening, when.replace(tzinfo=None))] if has_time(row.date) else []
        return [*links(row), (play, when.date()), (play, None) if arriving else play, *began]

    def _opening(self, row: GameRow) -> str:
        """Returns what two copies of a game have in common, however their names and rules were spelled."""
        spelled = row.game, row.first, row.arrives, row.house_rules, row.seats
        if spelled not in self._openings:
            names = [name_key(name) for name, _seat in named_seats(row.seats)]
            self._openings[spelled] = repr((spelled[:3], sorted(json.loads(row.house_rules).items()), names))
        return self._openings[spelled]


def links(row: GameRow) -> list[str]:
    """Returns its id, and those of the record or game that it came from and of its earlier records."""
    return [row.id, *([row.origin] if row.origin else []), *row.aliases.split()]


def digest_of(row: GameRow, games: Games) -> str:
    """Returns a digest of a game's record, by which that record is known when it arrives."""
    from hashlib import sha256

    saved = to_game(row)
    setup = saved.setup._replace(house_rules=dict(sorted(saved.setup.house_rules.items())))
    moves = (played.move for played in saved.entries[: row.cursor])
    return sha256(write_record(games.get(row.game), setup, moves).encode()).hexdigest()[:32]


def are_linked(one: GameRow, other: GameRow) -> bool:
    return not set(links(one)).isdisjoint(links(other))


def copy_of(arrival: GameRow, alike: Iterable[GameRow]) -> GameRow | None:
    """Returns the game with the same moves in force, unless the dates tell them apart."""
    moves = arrival.spelled(arrival.cursor)
    equal = (row for row in alike if row.cursor == arrival.cursor and row.spelled(row.cursor) == moves)
    return next((row for row in equal if are_linked(row, arrival) or _dates_agree(row, arrival)), None)


def other_stage_of(arrival: GameRow, alike: Iterable[GameRow]) -> GameRow | None:
    """Returns the same game at an earlier or later point, the furthest if there are several."""
    kin = (row for row in alike if are_linked(row, arrival) or _began_together(row, arrival))
    on_the_way = (
        row for row in kin if row.spelled(both := min(row.cursor, arrival.cursor)) == arrival.spelled(both)
    )
    return max(on_the_way, key=lambda row: row.cursor, default=None)


def is_further(arrival: GameRow, row: GameRow) -> bool:
    """Says whether it has moves to add. Those undone here stay undone, unless it was played for longer."""
    was_undone = row.spelled().startswith(arrival.spelled(arrival.cursor))
    return arrival.cursor > row.cursor and (not was_undone or arrival.elapsed > row.elapsed)


def continued(row: GameRow, further: GameRow) -> GameRow:
    """Adds the further copy's moves. What only this copy knows stays, undone moves too if they follow."""
    follows = row.spelled().startswith(further.spelled(further.cursor))
    has_more = follows and len(row.lines) >= len(further.lines)
    lines = row.lines if has_more else row.lines[: row.cursor] + further.lines[row.cursor :]
    return row._replace(
        moves="\n".join(lines),
        notes=json.dumps(json.loads(row.notes) | json.loads(further.notes)),
        cursor=further.cursor,
        elapsed=max(row.elapsed, further.elapsed),
        winners=further.winners,
        scores=further.scores,
        ended=further.ended,
        abandoned=further.abandoned,
    )


def _began_together(one: GameRow, other: GameRow) -> bool:
    return has_time(one.date) and has_time(other.date) and _dates_agree(one, other)


def _dates_agree(one: GameRow, other: GameRow) -> bool:
    """Compares as far as both go: a day agrees with any time in it, and no date with every date."""
    first, second = moment(one.date), moment(other.date)
    if first is None or second is None:
        return True
    if not (has_time(one.date) and has_time(other.date)):
        return first.date() == second.date()
    if first.tzinfo and second.tzinfo:
        return first == second
    return first.replace(tzinfo=None) == second.replace(tzinfo=None)


def has_time(date: str | None) -> bool:
    return len(date or "") > len("2025-12-31") and moment(date) is not None


def moment(date: str | None) -> datetime | None:
    try:
        return datetime.fromisoformat(date) if date else None
    except ValueError:
        return None


def timestamp(date: str | None) -> float | None:
    """Returns a date's seconds since 1970. A time with no offset is taken as this machine's."""
    if (when := moment(date)) is None:
        return None
    try:
        return when.timestamp()
    except (OverflowError, OSError, ValueError):  # a year that the system's clock cannot hold
        return (when.replace(tzinfo=None) - _EPOCH).total_seconds()


def placed(arrivals: Sequence[GameRow], history: Sequence[GameRow], *, by_date: bool) -> list[GameRow]:
    """Returns the rows to write. Arrivals go `by_date`, the undated last, or else keep their own order."""
    if not arrivals:
        return []
    landmarks = _landmarks(history)
    indexes, times = [*landmarks, len(history)], list(landmarks.values())
    gaps: dict[int, list[GameRow]] = defaultdict(list)
    for time, row in _by_date(arrivals) if by_date else _in_own_order(arrivals):
        gaps[indexes[bisect_right(times, time)]].append(row)
    changed: list[GameRow] = []
    for index, between in sorted(gaps.items()):
        low = history[index - 1].place if index else 0.0
        high = history[index].place if index < len(history) else low + len(between) + 1
        places = [low + (high - low) * number / (len(between) + 1) for number in range(1, len(between) + 1)]
        if any(earlier >= later for earlier, later in pairwise([low, *places, high])):  # the gap is used up
            merged = (row for at in range(len(history) + 1) for row in (*gaps[at], *history[at : at + 1]))
            return [row._replace(place=float(number)) for number, row in enumerate(merged, 1)]
        changed += [row._replace(place=place) for row, place in zip(between, places, strict=True)]
    return changed


def _by_date(rows: Sequence[GameRow]) -> list[tuple[float, GameRow]]:
    timed = ((inf if (time := timestamp(row.date)) is None else time, row) for row in rows)
    return sorted(timed, key=lambda pair: pair[0])


def _in_own_order(rows: Sequence[GameRow]) -> Iterator[tuple[float, GameRow]]:
    own = _landmarks(rows)
    time = next(iter(own.values()), inf)
    for index, row in enumerate(rows):
        time = own.get(index, time)
        yield time, row


def _landmarks(rows: Sequence[GameRow]) -> dict[int, float]:
    """Returns the longest run of rows whose dates never fall, as index and time. A tie goes to the later."""
    times = {index: time for index, row in enumerate(rows) if (time := timestamp(row.date)) is not None}
    starts: list[int] = []  # of the best run of each length, working back from the end
    earliest: list[float] = []  # their times, negated
    following: dict[int, int | None] = {}
    for index in reversed(times):
        length = bisect_right(earliest, -times[index])
        following[index] = starts[length - 1] if length else None
        starts[length : length + 1], earliest[length : length + 1] = [index], [-times[index]]
    run, link = {}, starts[-1] if starts else None
    while link is not None:
        run[link], link = times[link], following[link]
    return run
