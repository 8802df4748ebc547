"""Saved players, and who a seat of a past game belongs to."""

import json
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import NamedTuple

from companion.core.language import _
from companion.core.names import BadName, clean_name, name_key
from companion.core.setup import nameless
from companion.storage import rows
from companion.storage.model import HUMAN, Seat
from companion.storage.model import SavedPlayer as SavedPlayer
from companion.storage.rows import GameRow, PlayerRow
from companion.storage.store import Store

Owners = dict[tuple[str, int], str | None]
"""For a game's id and a seat, the saved player that the seat is tied to."""


class Merge(NamedTuple):
    """A renaming that joined two people's games. `seats` has the other's: game id, seat and owner then."""

    name_before: str
    other_name: str
    seats: list[tuple[str, int, str | None]]

    @property
    def games(self) -> int:
        return len({game_id for game_id, _seat, _owner in self.seats})


class WouldMerge(Exception):
    """The new name has games of its own, so the player has to be asked."""

    def __init__(self, merge: Merge) -> None:
        super().__init__(merge)
        self.merge = merge


class Roster:
    """The saved players at one moment, by which seats are matched to people.

    A person is known by the `name_key` of their present name.
    """

    def __init__(self, store: Store) -> None:
        self.ever = {row.id: _player(row) for row in store.head.players.values()}
        self.saved = {name_key(player.name): player for player in saved_players(store)}
        self._people = _people_by_seats(tuple(self.ever.values()))

    def name(self, name_then: str, player_id: str | None) -> str:
        """Returns what whoever sat there is called now."""
        return self.ever[player_id].name if player_id in self.ever else name_then

    def person(self, number: int, name: str, seat: Seat) -> str:
        """Gives the key of the person in a seat. It is empty for a stand-in or a player with no name."""
        if seat.player in self.ever:
            return name_key(self.ever[seat.player].name)
        return name_key(name) if seat.controller == HUMAN and name != nameless(number) else ""

    def people(self, row: GameRow) -> list[str]:
        """Returns the `person` in each seat."""
        if row.seats not in self._people:
            seats = enumerate(rows.named_seats(row.seats), 1)
            self._people[row.seats] = [self.person(number, *named) for number, named in seats]
        return self._people[row.seats]


@lru_cache(maxsize=1)
def _people_by_seats(_players: tuple[SavedPlayer, ...]) -> dict[str, list[str]]:
    """Returns a memo of `Roster.people`, which lasts until a saved player changes."""
    return {}


def saved_players(store: Store) -> list[SavedPlayer]:
    """Lists the saved players, by name."""
    saved = (_player(row) for row in store.head.players.values() if not row.removed)
    return sorted(saved, key=lambda player: (name_key(player.name), player.id))


def add_player(store: Store, name: str, colour: int, shape: int) -> SavedPlayer:
    """Past games under that name become theirs. Raises `BadName`, also for a name that is taken."""
    player = SavedPlayer(rows.new_id(), _free_name(Roster(store), name), colour, shape)
    store.write([PlayerRow(*player)])
    return player


def change_player(store: Store, player: SavedPlayer, *, may_merge: bool = False) -> SavedPlayer:
    """A new name keeps the history of the old one, and the name from before a merge undoes that merge.

    Raises `BadName`, and `WouldMerge` unless `may_merge`.
    """
    roster, row = Roster(store), store.contents.players[player.id]
    player, merges = player._replace(name=clean_name(player.name)), _merges(row)
    owners: Owners = {}
    if (key := name_key(player.name)) != name_key(row.name):
        _free_name(roster, player.name)
        others = {other.id for other in saved_players(store)} - {player.id}
        held = _seats_of(store, roster, name_key(row.name))
        owners = {(game_id, seat): player.id for game_id, seat, owner in held if owner not in others}
        while key in (name_key(merge.name_before) for merge in merges):
            owners.update({(game_id, seat): owner for game_id, seat, owner in merges.pop().seats})
        merge = Merge(row.name, player.name, _seats_of(store, roster, key))
        if merge.seats and not may_merge:
            raise WouldMerge(merge)
        merges += [merge] if merge.seats else []
    changed = PlayerRow(*player, removed=row.removed, merges=json.dumps(merges))
    store.write([*_tied(store, owners), changed])
    return player


def last_merge(store: Store, player_id: str) -> Merge | None:
    """Giving the player its `name_before` undoes it."""
    return next(reversed(_merges(store.contents.players[player_id])), None)


def remove_player(store: Store, player_id: str) -> None:
    """Their games stay in the history, under their last name."""
    store.write([store.contents.players[player_id]._replace(removed=1)])


def without_merged_seats(store: Store, game_id: str, seats: Container[int]) -> Iterator[PlayerRow]:
    """Yields the players whose merges took in those seats, changed so that undoing one leaves them alone."""
    for row in store.contents.players.values():
        merges = [
            merge._replace(seats=[held for held in merge.seats if held[0] != game_id or held[1] not in seats])
            for merge in _merges(row)
        ]
        if merges != _merges(row):
            yield row._replace(merges=json.dumps(merges))


def _player(row: PlayerRow) -> SavedPlayer:
    return SavedPlayer(row.id, row.name, row.colour, row.shape)


def _merges(row: PlayerRow) -> list[Merge]:
    return [Merge(*merge) for merge in json.loads(row.merges)]


def _seats_of(store: Store, roster: Roster, person: str) -> list[tuple[str, int, str | None]]:
    return [
        (row.id, number, rows.named_seats(row.seats)[number - 1][1].player)
        for row in store.contents.history()
        for number, sitter in enumerate(roster.people(row), 1)
        if sitter == person
    ]


def _tied(store: Store, owners: Owners) -> Iterator[GameRow]:
    for row in filter(None, map(store.contents.game, {game_id for game_id, _seat in owners})):
        seats = rows.spell_seats(
            (name, seat._replace(player=owners.get((row.id, number), seat.player)))
            for number, (name, seat) in enumerate(rows.named_seats(row.seats), 1)
        )
        if seats != row.seats:
            yield row._replace(seats=seats)


def _free_name(roster: Roster, typed: str) -> str:
    name = clean_name(typed)
    if holder := roster.saved.get(name_key(name)):
        raise BadName(_("There is already a player called {name}.").format(name=holder.name))
    return name
