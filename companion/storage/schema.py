"""The tables of the present format, and writing rows to them."""

import sqlite3
from collections.abc import Iterable
from itertools import groupby

from companion.storage.rows import GameRow, PlayerRow, Row, StoredSetting, StoreState

APPLICATION_ID = int.from_bytes(b"Boom")
FORMAT = 2
TABLES: dict[type[Row], str] = {
    StoreState: "state",
    GameRow: "games",
    PlayerRow: "players",
    StoredSetting: "settings",
}

# The columns have no types, so SQLite gives back exactly the values that the checksum was made from.
LAYOUT = [
    f"CREATE TABLE {table} ({kind._fields[0]} PRIMARY KEY, {', '.join(kind._fields[1:])})"
    for kind, table in TABLES.items()
]
_WRITING = {
    kind: f"INSERT INTO {table} VALUES ({', '.join('?' * len(kind._fields))}) ON CONFLICT DO UPDATE SET "
    + ", ".join(f"{field} = excluded.{field}" for field in kind._fields[1:])
    for kind, table in TABLES.items()
}


def fill(empty: sqlite3.Connection, rows: Iterable[Row]) -> None:
    marks = (f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {FORMAT}")
    write(empty, rows, first=(*marks, *LAYOUT))


def write(connection: sqlite3.Connection, rows: Iterable[Row], first: Iterable[str] = ()) -> None:
    """All or nothing. It is safe to repeat, as it must be: a commit that failed may have landed."""
    connection.execute("BEGIN")
    try:
        for sql in first:
            connection.execute(sql)
        for kind, alike in groupby(rows, type):
            connection.executemany(_WRITING[kind], alike)
        connection.execute("COMMIT")
    except BaseException:
        connection.rollback()
        raise
