"""The games and settings in a data folder."""

import json
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.core import Failure
from companion.core.game import Games
from companion.core.language import N_, _
from companion.core.rules import AnyPosition
from companion.storage import files, matching, recovery, rows
from companion.storage.model import UNCHANGED, Changes, SavedGame, with_notes
from companion.storage.recovery import Notice, notice
from companion.storage.rows import (
    Contents,
    DoesNotReplay,
    GameRow,
    PlayerRow,
    Row,
    SettingRow,
    replay,
    with_scores,
)
from companion.storage.sqlite import FAULTS, cause

_PHONES = ("phones code", "phones keys")
_TABLE_IS_AHEAD = notice(N_("The open table cannot save, so its latest moves may be missing here."))
_DOES_NOT_REPLAY = N_(
    "A saved game does not replay ({fault}). It is kept as it is, and will open again once it does."
)


class Store:
    """All saved data, in memory, for one thread at a time. A `FolderStore` keeps it on the disk as well.

    `head` is `contents`, except that it may lack the past games, and so never waits for them.
    """

    folder: Path | None = None

    def __init__(self, games: Games, contents: Contents | None = None) -> None:
        self.games = games
        self.head = contents or Contents()
        self.clock = time.time
        self.is_damaged = False
        self._unworded: list[Notice] = []
        self._notices: list[str] = []
        self._private: dict[str, str] = {}
        self._lent: dict[str, GameRow] = {}

    @staticmethod
    def read_only_copy(folder: Path, games: Games) -> "Store":
        """Returns a folder's data at one moment, beside any open table. Even its mending stays in memory."""
        may_be_behind = files.table_is_ahead(folder)
        try:
            found = recovery.read_folder(folder, games)
        except FAULTS as fault:
            sentence = _("The data in {folder} cannot be read: {cause}")
            raise Failure(sentence.format(folder=folder, cause=cause(fault))) from fault
        store = Store(games, found.contents)
        store.folder, store.is_damaged = folder, found.is_damaged
        store._unworded = [*found.notices, *[_TABLE_IS_AHEAD] * may_be_behind]
        return store

    def snapshot(self) -> "Store":
        """Returns a copy in memory, without the private values, for slow work on another thread."""
        return Store(self.games, self.contents.copy())

    @property
    def contents(self) -> Contents:
        return self.head

    @property
    def notices(self) -> list[str]:
        """What has gone wrong, worded when first asked for. Any call may add to it; clear it at will."""
        self._notices += dict.fromkeys(notice() for notice in self._unworded)
        self._unworded.clear()
        return self._notices

    @property
    def unsaved(self) -> bool:
        return False

    def commit(self, changes: Changes) -> None:
        """Saves all of `changes` in one transaction.

        A disk that refuses sets `unsaved`. If anything else raises, nothing has changed.
        """
        games, lent = self._changed_games(changes)
        before = self.head.state
        private = with_notes(self._private, changes.private)
        state = before._replace(has_phones=int(any(private.get(key, "{}") != "{}" for key in _PHONES)))
        if changes.current is not UNCHANGED:
            state = state._replace(current=changes.current, last_played=changes.current or state.last_played)
        for row in games.values():
            if row.place > self.head.top:
                state = state._replace(last_played=row.id)
                if row.id in self._lent and changes.current is UNCHANGED:
                    state = state._replace(current=row.id)
        if state.last_played in lent:
            state = state._replace(last_played=lent[state.last_played].origin)
        settings = (SettingRow(key, json.dumps(value)) for key, value in changes.settings.items())
        offered: list[Row] = [*games.values(), *settings, *(PlayerRow(*player) for player in changes.players)]
        changed = [row for row in offered if (self.head.version_of(row) or ())[:-2] != row[:-2]]
        if changed or state != before:
            goes_on = all(row.game and row.is_unfinished for row in games.values())
            self._commit_rows([*changed, state], back_up=state.current != before.current or not goes_on)
        self._lent = lent
        self._set_private(private)

    def write(self, changed: Iterable[Row]) -> None:
        """Saves an edit of the players or the history, which no move waits for."""
        self._commit_rows(changed, back_up=True)
        self.checkpoint()

    def write_or_fail(self, changed: Iterable[Row]) -> None:
        """Saves now, or raises `Failure` with nothing changed. A command cannot wait for the disk."""
        self._commit_rows(changed)

    def checkpoint(self) -> None:
        """Moves the last commit from SQLite's log to its main file. Call it once the commit is shown."""

    def catch_up(self) -> bool:
        """Gets everything to disk, if the disk refused or the files are gone. Returns True once it is there.

        Call it every few seconds. The first call also reads and checks the past games of a large history.
        """
        return True

    def close(self) -> None:
        """Leaves everything on the disk, where there is one."""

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
            self._unworded.append(notice(_DOES_NOT_REPLAY, fault=str(fault)))
            raise

    def row(self, game_id: str | None) -> GameRow | None:
        return self._lent.get(game_id or "") or self._stored_game(game_id)

    def current(self) -> str | None:
        """Returns the unfinished game to open at start."""
        row = self._stored_game(self.head.state.current)
        return row.id if row and row.is_unfinished else None

    def last_played(self) -> str | None:
        """Returns the game last played, finished or not, or else the latest in the history."""
        played = self.contents.game(self.contents.state.last_played)
        return next((row.id for row in ([played] if played else self.contents.history()[-1:])), None)

    def settings(self) -> dict[str, Any]:
        settings = {}
        for row in self.head.settings.values():
            with suppress(ValueError):  # one that was garbled before it had a checksum has its default
                settings[row.key] = json.loads(row.value)
        return settings

    def private(self, key: str) -> str | None:
        """Returns a value that outlives a restart, but is in no backup and is never set by a restore."""
        return self._private.get(key)

    def _set_private(self, values: dict[str, str]) -> None:
        self._private = values

    def _commit_rows(self, changed: Iterable[Row], back_up: bool = False) -> None:
        self.head.change(changed)

    def _stored_game(self, game_id: str | None) -> GameRow | None:
        return self.head.game(game_id)

    def _changed_games(self, changes: Changes) -> tuple[dict[str, GameRow], dict[str, GameRow]]:
        """Returns the games to write, and what is lent afterwards."""
        games, lent = {}, dict(self._lent)
        if changes.game:
            row = self._as_played(changes.game)
            original = self._stored_game(row.origin) if row.winners else None
            if original and matching.copy_of(row, [original]):
                lent = {row.id: row}
                games = {row.id: GameRow(row.id)} if self._stored_game(row.id) else {}
            else:
                lent.pop(row.id, None)
                games = {row.id: row}
        for game_id, abandoned in ((changes.abandoned, 1), (changes.current, 0)):
            if isinstance(game_id, str) and (found := games.get(game_id) or self._stored_game(game_id)):
                games[game_id] = found._replace(abandoned=abandoned)
        if changes.deleted and not lent.pop(changes.deleted, None):
            self._stored_game(changes.deleted)  # the checksum of what is replaced must be at hand
            games[changes.deleted] = GameRow(changes.deleted)
        return games, lent

    def _as_played(self, saved: SavedGame) -> GameRow:
        before = self.row(saved.id)
        row = rows.from_game(saved, before)
        if before and (before.moves, before.cursor) == (row.moves, row.cursor):
            return row._replace(scores=before.scores)
        ended = int(self.clock()) if before and row.winners else None
        return with_scores(row._replace(place=self.head.top + 1, ended=ended), self.games)
