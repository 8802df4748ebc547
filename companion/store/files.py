"""The files in the data folder, and the careful ways to read, write and move them."""

import os
import sqlite3
import stat
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from companion.store import schema
from companion.store.failures import FAULTS, Damaged, is_damage

DATABASE = "boomtable.db"
AUTOMATIC_BACKUP = "automatic-backup.db"
ASIDE = "kept-aside"
PRIVATE = "private.json"

_COMPANIONS = ("-wal", "-shm", "-journal")
_BUSY_SECONDS = 1.0
_SNAPSHOT_TRIES = 5
_LAYOUT = """SELECT part.name, field.name, field.type, field.pk
    FROM main.sqlite_master AS part LEFT JOIN pragma_table_info(part.name, 'main') AS field
    WHERE part.name NOT LIKE 'sqlite%' ORDER BY part.name, field.cid"""


def address(path: Path, options: str) -> str:
    # SQLite takes the server of a Windows network path as part of the path only.
    path_part = path.absolute().as_uri().removeprefix("file:").removeprefix("//")
    return f"file://{'' if path_part.startswith('/') else '//'}{path_part}?{options}"


def _connect(uri: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        uri, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    # A stray byte then spoils one value, which is mended like any other, and not every query that meets it.
    connection.text_factory = lambda text: text.decode("utf-8", "replace")
    return connection


def blank() -> sqlite3.Connection:
    """An empty store, in memory."""
    connection = _connect(":memory:")
    schema.migrate(connection, 0)
    return connection


@contextmanager
def closed_on_error(connection: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    try:
        yield connection
    except BaseException:
        connection.close()
        raise


def open_to_write(path: Path) -> sqlite3.Connection:
    with closed_on_error(_connect(address(path, "mode=rw"))) as connection:
        for pragma in ("synchronous = FULL", "fullfsync = ON", "temp_store = MEMORY", "cell_size_check = ON"):
            connection.execute(f"PRAGMA {pragma}")
        return connection


def open_to_read(path: Path, forgiving: bool = False) -> sqlite3.Connection:
    """Creates and changes no file, and needs no right to write. `forgiving` opens a truncated one too."""
    if not path.is_file() or not path.stat().st_size:
        raise Damaged("the file is missing or empty")
    if not _size(_beside(path, "-wal")):
        return _reader(path, "immutable=1", forgiving)
    try:
        return _reader(path, "readonly_shm=1", forgiving)
    except sqlite3.OperationalError as fault:
        if is_damage(fault):
            raise
    # The log's index is missing, so nobody is writing. Without locks, SQLite builds one in memory.
    no_locks = "win32-none" if sys.platform == "win32" else "unix-none"
    return _reader(path, f"vfs={no_locks}", forgiving, "EXCLUSIVE")


def _reader(path: Path, options: str, forgiving: bool, locking: str = "NORMAL") -> sqlite3.Connection:
    with closed_on_error(_connect(address(path, f"mode=ro&{options}"))) as connection:
        connection.execute(f"PRAGMA writable_schema = {forgiving}")
        connection.execute(f"PRAGMA locking_mode = {locking}")
        connection.execute("PRAGMA cell_size_check = ON")
        connection.execute("PRAGMA user_version")
        return connection


def copy_in_memory(source: sqlite3.Connection) -> sqlite3.Connection:
    with closed_on_error(_connect(":memory:")) as copy:
        source.backup(copy)
        return copy


def as_bytes(connection: sqlite3.Connection) -> bytes:
    """The contents of a file that stands alone: bytes 18 and 19 would otherwise ask for a log beside it."""
    data = connection.serialize()
    return b"".join((data[:18], b"\1\1", memoryview(data)[20:]))


def snapshot(path: Path) -> sqlite3.Connection:
    """The database at one moment, in memory and in the latest version, even while a table writes to it."""
    for _try in range(_SNAPSHOT_TRIES):
        before = _stamp(path)
        with suppress(*FAULTS):
            copy = _read_whole(path)
            if _stamp(path) == before:
                return copy
            copy.close()
    return _read_whole(path)


def _read_whole(path: Path) -> sqlite3.Connection:
    with closing(open_to_read(path)) as source:
        version = schema.version_of(source, path)
        with closed_on_error(copy_in_memory(source)) as copy:
            schema.migrate(copy, version)
            schema.state_of(copy)
            return copy


def check(connection: sqlite3.Connection) -> None:
    """Reads every page. Raises `Damaged`."""
    if connection.execute("PRAGMA main.integrity_check(1)").fetchone() != ("ok",):
        raise Damaged("the integrity check failed")
    with closing(blank()) as sound:
        if connection.execute(_LAYOUT).fetchall() != sound.execute(_LAYOUT).fetchall():
            raise Damaged("the tables are not the expected ones")


@contextmanager
def replacing(path: Path, source: sqlite3.Connection, journal: str = "DELETE") -> Iterator[None]:
    """Copies `source` beside `path`, runs the block, and only then puts the copy in its place."""
    draft = _beside(path, ".boomtable-draft")
    try:
        _remove(draft)
        # Not left to SQLite, which ignores the umask: on a Pi the service shares the folder by group.
        draft.touch()
        _adopt(draft, path if path.is_file() else None)
        with closing(open_to_write(draft)) as target:
            target.execute("PRAGMA journal_mode = OFF")
            source.backup(target)
        with closing(open_to_write(draft)) as target:
            target.execute(f"PRAGMA journal_mode = {journal}")
        yield
        for suffix in _COMPANIONS if path.exists() else ():
            _beside(path, suffix).unlink(missing_ok=True)
        draft.replace(path)
        _sync_folder(path.parent)
    finally:
        with suppress(OSError):
            _remove(draft)


def set_aside(path: Path) -> None:
    """Moves a database and its logs to the folder of things kept aside."""
    present = [suffix for suffix in (*_COMPANIONS, "") if os.path.lexists(_beside(path, suffix))]
    if present:
        place = _free_place(path.parent, path.name)
        for suffix in present:
            _beside(path, suffix).rename(_beside(place, suffix))


def write_aside(folder: Path, name: str, text: str) -> None:
    place = _free_place(folder, name)
    try:
        with place.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        place.unlink(missing_ok=True)
        raise
    _adopt(place)


def write_privately(path: Path, text: str) -> None:
    """Wholly or not at all, and closed to everybody outside the folder's owner and group."""
    draft = _beside(path, ".boomtable-draft")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(0o600)
        _adopt(draft, rights=0o660)
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        _sync_folder(path.parent)
    finally:
        draft.unlink(missing_ok=True)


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
        _beside(path, suffix).unlink(missing_ok=True)


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def _size(path: Path) -> int:
    return _stamp(path)[0]


def _stamp(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except FileNotFoundError:
        return 0, 0
    return status.st_size, status.st_mtime_ns
