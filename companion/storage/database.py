"""Where a store's rows are kept. Memory has them all, so neither damage nor a full disk stops play."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from companion.core import Failure
from companion.core.game import Games
from companion.core.language import N_, _
from companion.storage import files, recovery, sqlite
from companion.storage.automatic_backup import COMMITS_BETWEEN_BACKUPS, AutomaticBackup
from companion.storage.files import Stamp
from companion.storage.reading import read_from, read_head
from companion.storage.recovery import Notice, notice
from companion.storage.replaying import with_scores
from companion.storage.rows import Contents, GameRow, Row, StoreState
from companion.storage.sqlite import FAULTS, cause

READ_AT_START = 1_000_000
"""Bytes. Of a larger database, the past games are read and checked once play has begun."""

_WRITTEN_AGAIN = notice(N_("The saved data was removed while the table was open, and is written again."))
_TABLE_IS_AHEAD = notice(N_("The open table cannot save, so its latest moves may be missing here."))


class Database:
    """A store's rows, in memory alone. `ReadOnlyCopy` and `OnDisk` tie them to a folder.

    `head` is `contents`, except that it may lack the past games, and so never waits for them.
    """

    folder: Path | None = None
    unsaved = False

    def __init__(self, contents: Contents | None = None) -> None:
        self.head = contents or Contents()
        self.notices: list[Notice] = []

    @property
    def contents(self) -> Contents:
        return self.head

    def game(self, game_id: str | None) -> GameRow | None:
        return self.head.game(game_id)

    def commit(self, rows: Iterable[Row]) -> None:
        self.head.change(rows)

    def commit_or_fail(self, rows: Iterable[Row]) -> None:
        """Commits now, or raises `Failure` with nothing changed. A command cannot wait for the disk."""
        self.commit(rows)

    def checkpoint(self) -> None:
        """Moves the commits from SQLite's log to its main file, where there are files."""

    def back_up(self) -> None:
        """Has the automatic backup brought up to date, where there is one."""

    def catch_up(self) -> bool:
        return True

    def close(self) -> None:
        """Leaves everything on the disk, where there is one."""


class ReadOnlyCopy(Database):
    """A folder's data at one moment. It changes no file, and even its mending stays in memory."""

    def __init__(self, folder: Path, games: Games) -> None:
        may_be_behind = files.table_is_ahead(folder)
        try:
            found = recovery.read_folder(folder, games)
        except FAULTS as fault:
            sentence = _("The data in {folder} cannot be read: {cause}")
            raise Failure(sentence.format(folder=folder, cause=cause(fault))) from fault
        super().__init__(found.contents)
        self.folder, self.is_damaged = folder, found.is_damaged
        self.notices = [*found.notices, *[_TABLE_IS_AHEAD] * may_be_behind]


