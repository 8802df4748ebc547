"""Lists of stored games, the most recent first."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.core.position import AnyPosition
from companion.core.setup import Setup
from companion.storage import rows
from companion.storage.model import Progress, SavedGame, Seat
from companion.storage.players import Roster
from companion.storage.rows import GameRow
from companion.storage.store import Store

MOST_REPLAYED = 50
"""How many games at the head of a list are run through the rules, to mark those that fail."""


class Summary(NamedTuple):
    """`setup` has the date, and the players as they are called now. `progress` has length and result."""

    id: str
    setup: Setup
    seats: tuple[Seat, ...]
    progress: Progress
    abandoned: bool
    does_not_replay: bool = False


class GroupGame(NamedTuple):
    """`seats_then[0]` is the seat that today's seat 1 had in `saved`, and so on."""

    saved: SavedGame
    seats_then: tuple[int, ...]
    end: AnyPosition


def unfinished_games(store: Store, offset: int = 0, limit: int | None = None) -> list[Summary]:
    return _summaries(store, _listed(store, unfinished=True)[offset:][:limit])


def past_games(store: Store, offset: int = 0, limit: int | None = None) -> list[Summary]:
    """Those finished or abandoned."""
    return _summaries(store, _listed(store, unfinished=False)[offset:][:limit])


def count_unfinished_games(store: Store) -> int:
    return len(_listed(store, unfinished=True))


def count_past_games(store: Store) -> int:
    return len(_listed(store, unfinished=False))


def all_games(store: Store) -> list[Summary]:
    return _summaries(store, _listed(store))


def count_not_replaying(store: Store) -> int:
    """Among the games that `all_games` marks."""
    return sum(not store.replays(row) for row in _listed(store)[:MOST_REPLAYED])


def last_game_for(store: Store, players: range) -> Summary | None:
    """The last game of any kind that had such a number of players."""
    fitting = (row for row in _listed(store) if len(rows.named_seats(row.seats)) in players)
    return next((_summaries(store, [row])[0] for row in fitting), None)


def last_game_of_group(store: Store, setup: Setup, seats: Sequence[Seat]) -> GroupGame | None:
    """The last game of this kind that exactly these people finished, however they sat."""
    roster = Roster(store)
    named = enumerate(zip(setup.players, seats, strict=True), 1)
    group = [roster.person(number, name, seat) for number, (name, seat) in named]
    if "" in group or len(set(group)) < len(group):
        return None
    for row in _listed(store):
        if row.game == setup.game and row.winners and sorted(people := roster.people(row)) == sorted(group):
            with suppress(KeyError):
                saved, end = store.load_with_end(row.id)
                if saved.progress.winners:
                    return GroupGame(saved, tuple(people.index(person) + 1 for person in group), end)
            break
    return None


def _listed(store: Store, unfinished: bool | None = None) -> list[GameRow]:
    """A game that this installation lacks is left out."""
    on_offer, history = set(store.games), reversed(store.contents.history())
    return [row for row in history if row.game in on_offer and unfinished in (None, row.is_unfinished)]


def _summaries(store: Store, listed: list[GameRow]) -> list[Summary]:
    roster, summaries = Roster(store), []
    for index, row in enumerate(listed):
        named = rows.named_seats(row.seats)
        setup = rows.to_setup(row)._replace(
            players=tuple(roster.name(name, seat.player) for name, seat in named)
        )
        seats = tuple(seat for _name, seat in named)
        abandoned = bool(row.abandoned) and not row.winners
        fails = index < MOST_REPLAYED and not store.replays(row)
        summaries.append(Summary(row.id, setup, seats, rows.to_progress(row), abandoned, fails))
    return summaries
