"""Where a store's rows are kept. Memory has them all, so neither damage nor a full disk stops play."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from companion.core.failure import Failure
from companion.core.game import Games
from companion.core.language import _
from companion.storage import files, schema
from companion.storage.contents import Contents
from companion.storage.failures import FAULTS, cause, is_damage
from companion.storage.lock import Lock
from companion.storage.recovery import notices
from companion.storage.recovery.automatic_backup import COMMITS_BETWEEN_BACKUPS, AutomaticBackup
from companion.storage.recovery.salvage import read_folder
from companion.storage.rows import Row


class Database:
    """The rows, in memory alone. `ReadOnlyCopy` and `OnDisk` tie them to a folder."""

    folder: Path | None = None
    unsaved = False
    file: bytearray | None = None
    """The contents as a checked database file, where that is at hand."""

    def __init__(self) -> None:
        self.contents = Contents()
        self.notices: list[notices.Notice] = []

    def commit(self, rows: Iterable[Row]) -> None:
        self.contents.change(rows)
        self.file = None

    def commit_or_fail(self, rows: Iterable[Row]) -> None:
        """Commits now, or raises `Failure` with nothing changed. A command cannot wait for the disk."""
        self.commit(rows)

    def back_up(self) -> None:
        """Where there is an automatic backup, have it brought up to date."""

    def catch_up(self) -> bool:
        return True

    def close(self) -> None:
        """Where there is a disk, leave everything on it."""


class ReadOnlyCopy(Database):
    """A folder's data at one moment. It takes no lock, and even its mending stays in memory."""

    def __init__(self, folder: Path, games: Games) -> None:
        self.folder = folder
        try:
            self.contents, self.notices, self.file = read_folder(folder, games)
        except OSError as fault:
            sentence = _("The data in {folder} cannot be read: {cause}")
            raise Failure(sentence.format(folder=folder, cause=cause(fault))) from fault


class OnDisk(Database):
    """While the disk refuses, the rows that it missed wait for `catch_up`."""

    folder: Path

    def __init__(self, folder: Path, games: Games) -> None:
        super().__init__()
        self.folder = folder
        self.automatic_backup = AutomaticBackup(folder)
        self._path = folder / files.DATABASE
        self._games = games
        self._lock = Lock(folder)
        self._connection: sqlite3.Connection | None = None
        self._missed: list[Row] = []
        self._has_read = self._file_is_current = self._file_is_damaged = False
        self._commits_since_backup = 0
        self._refusal = ""
        try:
            self._save()
        except BaseException:
            self._lock.release()
            raise

    def commit(self, rows: Iterable[Row]) -> None:
        self._missed += self.contents.change(rows)
        self._commits_since_backup += 1
        if not self.unsaved:
            self._save()
        if self._commits_since_backup >= COMMITS_BETWEEN_BACKUPS:
            self.back_up()

    def commit_or_fail(self, rows: Iterable[Row]) -> None:
        if not self.unsaved:
            before = self.contents.copy()
            self.commit(rows)
            if not self.unsaved:
                return
            self.contents, self._missed = before, []
        sentence = _("Nothing was added, because {folder} cannot be written to: {cause}")
        raise Failure(sentence.format(folder=self.folder, cause=self._refusal))

    def back_up(self) -> None:
        if not self.unsaved:
            self._commits_since_backup = 0
            self.automatic_backup.request(self.contents)

    def catch_up(self) -> bool:
        if self.unsaved:
            try:
                self._save()
            except Failure as refusal:
                self._refusal = str(refusal)
            self.back_up()
        return not self.unsaved

    def close(self) -> None:
        if self._missed or self._file_is_damaged:
            self.catch_up()
        self.back_up()
        self.automatic_backup.wait()
        self._disconnect()
        self._lock.release()

    def _save(self) -> None:
        self.unsaved = True
        for _try in range(2):  # the second is for a file that turned out to be damaged
            try:
                self._write()
            except FAULTS as fault:
                self._refusal = cause(fault)
                self._disconnect()
                if not is_damage(fault) or self._file_is_damaged:
                    return
                self._file_is_current, self._file_is_damaged = False, True
                self.notices += [notices.all_recovered, notices.kept_aside]
            else:
                self.unsaved, self._missed = False, []
                return

    def _write(self) -> None:
        if not self._has_read:
            self._read()
        if not self._file_is_current:
            self._write_afresh()
        self._connection = self._connection or self._connect()
        if self._missed:
            schema.write(self._connection, self._missed)

    def _read(self) -> None:
        """What was played before the folder could be read is added to what it holds."""
        self._lock.take()
        contents, told, file = read_folder(self.folder, self._games)
        self._file_is_current = file is not None
        if self._missed:
            early, state = self.contents, contents.state
            latest = [row._replace(place=contents.top + row.place) for row in early.games.values()]
            if early.state.last_played:
                state = state._replace(current=early.state.current, last_played=early.state.last_played)
            self._missed = contents.change(
                [*latest, *early.players.values(), *early.settings.values(), state]
            )
        self.contents, self._has_read = contents, True
        self._file_is_damaged = bool(told) and os.path.lexists(self._path)
        self.notices += [*told, notices.kept_aside] if self._file_is_damaged else told

    def _write_afresh(self) -> None:
        with files.replacing(self._path, self.contents, "WAL"):
            if self._file_is_damaged:
                files.set_aside(self._path)
            elif self._path.exists():
                # A file of an older format must be whole without its log until the moment it is replaced.
                with closing(self._connect()):
                    pass
        self._file_is_current, self._file_is_damaged, self._missed = True, False, []
        self._commits_since_backup = COMMITS_BETWEEN_BACKUPS

    def _connect(self) -> sqlite3.Connection:
        with files.closed_on_error(files.open_to_write(self._path)) as disk:
            disk.execute("PRAGMA journal_mode = WAL")
            disk.execute("PRAGMA wal_autocheckpoint = 128")  # a short log is read quickly after a power cut
            disk.executescript("BEGIN IMMEDIATE; ROLLBACK")  # fails if read-only, and writes nothing
            # What a power cut left at the end of the log would later look like damage.
            disk.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            return disk

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