class OnDisk(Database):
    """A folder's data, kept up to date. While the disk refuses, the rows that it missed wait for `catch_up`.

    The folder is read again whenever its files are not as this left them, which includes the start.
    """

    folder: Path

    def __init__(self, folder: Path, games: Games) -> None:
        super().__init__()
        self.folder = folder
        self.automatic_backup = AutomaticBackup(folder)
        self._path = folder / files.DATABASE
        self._games = games
        self._open_lock = files.Lock(folder / files.OPEN_LOCK)
        self._unsaved_lock = files.Lock(folder / files.UNSAVED_LOCK)
        self._connection: sqlite3.Connection | None = None
        self._stamp: Stamp | None = None
        self._missed: dict[tuple[type, object], Row] = {}
        self._has_all = self._rest_is_unread = self._file_is_current = self._file_is_damaged = False
        self._commits_since_backup = 0
        self._refusal = ""
        try:
            self._save()
        except BaseException:
            self._open_lock.release()
            raise

    @property
    def contents(self) -> Contents:
        if self._rest_is_unread:
            self.catch_up()
        return self.head

    def game(self, game_id: str | None) -> GameRow | None:
        if game_id and self._rest_is_unread and game_id not in self.head.games:
            with suppress(*FAULTS):
                if not self._connected().execute("SELECT 1 FROM games WHERE id = ?", [game_id]).fetchall():
                    return None
            self.catch_up()
        return self.head.game(game_id)

    def commit(self, rows: Iterable[Row]) -> None:
        self._miss(self.head.change(rows))
        self._commits_since_backup += 1
        if not self.unsaved:
            self._try_to_save()

    def commit_or_fail(self, rows: Iterable[Row]) -> None:
        if not self.unsaved:
            before = self.contents.copy()
            self.commit(rows)
            if not self.unsaved:
                return
            self.head, self._missed = before, {}
        sentence = _("Nothing was added, because {folder} cannot be written to: {cause}")
        raise Failure(sentence.format(folder=self.folder, cause=self._refusal))

    def checkpoint(self) -> None:
        if not self.unsaved:
            self._try_to_save(checkpoint=True)
        if self._commits_since_backup >= COMMITS_BETWEEN_BACKUPS:
            self._read_rest()
            self.back_up()

    def back_up(self) -> None:
        if self._has_all and not self.unsaved:
            self._commits_since_backup = 0
            self.automatic_backup.request(self.head)

    def catch_up(self) -> bool:
        was_behind = self.unsaved or self._rest_is_unread
        self._read_rest()
        self._try_to_save(checkpoint=True)
        if was_behind or self._commits_since_backup >= COMMITS_BETWEEN_BACKUPS:
            self.back_up()
        return not self.unsaved

    def close(self) -> None:
        self.catch_up()
        self.back_up()
        self.automatic_backup.wait()
        self._disconnect()
        self._unsaved_lock.release()
        self._open_lock.release()

    def _try_to_save(self, checkpoint: bool = False) -> None:
        try:
            self._save(checkpoint)
        except Failure as refusal:  # another copy, or a newer version, took the folder while this lacked it
            self._refusal = str(refusal)

    def _save(self, checkpoint: bool = False) -> None:
        for _try in range(2):  # the second is for a file that turned out to be damaged or gone
            self.unsaved = True
            try:
                self._write(checkpoint)
            except FAULTS as fault:
                self._refusal = cause(fault)
                self._disconnect()
                if not sqlite.is_damage(fault) or self._file_is_damaged:
                    break
                self._stamp, self._file_is_damaged = None, True
            else:
                if self._stamp:
                    self.unsaved, self._missed = False, {}
                    self._unsaved_lock.release()
                    return
        with suppress(OSError):
            self._unsaved_lock.take()

    def _write(self, checkpoint: bool) -> None:
        refusal = self._lock()
        if self._stamp != Stamp.of(self._path):
            self._read(may_write=refusal is None)
        if refusal:
            raise refusal
        if not self._file_is_current:
            self._write_afresh()
        connection = self._connected()
        try:
            if self._missed:
                sqlite.write(connection, self._missed.values())
                self._note_commit()
            if checkpoint and files.size_of(files.beside(self._path, "-wal")):
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            self._restamp()

    def _restamp(self, files_kept: int = 2) -> None:
        """Notes this program's own change to the database and its log, unless one was removed meanwhile."""
        now, before = Stamp.of(self._path), self._stamp
        self._stamp = now if before and before.inodes[:files_kept] == now.inodes[:files_kept] else None

    def _lock(self) -> OSError | None:
        """Takes the folder, and makes it if need be. Returns why the disk refused. Raises `AlreadyOpen`."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            for name in (files.OPEN_LOCK, files.UNSAVED_LOCK):
                files.create(self.folder / name)
            if not self._open_lock.take():
                raise files.AlreadyOpen(self.folder)
        except OSError as refusal:
            return refusal
        return None

    def _read(self, may_write: bool) -> None:
        self._stamp = None
        self._disconnect()
        self.automatic_backup.wait()
        stamp = Stamp.of(self._path)
        if (
            may_write
            and stamp.sizes[0] > READ_AT_START
            and not self.head.state.identity
            and self._read_head()
        ):
            return
        found = recovery.read_folder(self.folder, self._games)
        exists = os.path.lexists(self._path)
        self._file_is_damaged = exists and (self._file_is_damaged or found.is_damaged)
        self._file_is_current = found.is_current and not self._file_is_damaged
        if self._has_all and (self._file_is_damaged or not exists):
            self.notices.append(recovery.ALL_RECOVERED if exists else _WRITTEN_AGAIN)
        else:
            self._adopt(found.contents)
            self.notices += found.notices
        self.notices += [recovery.KEPT_ASIDE] * self._file_is_damaged
        self._stamp, self._has_all = stamp, True

    def _read_head(self) -> bool:
        head = read_head(self._path)
        if head is None or not recovery.Expected.of(self.folder).is_met_by(head.state):
            return False
        self._stamp = Stamp.of(self._path)
        try:
            self._connected()
        except FAULTS:
            return False
        self.head, self._rest_is_unread, self._file_is_current = head, True, True
        return True

    def _read_rest(self) -> None:
        """Reads the past games through the open connection, which has them even if the file is gone."""
        if self._rest_is_unread:
            self._rest_is_unread = False
            with suppress(*FAULTS, Failure):
                rest = read_from(self._connected(), self._path)
                self.head.fill_in(rest.contents.games)
                self._has_all = rest.is_sound
            if not self._has_all:
                self._stamp = None

    def _adopt(self, found: Contents) -> None:
        """Makes what was found the contents, and adds to it what only memory has."""
        ours, state = self.head, found.state
        shift = 0.0 if ours.state.identity == state.identity else found.top
        later = [
            row._replace(place=row.place + shift) if isinstance(row, GameRow) else row
            for row in ours
            if not isinstance(row, StoreState) and self._is_later(row, found.version_of(row))
        ]
        if ours.state.last_played:
            state = state._replace(current=ours.state.current, last_played=ours.state.last_played)
        self.head, self._missed = found, {}
        if later or state != found.state or not state.identity:
            self._miss(found.change([*later, state]))

    def _is_later(self, row: Row, found: Row | None) -> bool:
        return found is None or found.revision < row.revision or (type(row), row[0]) in self._missed

    def _miss(self, rows: Iterable[Row]) -> None:
        self._missed.update({(type(row), row[0]): row for row in rows})

    def _write_afresh(self) -> None:
        if unscored := [row for row in self.head.history() if row.winners and not row.scores]:
            self.head.change(with_scores(row, self._games) for row in unscored)
        with files.replacing(self._path) as draft:
            sqlite.fill(draft, self.head, "WAL")
            if self._file_is_damaged:
                files.set_aside(self._path)
            elif self._path.exists():
                # The old file must be whole without its log until the moment it is replaced.
                self._connected()
                self._disconnect()
        self._stamp = Stamp.of(self._path)
        self._file_is_current, self._file_is_damaged, self._missed = True, False, {}
        self._commits_since_backup = COMMITS_BETWEEN_BACKUPS
        self._note_commit()

    def _note_commit(self) -> None:
        files.note_commit(self.folder, self.head.state.identity, self.head.state.revision)

    def _connected(self) -> sqlite3.Connection:
        if self._connection is None:
            try:
                self._connection = sqlite.open_to_write(
                    self._path,
                    "PRAGMA journal_mode = WAL",
                    "BEGIN IMMEDIATE",  # fails if the file is read-only, and writes nothing
                    "ROLLBACK",
                    "PRAGMA busy_timeout = 0",  # no move waits for a reader
                    "PRAGMA wal_checkpoint(TRUNCATE)",
                )
            finally:
                self._restamp(files_kept=1)
        return self._connection

    def _disconnect(self) -> None:
        self._read_rest()
        if self._connection:
            self._connection.close()
            self._connection = None
            with suppress(OSError):
                self._restamp(files_kept=1)
