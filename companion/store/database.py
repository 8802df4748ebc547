"""A connection that outlives damage and a disk that takes no writes.

While the disk refuses, a copy in memory stands in for it, and the statements that it missed are kept
to be run on it later. So each statement must be safe to run twice: a failed commit may have landed.
"""

import os
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from companion.core.failure import Failure
from companion.core.game import Games
from companion.core.language import _
from companion.store import files, notices, schema
from companion.store.automatic_backup import AutomaticBackup
from companion.store.failures import FAULTS, Damaged, NewerData, cause, is_damage
from companion.store.lock import Lock
from companion.store.rows import GameRows
from companion.store.schema import Statement

Result = TypeVar("Result")

_COUNT_CHANGE: Statement = ("UPDATE state SET changes = changes + 1", ())
COMMITS_BETWEEN_BACKUPS = 10


class Database:
    """In memory alone. `Snapshot` and `OnDisk` tie it to a folder."""

    folder: Path | None = None
    unsaved = False

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.notices: list[notices.Notice] = []

    def read(self, reader: Callable[[sqlite3.Connection], Result]) -> Result:
        return reader(self._connection)

    def query(self, sql: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        return self.read(lambda connection: connection.execute(sql, values).fetchall())

    def commit(self, statements: Iterable[Statement]) -> None:
        schema.transact(self._connection, chain([_COUNT_CHANGE], statements))

    def commit_or_fail(self, statements: Iterable[Statement]) -> None:
        """For a command, which cannot wait for the disk: raises `Failure`, with nothing changed."""
        self.commit(statements)

    def keep_aside(self, name: str, text: str) -> None:
        """Where there is a disk, this reaches it before the next commit does."""

    def back_up(self) -> None:
        """Where there is an automatic backup, have it brought up to date."""

    def backed_up(self, game_id: str) -> GameRows | None:
        """The game as the automatic backup has it."""
        return None

    def catch_up(self) -> bool:
        return True

    def close(self) -> None:
        self._connection.close()


class Snapshot(Database):
    """A folder's data at one moment. It takes no lock, and even its mending stays in memory."""

    folder: Path

    def __init__(self, folder: Path, games: Games) -> None:
        super().__init__(files.blank())
        self.folder = folder
        self._path = folder / files.DATABASE
        self._games = games
        self._open()

    def _open(self) -> None:
        try:
            if self._has_data():
                self._use(files.snapshot(self._path))
        except FAULTS as fault:
            if not is_damage(fault):
                sentence = _("The data in {folder} cannot be read: {cause}")
                raise Failure(sentence.format(folder=self.folder, cause=cause(fault))) from fault
            self._rebuild()

    def read(self, reader: Callable[[sqlite3.Connection], Result]) -> Result:
        try:
            return reader(self._connection)
        except (sqlite3.DatabaseError, UnicodeDecodeError) as fault:
            self._survive(fault)
        return reader(self._connection)

    def backed_up(self, game_id: str) -> GameRows | None:
        from companion.store.salvage import Wreck

        with suppress(NewerData), closing(Wreck(self.folder / files.AUTOMATIC_BACKUP)) as backup:
            return backup.game(game_id)
        return None

    def _survive(self, fault: Exception) -> None:
        if not is_damage(fault):
            raise fault
        self._rebuild()

    def _rebuild(self) -> None:
        from companion.store.salvage import salvage

        rebuilt, told = salvage(self.folder, self._games)
        self._use(rebuilt)
        self.notices += told

    def _has_data(self) -> bool:
        return self._path.exists() or (self.folder / files.AUTOMATIC_BACKUP).exists()

    def _use(self, connection: sqlite3.Connection) -> None:
        self._connection.close()
        self._connection = connection


class OnDisk(Snapshot):
    def __init__(self, folder: Path, games: Games) -> None:
        self._lock = Lock(folder)
        self.automatic_backup = AutomaticBackup(folder, games)
        self._missed: list[Statement] = []
        self._texts_to_keep: list[tuple[str, str]] = []
        self._file_is_damaged = False
        self._commits_since_backup = 0
        self._refusal = ""
        try:
            super().__init__(folder, games)
        except BaseException:
            self._lock.release()
            raise

    def _open(self) -> None:
        self.unsaved = True
        try:
            self._reach_disk()
        except FAULTS as fault:
            self._survive(fault)

    def commit(self, statements: Iterable[Statement]) -> None:
        statements = [_COUNT_CHANGE, *statements]
        if self.automatic_backup.found_damage:
            self._rebuild()
        if not self.unsaved:
            try:
                self._write_texts()
                schema.transact(self._connection, statements)
            except FAULTS as fault:
                self._missed += statements
                self._survive(fault)
            else:
                self._count_commit()
            return
        self._missed += statements
        try:
            schema.transact(self._connection, statements)
        except FAULTS:
            self._rebuild()

    def commit_or_fail(self, statements: Iterable[Statement]) -> None:
        try:
            if self.catch_up():
                schema.transact(self._connection, chain([_COUNT_CHANGE], statements))
                self._count_commit()
                return
        except FAULTS as fault:
            self._refusal = cause(fault)
        sentence = _("Nothing was added, because {folder} cannot be written to: {cause}")
        raise Failure(sentence.format(folder=self.folder, cause=self._refusal))

    def keep_aside(self, name: str, text: str) -> None:
        self._texts_to_keep.append((name, text))
        self.notices.append(notices.kept_aside)

    def back_up(self) -> None:
        if not self.unsaved:
            self._commits_since_backup = 0
            self.automatic_backup.request()

    def backed_up(self, game_id: str) -> GameRows | None:
        self.automatic_backup.settle()
        return super().backed_up(game_id)

    def catch_up(self) -> bool:
        if self.unsaved:
            try:
                self._reach_disk()
            except (*FAULTS, Failure) as fault:
                self._refusal = cause(fault)
                if not isinstance(fault, Failure) and is_damage(fault) and not self._file_is_damaged:
                    self._rebuild()
            self.back_up()
        return not self.unsaved

    def close(self) -> None:
        if self._missed or self._file_is_damaged:
            self.catch_up()
        if self._commits_since_backup:
            self.back_up()
        self.automatic_backup.finish()
        self._connection.close()
        self._lock.release()

    def _count_commit(self) -> None:
        self._commits_since_backup += 1
        if self._commits_since_backup >= COMMITS_BETWEEN_BACKUPS:
            self.back_up()

    def _survive(self, fault: Exception) -> None:
        """Carries on from memory, with every missed statement applied."""
        if not is_damage(fault):
            self._refusal = cause(fault)
            try:
                self._leave_disk()
                return
            except FAULTS as further:
                if not is_damage(further):
                    raise
        self._rebuild()

    def _leave_disk(self) -> None:
        self.automatic_backup.finish()
        try:
            copy = files.snapshot(self._path) if self.unsaved else files.copy_in_memory(self._connection)
        except FAULTS as fault:
            if is_damage(fault) and self._has_data():
                raise
            copy = files.blank()  # what cannot be read for now is joined again by `catch_up`
        self._use(copy)
        self.unsaved = True
        schema.transact(copy, self._missed)

    def _rebuild(self) -> None:
        self.automatic_backup.settle()
        self.automatic_backup.found_damage = False
        super()._rebuild()
        schema.transact(self._connection, self._missed)
        if os.path.lexists(self._path):
            self.notices.append(notices.kept_aside)
        self.unsaved = self._file_is_damaged = True
        self.catch_up()

    def _reach_disk(self) -> None:
        self._lock.take()
        if self._file_is_damaged or not self._has_data():
            with files.replacing(self._path, self._connection, "WAL"):
                files.set_aside(self._path)
            self._file_is_damaged = False
            self._missed = []
        with files.closed_on_error(self._connect()) as disk:
            self._write_texts()
            if self._missed:
                schema.transact(disk, self._missed)
                self._commits_since_backup += 1
            else:
                disk.executescript("BEGIN IMMEDIATE; ROLLBACK")  # fails if read-only, and writes nothing
        self._use(disk)
        self._missed = []
        self.unsaved = False

    def _connect(self) -> sqlite3.Connection:
        # A connection that can write may tidy the log away, which newer or damaged data must be spared.
        with closing(files.open_to_read(self._path)) as reader:
            version = schema.version_of(reader, self._path)
            self._commits_since_backup = self.automatic_backup.lag(reader)
            if self._commits_since_backup < 0:
                raise Damaged("the latest commits are missing")
        with files.closed_on_error(files.open_to_write(self._path)) as disk:
            disk.execute("PRAGMA journal_mode = WAL")
            disk.execute("PRAGMA wal_autocheckpoint = 256")  # a short log is read quickly after a power cut
            schema.migrate(disk, version)
            return disk

    def _write_texts(self) -> None:
        while self._texts_to_keep:
            files.write_aside(self.folder, *self._texts_to_keep[0])
            del self._texts_to_keep[0]
