"""The files in the data folder, and the careful ways to write, move and lock them."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from companion.core import Failure
from companion.core.language import _

DATABASE = "boomtable.db"
AUTOMATIC_BACKUP = "automatic-backup.db"
OLDER_BACKUPS = ("automatic-backup-1.db", "automatic-backup-2.db")
ASIDE = "kept-aside"
PRIVATE = "private.json"
LAST_COMMIT = "last-commit"
"""Names the last commit, so that one which is lost with SQLite's log is missed. It is never synced."""
OPEN_LOCK = "lock"
"""Locked by the one program that may write to the folder."""
UNSAVED_LOCK = "lock-unsaved"
"""Locked too while that program has changes that the disk refused. A lock needs no room on the disk."""

_COMPANIONS = ("-wal", "-shm", "-journal")


class AlreadyOpen(Failure):
    def __init__(self, folder: Path) -> None:
        sentence = _("Boomtable is already running with the data in {folder}. Close that one first.")
        super().__init__(sentence.format(folder=folder))


class Lock:
    """A lock on a file, which the system lets go when the process dies. It needs no right to write."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._descriptor: int | None = None

    def take(self) -> bool:
        """Locks the file, again if it was replaced. Returns False if another has it. Raises `OSError`."""
        from filelock import lock_descriptor

        if self._descriptor is not None and os.path.samestat(os.fstat(self._descriptor), self._path.stat()):
            return True
        self.release()
        self._descriptor = os.open(self._path, os.O_RDONLY)
        # Some network drives have no locks, which is no reason to leave games unsaved.
        with suppress(OSError):
            if not lock_descriptor(self._descriptor, blocking=False):
                self.release()
        return self._descriptor is not None

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None


def table_is_ahead(folder: Path) -> bool:
    """Says whether an open table has changes that are only in its memory."""
    lock = Lock(folder / UNSAVED_LOCK)
    try:
        return not lock.take()
    except OSError:
        return False
    finally:
        lock.release()


def note_commit(folder: Path, identity: str, revision: int) -> None:
    with suppress(OSError):
        create(folder / LAST_COMMIT)
        with (folder / LAST_COMMIT).open("r+b") as file:
            file.write(f"{identity} {revision:12}".encode())


def last_commit(folder: Path) -> dict[str, int]:
    """Returns the revision last noted, by its store's identity."""
    with suppress(OSError, ValueError):
        identity, revision = (folder / LAST_COMMIT).read_text("ascii").split()
        return {identity: int(revision)}
    return {}


class Stamp(NamedTuple):
    """What shows that a database has been changed, replaced or removed. A missing file has zeros."""

    inodes: tuple[int, ...]
    sizes: tuple[int, ...]
    changed: int

    @classmethod
    def of(cls, database: Path) -> "Stamp":
        file, log = _status(database), _status(beside(database, "-wal"))
        return cls((file[0], log[0]), (file[1], log[1]), file[2])


def size_of(path: Path) -> int:
    return _status(path)[1]


def _status(path: Path) -> tuple[int, int, int]:
    try:
        status = path.stat()
    except FileNotFoundError:
        return 0, 0, 0
    return status.st_ino, status.st_size, status.st_mtime_ns


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def create(path: Path, mode: int = 0o666) -> None:
    """Makes an empty file if there is none.

    It is not left to SQLite, which ignores the umask: on a Pi the service shares the folder by group.
    """
    if not path.exists():
        path.touch(mode)
        _adopt(path, mode | 0o660)


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """Gives an empty file to write and sync, which takes the place of `path` if the block succeeds."""
    draft = beside(path, ".boomtable-draft")
    try:
        _remove(draft)
        create(draft, mode)
        with suppress(OSError):
            draft.chmod(path.stat().st_mode & (mode | 0o660))
        yield draft
        for suffix in _COMPANIONS:
            beside(path, suffix).unlink(missing_ok=True)
        draft.replace(path)
        _sync_folder(path.parent)
    finally:
        with suppress(OSError):
            _remove(draft)


def write_privately(path: Path, text: str) -> None:
    """Writes a file wholly or not at all, closed to everybody outside the folder's owner and group."""
    with replacing(path, 0o600) as draft, draft.open("wb") as file:
        file.write(text.encode())
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def copied(database: Path) -> Iterator[Path]:
    """Gives a temporary copy of a database and its log, which SQLite may do with as it likes."""
    from shutil import copyfile
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        copy = Path(folder, DATABASE)
        for suffix in ("-wal", ""):  # in this order, since a table moves commits from the one to the other
            copyfile(beside(database, suffix), beside(copy, suffix))
        yield copy


def set_aside(path: Path) -> None:
    """Moves a database and its logs to the folder of things kept aside."""
    present = [suffix for suffix in (*_COMPANIONS, "") if os.path.lexists(beside(path, suffix))]
    if not present:
        return
    aside = path.parent / ASIDE
    if not aside.is_dir():
        aside.mkdir()
        _adopt(aside, 0o2777)
    taken = {kept.name.partition("-")[0] for kept in aside.iterdir()}
    number = next(number for number in count(1) if str(number) not in taken)
    for suffix in present:
        beside(path, suffix).rename(aside / f"{number}-{path.name}{suffix}")


def _adopt(path: Path, rights: int) -> None:
    """Gives what root makes in somebody's folder to them, and passes on a shared folder's rights."""
    if sys.platform == "win32":
        return
    with suppress(OSError):  # a FAT drive has neither owners nor modes
        folder = path.parent.stat()
        intruding = os.geteuid() == 0 and folder.st_uid != 0
        if intruding:
            os.chown(path, folder.st_uid, folder.st_gid)
        if intruding or folder.st_mode & stat.S_ISGID:
            path.chmod(folder.st_mode & rights)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and has no need to
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _remove(path: Path) -> None:
    for suffix in (*_COMPANIONS, ""):
        beside(path, suffix).unlink(missing_ok=True)
