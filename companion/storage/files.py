"""The files in the data folder, and the careful ways to read, write and move them."""

import os
import sqlite3
import stat
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from companion.storage import schema
from companion.storage.contents import Contents

DATABASE = "boomtable.db"
AUTOMATIC_BACKUP = "automatic-backup.db"
OLDER_BACKUPS = ("automatic-backup-1.db", "automatic-backup-2.db")
ASIDE = "kept-aside"
PRIVATE = "private.json"
HEADER = 100
"""The length of the header of an SQLite file."""

_COMPANIONS = ("-wal", "-shm", "-journal")
_BUSY_SECONDS = 1.0


def _address(path: Path, options: str) -> str:
    # SQLite takes the server of a Windows network path as part of the path only.
    path_part = path.absolute().as_uri().removeprefix("file:").removeprefix("//")
    return f"file://{'' if path_part.startswith('/') else '//'}{path_part}?{options}"


def _connect(uri: str) -> sqlite3.Connection:
    return sqlite3.connect(
        uri, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )


def in_memory() -> sqlite3.Connection:
    return _connect(":memory:")


@contextmanager
def closed_on_error(connection: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    try:
        yield connection
    except BaseException:
        connection.close()
        raise


def open_to_write(path: Path) -> sqlite3.Connection:
    with closed_on_error(_connect(_address(path, "mode=rw"))) as connection:
        for pragma in ("synchronous = FULL", "fullfsync = ON", "temp_store = MEMORY", "cell_size_check = ON"):
            connection.execute(f"PRAGMA {pragma}")
        return connection


def open_to_glance(path: Path) -> sqlite3.Connection:
    """Takes no lock and makes no file, but is blind to a log."""
    return _connect(_address(path, "mode=ro&immutable=1"))


@contextmanager
def replacing(path: Path, source: Contents | bytearray, journal: str = "DELETE") -> Iterator[None]:
    """Writes a database beside `path`, runs the block, and only then puts the new file in its place."""
    draft = beside(path, ".boomtable-draft")
    try:
        _remove(draft)
        # Not left to SQLite, which ignores the umask: on a Pi the service shares the folder by group.
        draft.touch()
        _adopt(draft, path if path.is_file() else None)
        if isinstance(source, Contents):
            with closing(open_to_write(draft)) as target:
                target.execute("PRAGMA journal_mode = OFF")
                schema.fill(target, source)
                target.execute(f"PRAGMA journal_mode = {journal}")
        else:
            _write_through(draft, source)
        yield
        for suffix in _COMPANIONS:
            beside(path, suffix).unlink(missing_ok=True)
        draft.replace(path)
        _sync_folder(path.parent)
    finally:
        with suppress(OSError):
            _remove(draft)


def set_aside(path: Path) -> None:
    """Moves a database and its logs to the folder of things kept aside."""
    present = [suffix for suffix in (*_COMPANIONS, "") if os.path.lexists(beside(path, suffix))]
    if present:
        place = _free_place(path.parent, path.name)
        for suffix in present:
            beside(path, suffix).rename(beside(place, suffix))


def write_privately(path: Path, text: str) -> None:
    """Wholly or not at all, and closed to everybody outside the folder's owner and group."""
    draft = beside(path, ".boomtable-draft")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(0o600)
        _adopt(draft, rights=0o660)
        _write_through(draft, text.encode())
        draft.replace(path)
        _sync_folder(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def _write_through(path: Path, data: bytes | bytearray) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _free_place(folder: Path, name: str) -> Path:
    aside = folder / ASIDE
    if not aside.is_dir():
        aside.mkdir()
        _adopt(aside)
    taken = {path.name.partition("-")[0] for path in aside.iterdir()}
    return aside / f"{next(number for number in count(1) if str(number) not in taken)}-{name}"


def _adopt(path: Path, replaced: Path | None = None, rights: int = 0o666) -> None:
    """What root makes in somebody's folder becomes theirs, and a shared folder passes on its rights."""
    if sys.platform == "win32":
        return
    with suppress(OSError):  # a FAT drive has neither owners nor modes
        folder = path.parent.stat()
        intruding = os.geteuid() == 0 and folder.st_uid != 0
        if intruding:
            os.chown(path, folder.st_uid, folder.st_gid)
        if intruding or folder.st_mode & stat.S_ISGID:
            path.chmod(folder.st_mode & (0o2777 if path.is_dir() else rights))
        if replaced:
            path.chmod(replaced.stat().st_mode & 0o666)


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


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def stamp(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except FileNotFoundError:
        return 0, 0
    return status.st_size, status.st_mtime_ns
