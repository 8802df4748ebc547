"""Saved players, and who a seat of a past game belongs to."""

from typing import NamedTuple

from companion.core.language import _
from companion.core.names import BadName, clean_name, folded
from companion.store import rows
from companion.store.model import HUMAN, LOOKS
from companion.store.schema import Statement
from companion.store.store import Store


class SavedPlayer(NamedTuple):
    id: str
    name: str
    colour: int
    shape: int


class Roster:
    """The saved players at one moment, by which seats are matched to people.

    A person is known by their present name, folded: no two saved players share one.
    """

    def __init__(self, store: Store) -> None:
        self.ever: dict[str, SavedPlayer] = {}
        self.saved: dict[str, SavedPlayer] = {}
        for row in store.database.query("SELECT id, name, colour, shape, removed FROM players"):
            match row:
                case (str(player_id), str(name), int(colour), int(shape), removed):
                    player = self.ever[player_id] = SavedPlayer(
                        player_id, name, colour % LOOKS, shape % LOOKS
                    )
                    if not removed:
                        self.saved[folded(name)] = player

    def name(self, name_then: str, player_id: str | None) -> str:
        """What whoever sat there is called now."""
        return self.ever[player_id].name if player_id in self.ever else name_then

    def person(self, name_key: str, player_id: str | None, controller: str) -> str:
        """Empty for a stand-in or a player with no name."""
        if player_id in self.ever:
            return folded(self.ever[player_id].name)
        return name_key if controller == HUMAN else ""

    def ids_of(self, person: str) -> list[str]:
        return [player.id for player in self.ever.values() if folded(player.name) == person]


def saved_players(store: Store) -> list[SavedPlayer]:
    """By name."""
    return [player for _key, player in sorted(Roster(store).saved.items())]


def add_player(store: Store, name: str, colour: int, shape: int) -> SavedPlayer:
    """Past games under that name become theirs. Raises `BadName`, also for a name that is taken."""
    player = SavedPlayer(rows.new_id(), _free_name(Roster(store), name), colour, shape)
    store.database.commit([storing(player)])
    store.database.back_up()
    return player


def change_player(store: Store, player: SavedPlayer) -> SavedPlayer:
    """A new name keeps the history of the old one. Raises `BadName`."""
    roster = Roster(store)
    player = player._replace(name=_free_name(roster, player.name, player.id))
    before = folded(roster.name(player.name, player.id))
    claims = [] if before == folded(player.name) else _claiming(roster, before, player.id)
    store.database.commit([*claims, storing(player)])
    store.database.back_up()
    return player


def remove_player(store: Store, player_id: str) -> None:
    """Their games stay in the history, under their last name."""
    store.database.commit([("UPDATE players SET removed = 1 WHERE id = ?", (player_id,))])
    store.database.back_up()


def storing(player: SavedPlayer, removed: bool = False) -> Statement:
    sql = "INSERT OR REPLACE INTO players (id, name, colour, shape, removed) VALUES (?, ?, ?, ?, ?)"
    return sql, (*player, removed)


def seats_of(roster: Roster, person: str) -> Statement:
    """A condition on `seats` that agrees with `Roster.person`."""
    ids = roster.ids_of(person)
    by_name = "name_key = ? AND controller = ? AND coalesce(player, '') NOT IN (SELECT id FROM players)"
    return f"({by_name} OR player IN ({', '.join('?' * len(ids))}))", (person, HUMAN, *ids)


def _claiming(roster: Roster, person: str, player_id: str) -> list[Statement]:
    """Ties to a player the seats that only their name has tied to them so far."""
    condition, values = seats_of(roster, person)
    loose = f"{condition} AND player IS NOT ?"
    games = f"SELECT game_id FROM seats WHERE {loose}"
    return [
        (f"UPDATE games SET revision = {rows.REVISION} WHERE id IN ({games})", (*values, player_id)),
        (f"UPDATE seats SET player = ? WHERE {loose}", (player_id, *values, player_id)),
    ]


def _free_name(roster: Roster, typed: str, own_id: str | None = None) -> str:
    name = clean_name(typed)
    holder = roster.saved.get(folded(name))
    if holder and holder.id != own_id:
        raise BadName(_("There is already a player called {name}.").format(name=holder.name))
    return name
