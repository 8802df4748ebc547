"""A store in a data folder. Memory has every row, so neither damage nor a full disk stops play."""

import json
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
from companion.storage.model import Changes
from companion.storage.recovery import notice, read_from, read_head
from companion.storage.rows import Contents, GameRow, Row, StoreState, checksum, with_scores
from companion.storage.sqlite import FAULTS, cause
from companion.storage.store import Store

READ_AT_START = 1_000_000
"""Bytes. Of a larger database, the past games are read and checked once play has begun."""

_WRITTEN_AGAIN = notice(N_("The saved data was removed while the table was open, and is written again."))
_PHONES_LOST = notice(N_("The phones’ code and seats were lost, so each phone must scan the new code."))


class FolderStore(Store):
    """A folder's data, kept up to date. A write is on the disk when it returns, unless `unsaved`.

    While the disk refuses, the rows that it missed wait for `catch_up`. The folder is read again whenever its
    files are not as this left them, which includes the start.
    """

    folder: Path

    def __init__(self, folder: Path, games: Games) -> None:
        """Opens a folder, despite damage or a disk that refuses. Raises `AlreadyOpen` or `NewerData`."""
        super().__init__(games)
        self.folder = folder
        self.automatic_backup = AutomaticBackup(folder)
        self._path = folder / files.DATABASE
        self._open_lock = files.Lock(folder / files.OPEN_LOCK)
        self._unsaved_lock = files.Lock(folder / files.UNSAVED_LOCK)
        self._connection: sqlite3.Connection | None = None
        self._stamp: Stamp | None = None
        self._missed: dict[tuple[type, object], Row] = {}
        self._has_all = self._rest_is_unread = self._file_is_current = self._is_behind = False
        self._commits_since_backup = 0
        self._refusal = ""
        try:
            self._save()
        except BaseException:
            self._open_lock.release()
            raise
        self._private_on_disk = _read_private(folder / files.PRIVATE)
        self._private = self._private_on_disk or {}
        if self._private_on_disk is None or (self.head.state.has_phones and not self._private):
            self._unworded.append(_PHONES_LOST)
        self._save_private()
        self.commit(Changes())  # notes what the private values now hold

    @property
    def unsaved(self) -> bool:
        return self._is_behind or self._private != self._private_on_disk

    @property
    def contents(self) -> Contents:
        if self._rest_is_unread:
            self.catch_up()
        return self.head

    def write_or_fail(self, changed: Iterable[Row]) -> None:
        if not self._is_behind:
            before = self.contents.copy()
            self._commit_rows(changed)
            if not self._is_behind:
                return
            self.head, self._missed = before, {}
        sentence = _("Nothing was added, because {folder} cannot be written to: {cause}")
        raise Failure(sentence.format(folder=self.folder, cause=self._refusal))

    def checkpoint(self) -> None:
        if not self._is_behind:
            self._try_to_save(checkpoint=True)
            self._save_private()
        if self._commits_since_backup >= COMMITS_BETWEEN_BACKUPS:
            self._read_rest()
            self._back_up()

    def catch_up(self) -> bool:
        was_behind = self._is_behind or self._rest_is_unread
        self._read_rest()
        self._try_to_save(checkpoint=True)
        if was_behind or self._commits_since_backup >= COMMITS_BETWEEN_BACKUPS:
            self._back_up()
        self._save_private()
        return not self.unsaved

    def close(self) -> None:
        self.catch_up()
        self._back_up()
        self.automatic_backup.wait()
        self._disconnect()
        self._unsaved_lock.release()
        self._open_lock.release()

    def _stored_game(self, game_id: str | None) -> GameRow | None:
        if game_id and self._rest_is_unread and game_id not in self.head.games:
            with suppress(*FAULTS):
                if not self._connected().execute("SELECT 1 FROM games WHERE id = ?", [game_id]).fetchall():
                    return None
            self.catch_up()
        return self.head.game(game_id)

    def _commit_rows(self, changed: Iterable[Row], back_up: bool = False) -> None:
        self._miss(self.head.change(changed))
        self._commits_since_backup += 1
        if not self._is_behind:
            self._try_to_save()
        if back_up:
            self._back_up()

    def _back_up(self) -> None:
        if self._has_all and not self._is_behind:
            self._commits_since_backup = 0
            self.automatic_backup.request(self.head)

    def _set_private(self, values: dict[str, str]) -> None:
        if values != self._private:
            self._private = values
            self._save_private()

    def _save_private(self) -> None:
        """Writes the private values if their file is behind or gone. No backup or restore meets that file."""
        path = self.folder / files.PRIVATE
        with suppress(OSError):
            if self._private != self._private_on_disk or (self._private and not path.exists()):
                self._private_on_disk = None
                files.write_privately(path, json.dumps(self._private | {"checksum": _sum(self._private)}))
                self._private_on_disk = self._private

    def _try_to_save(self, checkpoint: bool = False) -> None:
        try:
            self._save(checkpoint)
        except Failure as refusal:  # another copy, or a newer version, took the folder while this lacked it
            self._refusal = str(refusal)

    def _save(self, checkpoint: bool = False) -> None:
        for _try in range(2):  # the second is for a file that turned out to be damaged or gone
            self._is_behind = True
            try:
                self._write(checkpoint)
            except FAULTS as fault:
                self._refusal = cause(fault)
                self._disconnect()
                if not sqlite.is_damage(fault) or self.is_damaged:
                    break
                self._stamp, self.is_damaged = None, True
            else:
                if self._stamp:
                    self._is_behind, self._missed = False, {}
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
        found = recovery.read_folder(self.folder, self.games)
        exists = os.path.lexists(self._path)
        self.is_damaged = exists and (self.is_damaged or found.is_damaged)
        self._file_is_current = found.is_current and not self.is_damaged
        if self._has_all and (self.is_damaged or not exists):
            self._unworded.append(recovery.ALL_RECOVERED if exists else _WRITTEN_AGAIN)
        else:
            self._adopt(found.contents)
            self._unworded += found.notices
        self._unworded += [recovery.KEPT_ASIDE] * self.is_damaged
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
            self.head.change(with_scores(row, self.games) for row in unscored)
        with files.replacing(self._path) as draft:
            sqlite.fill(draft, self.head, "WAL")
            if self.is_damaged:
                files.set_aside(self._path)
            elif self._path.exists():
                # The old file must be whole without its log until the moment it is replaced.
                self._connected()
                self._disconnect()
        self._stamp = Stamp.of(self._path)
        self._file_is_current, self.is_damaged, self._missed = True, False, {}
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


def _read_private(path: Path) -> dict[str, str] | None:
    """Returns the private values, or None if their file is garbled."""
    try:
        values: dict[str, str] = json.loads(path.read_bytes())
        if not all(isinstance(value, str) for value in values.values()):
            return None
        if "checksum" not in values:
            from companion.storage.migrations import private_values

            return private_values(values)
        return values if values.pop("checksum") == _sum(values) else None
    except OSError:
        return {}
    except (ValueError, TypeError, AttributeError):
        return None


def _sum(values: dict[str, str]) -> str:
    return str(checksum((json.dumps(values, sort_keys=True),)))
