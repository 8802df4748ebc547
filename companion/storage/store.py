"""The games and settings in a data folder."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.core.game import Games
from companion.core.language import _
from companion.core.position import AnyPosition
from companion.core.setup import Setup
from companion.storage import matching, rows
from companion.storage.contents import Contents
from companion.storage.database import Database, OnDisk, ReadOnlyCopy
from companion.storage.model import UNCHANGED, Changes, PlayedMove, Progress, SavedGame, Seat, with_notes
from companion.storage.private import PrivateValues
from companion.storage.replaying import replay
from companion.storage.rows import GameRow, PlayerRow, Row, StoredSetting, StoreState

_START = Progress()


class Store:
    """All saved data, for one thread at a time. A write is on disk when it returns, unless `unsaved`."""

    def __init__(self, database: Database, games: Games) -> None:
        self.database = database
        self.games = games
        self._notices: list[str] = []
        self._private = PrivateValues(database.folder if isinstance(database, OnDisk) else None)
        self._lent: dict[str, GameRow] = {}
        self._last_replayed: GameRow | None = None

    @classmethod
    def open(cls, folder: Path, games: Games) -> "Store":
        """Raises `AlreadyOpen` or `NewerData`. Damage and a disk that refuses are both survived."""
        return cls(OnDisk(folder, games), games)

    @classmethod
    def read_only_copy(cls, folder: Path, games: Games) -> "Store":
        """Opens a copy in memory, while another process may have the table open. It writes nothing."""
        return cls(ReadOnlyCopy(folder, games), games)

    @classmethod
    def in_memory(cls, games: Games) -> "Store":
        return cls(Database(), games)

    def close(self) -> None:
        self._private.catch_up()
        self.database.close()

    @property
    def contents(self) -> Contents:
        return self.database.contents

    @property
    def notices(self) -> list[str]:
        """What has gone wrong, worded when first asked for. Any call may add to it; clear it at will."""
        self._notices += dict.fromkeys(notice() for notice in self.database.notices)
        self.database.notices.clear()
        return self._notices

    @property
    def unsaved(self) -> bool:
        return self.database.unsaved or self._private.unsaved

    def catch_up(self) -> bool:
        """Try again to get everything to disk. True once it is there."""
        return all([self.database.catch_up(), self._private.catch_up()])

    def commit(self, changes: Changes) -> None:
        """Saves all of `changes` in one transaction. A disk that refuses sets `unsaved`, and never raises."""
        contents, games = self.contents, {}
        state = contents.state
        if changes.game:
            row, before = rows.from_game(changes.game), contents.game(changes.game.id)
            if before:
                row = row._replace(abandoned=before.abandoned, origin=before.origin, place=before.place)
            if before is None or (before.moves, before.cursor) != (row.moves, row.cursor):
                row, state = row._replace(place=contents.top + 1), state._replace(last_played=row.id)
            games[row.id] = row
        if changes.abandoned and (left := games.get(changes.abandoned) or contents.game(changes.abandoned)):
            games[left.id] = left._replace(abandoned=1)
        if changes.current is not UNCHANGED:
            state = state._replace(current=changes.current, last_played=changes.current or state.last_played)
            taken_up = games.get(changes.current or "") or contents.game(changes.current)
            if taken_up and taken_up.abandoned:
                games[taken_up.id] = taken_up._replace(abandoned=0)
        if changes.deleted:
            games[changes.deleted] = GameRow(changes.deleted)
        changed: list[Row] = [*games.values(), *(PlayerRow(*player) for player in changes.players)]
        changed += [StoredSetting(key, json.dumps(value)) for key, value in changes.settings.items()]
        if changed or state != contents.state:
            self.database.commit([*changed, state])
        for key, value in changes.private.items():
            self._private.set(key, value)
        if changes.current is not UNCHANGED or not all(
            row.game and row.is_unfinished for row in games.values()
        ):
            self.database.back_up()

    def create(
        self,
        setup: Setup,
        seats: Sequence[Seat],
        entries: Iterable[PlayedMove] = (),
        progress: Progress = _START,
    ) -> str:
        """The new game becomes the current one."""
        row = rows.from_game(SavedGame(rows.new_id(), setup, tuple(seats), tuple(entries), progress, {}))
        self.database.commit([row._replace(place=self.contents.top + 1), self._making_current(row.id)])
        self.database.back_up()
        return row.id

    def lend_copy(self, game_id: str) -> str:
        """The id of a copy of a finished game. It is stored only while its moves differ from the game's."""
        copy = self.contents.games[game_id]._replace(id=rows.new_id(), origin=game_id)
        self._lent = {copy.id: copy}
        return copy.id

    def load(self, game_id: str) -> SavedGame:
        """Reads a game, and never writes. Raises `KeyError` if it is missing or does not replay."""
        return self.load_with_end(game_id)[0]

    def load_with_end(self, game_id: str) -> tuple[SavedGame, AnyPosition]:
        """Gives `load` and the position after the last move, undone ones included, to save a replay."""
        row = self._row(game_id)
        if row is None or row.game not in self.games:
            raise KeyError(game_id)
        if (replayed := replay(row, self.games)) is None:
            self.database.notices.append(_does_not_replay)
            raise KeyError(game_id)
        self._last_replayed = row
        return replayed

    def replays(self, row: GameRow) -> bool:
        return row is self._last_replayed or replay(row, self.games) is not None

    def save(
        self,
        game_id: str,
        progress: Progress,
        keep: int | None = None,
        entries: Iterable[PlayedMove] = (),
        notes: Mapping[str, str | None] | None = None,
    ) -> None:
        """Saves a game. With `keep`, `entries` replace the moves after the first `keep`."""
        if (row := self._row(game_id)) is None:
            return
        if keep is not None:
            row = rows.with_moves(row, keep, entries)
        if notes:
            row = _noted(row, notes)
        row = rows.with_progress(row, progress)._replace(place=self.contents.top + 1)
        state = self.contents.state._replace(last_played=game_id)
        original = self.contents.game(row.origin)
        if original and row.winners and matching.copy_of(row, [original]):
            self._lent, row, state = {row.id: row}, GameRow(row.id), state._replace(last_played=original.id)
        elif self._lent.pop(game_id, None):
            state = self._making_current(game_id)
        self.database.commit([row, state])
        if progress.winners:
            self.database.back_up()

    def set_seats(self, game_id: str, seats: Sequence[Seat], names: Sequence[str] = ()) -> None:
        """Saves who sits where. With no `names`, the players keep theirs."""
        if row := self._row(game_id):
            names = names or [name for name, _seat in rows.named_seats(row.seats)]
            self._amend(row._replace(seats=rows.spell_seats(zip(names, seats, strict=True))))

    def set_note(self, game_id: str, key: str, value: str | None) -> None:
        """Saves a note with a game. None removes it."""
        if row := self._row(game_id):
            self._amend(_noted(row, {key: value}))

    def current(self) -> str | None:
        """The unfinished game to open at start."""
        row = self.contents.game(self.contents.state.current)
        return row.id if row and row.is_unfinished else None

    def last_played(self) -> str | None:
        """Finished or not. Where none has been played, the latest in the history."""
        played = self.contents.game(self.contents.state.last_played)
        return next((row.id for row in ([played] if played else self.contents.history()[-1:])), None)

    def make_current(self, game_id: str | None) -> None:
        """Puts a game on the table, even an abandoned one. None puts the current game aside."""
        if game_id is None:
            self.database.commit([self.contents.state._replace(current=None)])
        elif row := self.contents.game(game_id):
            taken_up = [row._replace(abandoned=0)] if row.abandoned else []
            self.database.commit([*taken_up, self._making_current(game_id)])
        self.database.back_up()

    def abandon(self, game_id: str) -> None:
        """It moves from the unfinished games to the history."""
        if row := self._row(game_id):
            self._amend(row._replace(abandoned=1))
            self.database.back_up()

    def delete(self, game_id: str) -> None:
        self._lent.pop(game_id, None)
        self.database.commit([GameRow(game_id)])
        self.database.back_up()

    def settings(self) -> dict[str, Any]:
        settings = {}
        for row in self.contents.settings.values():
            with suppress(ValueError):  # one that was garbled before it had a checksum has its default
                settings[row.key] = json.loads(row.value)
        return settings

    def set_setting(self, key: str, value: Any) -> None:
        """`value` is anything that JSON can hold."""
        row, before = StoredSetting(key, json.dumps(value)), self.contents.settings.get(key)
        if before is None or before.value != row.value:
            self.database.commit([row])

    def private(self, key: str) -> str | None:
        """A value that outlives a restart, but is in no backup and is never set by a restore."""
        return self._private.get(key)

    def set_private(self, key: str, value: str | None) -> None:
        """Saves a value that no backup holds. None removes it."""
        self._private.set(key, value)

    def _row(self, game_id: str) -> GameRow | None:
        return self._lent.get(game_id) or self.contents.game(game_id)

    def _amend(self, row: GameRow) -> None:
        if row.id in self._lent:
            self._lent[row.id] = row
        else:
            self.database.commit([row])

    def _making_current(self, game_id: str) -> StoreState:
        return self.contents.state._replace(current=game_id, last_played=game_id)


def _noted(row: GameRow, changes: Mapping[str, str | None]) -> GameRow:
    return row._replace(notes=json.dumps(with_notes(json.loads(row.notes), changes)))


def _does_not_replay() -> str:
    return _("A saved game does not replay. It is kept as it is, and will open again once it does.")
