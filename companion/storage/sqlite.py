"""The tables of the present format, and the ways to open, ask and write an SQLite file."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Any

from companion.storage.rows import GameRow, PlayerRow, Row, SettingRow, StoreState

APPLICATION_ID = int.from_bytes(b"Boom")
FORMAT = 3
TABLES: dict[type[Row], str] = {
    StoreState: "state",
    GameRow: "games",
    PlayerRow: "players",
    SettingRow: "settings",
}
# The columns have no types, so SQLite gives back exactly the values that the checksum was made from.
# The comment is a second copy of the format's number, by which damage to the first is told.
LAYOUT = [
    f"CREATE TABLE {table} (/* format {FORMAT} */"
    f" {kind._fields[0]} PRIMARY KEY, {', '.join(kind._fields[1:])})"
    for kind, table in TABLES.items()
]

# SQLite quotes a garbled schema, which Python may fail to decode, and a garbled length can ask for gigabytes.
FAULTS = (sqlite3.DatabaseError, OSError, UnicodeDecodeError, MemoryError)

_WRITING = {
    kind: f"INSERT INTO {table} VALUES ({', '.join('?' * len(kind._fields))}) ON CONFLICT DO UPDATE SET "
    + ", ".join(f"{field} = excluded.{field}" for field in kind._fields[1:])
    for kind, table in TABLES.items()
}
_UNREADABLE = {"SQLITE_IOERR_READ", "SQLITE_IOERR_SHORT_READ", "SQLITE_IOERR_CORRUPTFS"}
_REFUSING = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_INTERRUPT,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}

Values = tuple[Any, ...]


def is_damage(fault: Exception) -> bool:
    """Says whether one of `FAULTS` is the file's, and not the disk's, so that trying later cannot help."""
    if isinstance(fault, sqlite3.ProgrammingError):
        raise fault
    if isinstance(fault, OSError):
        return False
    if getattr(fault, "sqlite_errorname", None) in _UNREADABLE:
        return True
    return getattr(fault, "sqlite_errorcode", 0) & 0xFF not in _REFUSING


def cause(fault: Exception) -> str:
    return getattr(fault, "strerror", None) or str(fault)


def connect(path: Path, options: str) -> sqlite3.Connection:
    # SQLite takes the server of a Windows network path as part of the path only.
    where = path.absolute().as_uri().removeprefix("file:").removeprefix("//")
    uri = f"file://{'' if where.startswith('/') else '//'}{where}?{options}"
    return sqlite3.connect(uri, timeout=1.0, isolation_level=None, check_same_thread=False, uri=True)


def open_to_glance(path: Path) -> sqlite3.Connection:
    """Opens a file without a lock, and without making any other. It is blind to a log."""
    return connect(path, "mode=ro&immutable=1")


def open_to_write(path: Path, *statements: str) -> sqlite3.Connection:
    """Opens a file for commits that are on the disk when they return, and runs the statements."""
    connection = connect(path, "mode=rw")
    try:
        for pragma in ("synchronous = FULL", "fullfsync = ON", "temp_store = MEMORY", "cell_size_check = ON"):
            connection.execute(f"PRAGMA {pragma}")
        for sql in statements:
            connection.execute(sql)
    except BaseException:
        connection.close()
        raise
    return connection


def write(connection: sqlite3.Connection, rows: Iterable[Row], first: Iterable[str] = ()) -> None:
    """Writes all the rows or none. It is safe to repeat, as it must be: a failed commit may have landed."""
    connection.execute("BEGIN")
    with connection:
        for sql in first:
            connection.execute(sql)
        for kind, alike in groupby(rows, type):
            connection.executemany(_WRITING[kind], map(tuple, alike))  # plain tuples are bound faster


def fill(empty: Path, rows: Iterable[Row], journal: str = "DELETE") -> None:
    """Makes a database of an empty file."""
    with closing(open_to_write(empty, "PRAGMA journal_mode = OFF")) as connection:
        _create(connection, rows)
        connection.execute(f"PRAGMA journal_mode = {journal}")


def as_bytes(rows: Iterable[Row]) -> bytes:
    """Returns a new database's file. Nothing else has ever been in it, so its free pages hide nothing."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        _create(connection, rows)
        return connection.serialize()


def _create(connection: sqlite3.Connection, rows: Iterable[Row]) -> None:
    marks = (f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {FORMAT}")
    write(connection, rows, first=(*marks, *LAYOUT))


class Source:
    """A database that may be damaged, asked for whatever it still gives. `is_sound` falls at a fault."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.is_sound = True

    def ask(self, sql: str, *values: object) -> list[Values]:
        """Returns the rows up to the first damage. Raises one of `FAULTS` if the disk refuses."""
        found: list[Values] = []
        try:
            found.extend(self._connection.execute(sql, values))
        except FAULTS as fault:
            if not is_damage(fault):
                raise
            self.is_sound = False
        return found

    def check(self) -> None:
        """Has SQLite check every page."""
        self.ask("PRAGMA cell_size_check = ON")
        self.is_sound &= self.ask("PRAGMA integrity_check(1)") == [("ok",)]
        if not self.is_sound:
            self.ask("PRAGMA writable_schema = ON")  # which also opens a file that was cut short

    def table(self, name: str) -> list[Values]:
        found = self.ask(f"SELECT * FROM {name}")
        if self.is_sound:
            return found
        self._connection.text_factory = lambda text: text.decode(errors="replace")
        again = [*self.ask(f"SELECT * FROM {name}"), *self.ask(f"SELECT * FROM {name} ORDER BY 1 DESC")]
        return list(dict.fromkeys([*found, *again]))
