"""Where a game from elsewhere goes in the history.

Games played here are ordered by a counter, since a clock can be wrong. One that arrives is put among them
by its date, going by the longest run of dates that agree with that order.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from math import inf

from companion.storage.contents import Contents
from companion.storage.rows import GameRow

_EPOCH = datetime(1970, 1, 1)


def moment(date: str | None) -> datetime | None:
    try:
        return datetime.fromisoformat(date or "")
    except ValueError:
        return None


def placed(arrivals: Sequence[GameRow], history: Sequence[GameRow]) -> list[GameRow]:
    """The rows to write. Both lists are oldest first, and each keeps its own order."""
    landmarks = _landmarks(history)
    gaps: dict[int, list[GameRow]] = defaultdict(list)
    indexes, times = [*landmarks, len(history)], list(landmarks.values())
    own = _landmarks(arrivals)
    time = next(iter(own.values()), inf)
    for index, row in enumerate(arrivals):
        time = own.get(index, time)
        gaps[indexes[bisect_right(times, time)]].append(row)
    merged: list[GameRow] = []
    for index, after in enumerate([*history, None]):
        low, between = merged[-1].place if merged else 0.0, gaps.get(index, [])
        step = (after.place - low) / (len(between) + 1) if after else 1.0
        merged += [row._replace(place=low + step * number) for number, row in enumerate(between, 1)]
        merged += [after] if after else []
    if any(earlier.place >= later.place for earlier, later in pairwise(merged)):  # a gap has been used up
        return [row._replace(place=float(number)) for number, row in enumerate(merged, 1)]
    new = {row.id for row in arrivals}
    return [row for row in merged if row.id in new]


def with_imports_placed(contents: Contents) -> list[GameRow]:
    """Format 1 made an imported game the latest. These rows move those that have not been played on."""
    history = contents.history()
    imports = {row.id: row for row in history if row.origin and not row.elapsed and moment(row.date)}
    by_date = sorted(imports.values(), key=lambda row: _seconds(row) or 0)
    return placed(by_date, [row for row in history if row.id not in imports]) if imports else []


def _seconds(row: GameRow) -> float | None:
    """A time with no offset is taken as this machine's."""
    if (when := moment(row.date)) is None:
        return None
    try:
        return when.timestamp()
    except (OverflowError, OSError, ValueError):  # a year that the system's clock cannot hold
        return (when.replace(tzinfo=None) - _EPOCH).total_seconds()


def _landmarks(rows: Sequence[GameRow]) -> dict[int, float]:
    """The longest run of rows whose dates never fall, as index and time. A tie goes to the later dates."""
    times = {index: time for index, row in enumerate(rows) if (time := _seconds(row)) is not None}
    starts: list[int] = []  # of the best run of each length, working back from the end
    following: dict[int, int | None] = {}
    for index in reversed(times):
        length = bisect_right(starts, -times[index], key=lambda start: -times[start])
        following[index] = starts[length - 1] if length else None
        starts[length : length + 1] = [index]
    run, link = {}, starts[-1] if starts else None
    while link is not None:
        run[link], link = times[link], following[link]
    return run
