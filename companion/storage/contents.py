"""All the rows of a store, in memory."""

from collections.abc import Iterable, Iterator
from copy import copy
from operator import attrgetter

from companion.storage.rows import GameRow, PlayerRow, Row, StoredSetting, StoreState, new_id, sealed


class Contents:
    """`total` is what `state.total` should be, and `top` is the highest place that a game has had."""

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self.state = StoreState()
        self.games: dict[str, GameRow] = {}
        self.players: dict[str, PlayerRow] = {}
        self.settings: dict[str, StoredSetting] = {}
        self.total = 0
        self.top = 0.0
        for row in rows:
            self._put(row)

    def __iter__(self) -> Iterator[Row]:
        yield from self.games.values()
        yield from self.players.values()
        yield from self.settings.values()
        if self.state.identity:
            yield self.state

    def copy(self) -> "Contents":
        twin = copy(self)
        twin.games, twin.players, twin.settings = dict(self.games), dict(self.players), dict(self.settings)
        return twin

    def game(self, game_id: str | None) -> GameRow | None:
        """Returns the game, or None if there is none or it was deleted."""
        row = self.games.get(game_id or "")
        return row if row and row.game else None

    def history(self) -> list[GameRow]:
        """The games that are not deleted, oldest first."""
        return sorted((row for row in self.games.values() if row.game), key=attrgetter("place"))

    def change(self, rows: Iterable[Row] = ()) -> list[Row]:
        """Takes the rows in as one commit. Gives them back as they are to be written, with the new state."""
        revision = self.state.revision + 1
        changed = [sealed(row, revision) for row in rows]
        for row in changed:
            self._put(row)
        state = self.state._replace(identity=self.state.identity or new_id(), total=self.total)
        self.state = sealed(state, revision)
        return [*(row for row in changed if not isinstance(row, StoreState)), self.state]

    def _put(self, row: Row) -> None:
        before: Row | None
        if isinstance(row, GameRow):
            before, self.games[row.id] = self.games.get(row.id), row
            if row.place > self.top:
                self.top = row.place
        elif isinstance(row, PlayerRow):
            before, self.players[row.id] = self.players.get(row.id), row
        elif isinstance(row, StoredSetting):
            before, self.settings[row.key] = self.settings.get(row.key), row
        else:
            self.state = row
            return
        self.total ^= row.checksum ^ (before.checksum if before else 0)
