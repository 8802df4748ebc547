"""Lists of stored games, most recently played first. No move is read for them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from companion.core.position import AnyPosition
from companion.core.setup import Setup
from companion.store import rows
from companion.store.model import Progress, SavedGame, Seat
from companion.store.players import Roster, seats_of
from companion.store.store import Store

_PAST = f"NOT ({rows.UNFINISHED})"


class Summary(NamedTuple):
    """`setup` has the date, and the players as they are called now. `progress` has length and result."""

    id: str
    setup: Setup
    seats: tuple[Seat, ...]
    progress: Progress
    abandoned: bool


class GroupGame(NamedTuple):
    """`seats_then[0]` is the seat that today's seat 1 had in `saved`, and so on."""

    saved: SavedGame
    seats_then: tuple[int, ...]
    end: AnyPosition


def unfinished_games(store: Store, offset: int = 0, limit: int | None = None) -> list[Summary]:
    return _summaries(store, rows.UNFINISHED, offset, limit)


def past_games(store: Store, offset: int = 0, limit: int | None = None) -> list[Summary]:
    """Those finished or abandoned."""
    return _summaries(store, _PAST, offset, limit)


def count_unfinished_games(store: Store) -> int:
    return _count(store, rows.UNFINISHED)


def count_past_games(store: Store) -> int:
    return _count(store, _PAST)


def _count(store: Store, which: str) -> int:
    condition, values = _on_offer(store, which)
    count: int = store.database.query(f"SELECT count(*) FROM games WHERE {condition}", values)[0][0]
    return count


def all_games(store: Store) -> list[Summary]:
    return _summaries(store, "1", 0, None)


def last_game_of_group(store: Store, setup: Setup, seats: Sequence[Seat]) -> GroupGame | None:
    """The last game of this kind that exactly these people finished, however they sat."""
    roster = Roster(store)
    group = _people(roster, setup, seats)
    if "" in group or len(set(group)) < len(group):
        return None
    seated = [seats_of(roster, person) for person in group]
    everybody = "".join(
        f" AND EXISTS (SELECT 1 FROM seats WHERE game_id = id AND {sql})" for sql, _ in seated
    )
    latest = store.database.query(
        f"SELECT id FROM games WHERE game = ? AND winners != ''{everybody}"
        " AND (SELECT count(*) FROM seats WHERE game_id = id) = ? ORDER BY played DESC LIMIT 1",
        (setup.game, *(value for _, values in seated for value in values), len(group)),
    )
    with suppress(IndexError, KeyError, ValueError):  # there is none, or damage has made it another game
        saved, end = store.load_with_end(latest[0][0])
        people = _people(roster, saved.setup, saved.seats)
        if saved.progress.winners:
            return GroupGame(saved, tuple(people.index(person) + 1 for person in group), end)
    return None


def _people(roster: Roster, setup: Setup, seats: Sequence[Seat]) -> list[str]:
    return [
        roster.person(rows.seat_key(name, number), seat.player, seat.controller)
        for number, (name, seat) in enumerate(zip(setup.players, seats, strict=True), 1)
    ]


def _on_offer(store: Store, condition: str) -> tuple[str, tuple[Any, ...]]:
    return f"{condition} AND game IN ({', '.join('?' * len(store.games))})", tuple(store.games)


def _summaries(store: Store, which: str, offset: int, limit: int | None) -> list[Summary]:
    condition, values = _on_offer(store, which)
    page = f"SELECT id FROM games WHERE {condition} ORDER BY played DESC LIMIT ? OFFSET ?"
    values = (*values, -1 if limit is None else limit, offset)
    seats: dict[str, list[rows.Row]] = {}
    for row in store.database.query(
        f"SELECT game_id, {rows.SEAT_COLUMNS} FROM seats WHERE game_id IN ({page}) ORDER BY game_id, seat",
        values,
    ):
        seats.setdefault(row[0], []).append(row[1:])
    headings = store.database.query(
        f"SELECT {rows.HEADING_COLUMNS} FROM games WHERE id IN ({page}) ORDER BY played DESC", values
    )
    roster = Roster(store)
    found = (_summary(store, roster, rows.Heading(*row), seats.get(row[0], [])) for row in headings)
    return [summary for summary in found if summary]


def _summary(
    store: Store, roster: Roster, heading: rows.Heading, seat_rows: list[rows.Row]
) -> Summary | None:
    try:
        setup, seats, progress = rows.to_summary(heading, seat_rows)
    except rows.Garbled:
        try:
            _id, setup, seats, _entries, progress, _notes = store.load(heading.id)
        except KeyError:
            return None
    names = tuple(roster.name(name, seat.player) for name, seat in zip(setup.players, seats, strict=True))
    abandoned = bool(heading.abandoned) and not progress.winners
    return Summary(heading.id, setup._replace(players=names), seats, progress, abandoned)
