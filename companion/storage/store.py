"""The games and settings in a data folder."""

import json
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.core.game import Games
from companion.core.language import N_
from companion.core.rules import AnyPosition
from companion.storage import matching, rows
from companion.storage.database import Database, OnDisk, ReadOnlyCopy
from companion.storage.model import UNCHANGED, Changes, SavedGame
from companion.storage.private import PrivateValues
from companion.storage.recovery import notice
from companion.storage.replaying import DoesNotReplay, replay, with_scores
from companion.storage.rows import Contents, GameRow, PlayerRow, Row, SettingRow

_PHONES_LOST = notice(N_("The phones’ code and seats were lost, so each phone must scan the new code."))
_DOES_NOT_REPLAY = N_(
    "A saved game does not replay ({fault}). It is kept as it is, and will open again once it does."
)


class Store:
    """All saved data, for one thread at a time. A write is on disk when it returns, unless `unsaved`."""

    def __init__(self, database: Database, games: Games) -> None:
        self.database = database
        self.games = games
        self.clock = time.time
        self._notices: list[str] = []
        self._private = PrivateValues(database.folder if isinstance(database, OnDisk) else None)
        self._lent: dict[str, GameRow] = {}

    @classmethod
    def open(cls, folder: Path, games: Games) -> "Store":
        """Opens a folder, despite damage or a disk that refuses. Raises `AlreadyOpen` or `NewerData`."""
        store = cls(OnDisk(folder, games), games)
        private = store._private
        if private.was_garbled or (store.database.head.state.has_phones and not private.values):
            store.database.notices.append(_PHONES_LOST)
        private.catch_up()
        store.commit(Changes())  # notes what the private values now hold
        return store

    @classmethod
    def read_only_copy(cls, folder: Path, games: Games) -> "Store":
        """Opens a copy in memory, while another process may have the table open. It writes nothing."""
        return cls(ReadOnlyCopy(folder, games), games)

    @classmethod
    def in_memory(cls, games: Games) -> "Store":
        return cls(Database(), games)

    def snapshot(self) -> "Store":
        """Returns a copy in memory, without the private values, for slow work on another thread."""
        return Store(Database(self.contents.copy()), self.games)

    def close(self) -> None:
        self.database.close()
        self._private.catch_up()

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

    def commit(self, changes: Changes) -> None:
        """Saves all of `changes` in one transaction.

        A disk that refuses sets `unsaved`. If anything else raises, nothing has changed.
        """
        games, lent = self._changed_games(changes)
        before = self.database.head.state
        state = before._replace(has_phones=int(self._private.has_phones(changes.private)))
        if changes.current is not UNCHANGED:
            state = state._replace(current=changes.current, last_played=changes.current or state.last_played)
        for row in games.values():
            if row.place > self.database.head.top:
                state = state._replace(last_played=row.id)
                if row.id in self._lent and changes.current is UNCHANGED:
                    state = state._replace(current=row.id)
        if state.last_played in lent:
            state = state._replace(last_played=lent[state.last_played].origin)
        settings = (SettingRow(key, json.dumps(value)) for key, value in changes.settings.items())
        offered: list[Row] = [*games.values(), *settings, *(PlayerRow(*player) for player in changes.players)]
        changed = [row for row in offered if (self.database.head.version_of(row) or ())[:-2] != row[:-2]]
        if changed or state != before:
            self.database.commit([*changed, state])
            if state.current != before.current or not all(
                row.game and row.is_unfinished for row in games.values()
            ):
                self.database.back_up()
        self._lent = lent
        self._private.change(changes.private)

    def write(self, changed: Iterable[Row]) -> None:
        """Saves an edit of the players or the history, which no move waits for."""
        self.database.commit(changed)
        self.database.checkpoint()
        self.database.back_up()

    def checkpoint(self) -> None:
        """Moves the last commit from SQLite's log to its main file. Call it once the commit is shown."""
        self.database.checkpoint()
        if not self.unsaved:
            self._private.catch_up()

    def catch_up(self) -> bool:
        """Gets everything to disk, if the disk refused or the files are gone. Returns True once it is there.

        Call it every few seconds. The first call also reads and checks the past games of a large history.
        """
        return all([self.database.catch_up(), self._private.catch_up()])

    def lend_copy(self, original: GameRow) -> str:
        """Returns the id of a copy of a finished game, which is stored only while their moves differ."""
        copy = original._replace(id=rows.new_id(), origin=original.id, aliases="")
        self._lent = {copy.id: copy}
        return copy.id

    def load(self, game_id: str) -> SavedGame:
        """Reads a game, and never writes. Raises `KeyError` if it is missing or does not replay."""
        return self.load_with_end(game_id)[0]

    def load_with_end(self, game_id: str) -> tuple[SavedGame, AnyPosition]:
        """Returns `load` and the position after the last move, undone ones included, to save a replay."""
        row = self.row(game_id)
        if row is None or row.game not in self.games:
            raise KeyError(game_id)
        try:
            return replay(row, self.games)
        except DoesNotReplay as fault:
            self.database.notices.append(notice(_DOES_NOT_REPLAY, fault=str(fault)))
            raise

    def row(self, game_id: str | None) -> GameRow | None:
        return self._lent.get(game_id or "") or self.database.game(game_id)

    def current(self) -> str | None:
        """Returns the unfinished game to open at start."""
        row = self.database.game(self.database.head.state.current)
        return row.id if row and row.is_unfinished else None

    def last_played(self) -> str | None:
        """Returns the game last played, finished or not, or else the latest in the history."""
        played = self.contents.game(self.contents.state.last_played)
        return next((row.id for row in ([played] if played else self.contents.history()[-1:])), None)

    def settings(self) -> dict[str, Any]:
        settings = {}
        for row in self.database.head.settings.values():
            with suppress(ValueError):  # one that was garbled before it had a checksum has its default
                settings[row.key] = json.loads(row.value)
        return settings

    def private(self, key: str) -> str | None:
        """Returns a value that outlives a restart, but is in no backup and is never set by a restore."""
        return self._private.values.get(key)

    def _changed_games(self, changes: Changes) -> tuple[dict[str, GameRow], dict[str, GameRow]]:
        """Returns the games to write, and what is lent afterwards."""
        games, lent = {}, dict(self._lent)
        if changes.game:
            row = self._as_played(changes.game)
            original = self.database.game(row.origin) if row.winners else None
            if original and matching.copy_of(row, [original]):
                lent = {row.id: row}
                games = {row.id: GameRow(row.id)} if self.database.game(row.id) else {}
            else:
                lent.pop(row.id, None)
                games = {row.id: row}
        for game_id, abandoned in ((changes.abandoned, 1), (changes.current, 0)):
            if isinstance(game_id, str) and (found := games.get(game_id) or self.database.game(game_id)):
                games[game_id] = found._replace(abandoned=abandoned)
        if changes.deleted and not lent.pop(changes.deleted, None):
            self.database.game(changes.deleted)  # the checksum of what is replaced must be at hand
            games[changes.deleted] = GameRow(changes.deleted)
        return games, lent

    def _as_played(self, saved: SavedGame) -> GameRow:
        before = self.row(saved.id)
        row = rows.from_game(saved, before)
        if before and (before.moves, before.cursor) == (row.moves, row.cursor):
            return row._replace(scores=before.scores)
        ended = int(self.clock()) if before and row.winners else None
        return with_scores(row._replace(place=self.database.head.top + 1, ended=ended), self.games)
