"""Wins, streaks and head-to-head, from the finished games."""

from collections import Counter, defaultdict
from typing import NamedTuple

from companion.storage import rows
from companion.storage.history import games_in
from companion.storage.model import SavedPlayer
from companion.storage.players import Roster
from companion.storage.rows import GameRow
from companion.storage.store import Store


class Rivalry(NamedTuple):
    """The games shared with `name`. Those that both or neither won are in neither count."""

    name: str
    games: int
    wins: int
    losses: int


class Standing(NamedTuple):
    """One person's results. `streak` counts the wins since the last loss. The usual rival is first."""

    name: str
    player: SavedPlayer | None
    games: int
    wins: int
    streak: int
    best_streak: int
    rivalries: tuple[Rivalry, ...]


Results = frozenset[tuple[str, bool]]
"""One game: each person in it, and whether they won."""


def standings(store: Store, game: str | None = None, since: str | None = None) -> list[Standing]:
    """Returns everybody who finished one of `games_in`, the most wins first. Stand-ins are left out."""
    roster = Roster(store)
    results, names = _results([row for row in games_in(store, game, since) if row.winners], roster)
    runs: dict[str, list[int]] = defaultdict(lambda: [0])
    for result in results:
        for person, won in result:
            if won:
                runs[person][-1] += 1
            else:
                runs[person].append(0)
    rivalries = _rivalries(results, names)
    table = [
        Standing(
            names[person],
            roster.saved.get(person),
            games=sum(run) + len(run) - 1,
            wins=sum(run),
            streak=run[-1],
            best_streak=max(run),
            rivalries=rivalries.get(person, ()),
        )
        for person, run in runs.items()
    ]
    return sorted(table, key=lambda standing: (-standing.wins, standing.games, standing.name))


def _results(games: list[GameRow], roster: Roster) -> tuple[list[Results], dict[str, str]]:
    """Returns the results, oldest first, and what to call each person."""
    names: dict[str, str] = {}
    worked_out: dict[tuple[str, str], Results] = {}
    # Friends sit the same way again and again, so few of thousands of games differ.
    for row in reversed(games):
        if (row.winners, row.seats) not in worked_out:
            table: dict[str, bool] = {}
            winners = rows.to_progress(row).winners
            for number, (name, seat) in enumerate(rows.named_seats(row.seats), 1):
                if person := roster.people(row)[number - 1]:
                    names.setdefault(person, roster.name(name, seat.player))
                    table[person] = table.get(person) or number in winners
            worked_out[row.winners, row.seats] = frozenset(table.items())
    names.update({person: player.name for person, player in roster.saved.items()})
    return [worked_out[row.winners, row.seats] for row in games], names


def _rivalries(results: list[Results], names: dict[str, str]) -> dict[str, tuple[Rivalry, ...]]:
    shared: dict[str, Counter[str]] = defaultdict(Counter)
    beaten: Counter[tuple[str, str]] = Counter()
    for result, times in Counter(results).items():
        for person, won in result:
            for rival, rival_won in result:
                if rival != person:
                    shared[person][rival] += times
                    beaten[person, rival] += times * (won and not rival_won)
    return {
        person: tuple(
            Rivalry(names[rival], games, beaten[person, rival], beaten[rival, person])
            for rival, games in sorted(rivals.items(), key=lambda item: (-item[1], names[item[0]]))
        )
        for person, rivals in shared.items()
    }
