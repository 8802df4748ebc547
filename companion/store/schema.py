"""The tables, as the steps that build them. A released step never changes: add another."""

import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from companion.store.failures import Damaged, NewerData

APPLICATION_ID = int.from_bytes(b"Boom")

Statement = tuple[str, Sequence[Any]]

MIGRATIONS: list[tuple[str, ...]] = [
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE state (
            one INTEGER PRIMARY KEY CHECK (one = 1),
            identity TEXT NOT NULL, -- shared with the automatic backup
            changes INTEGER NOT NULL, -- counts commits
            current TEXT,
            last_played TEXT
        )""",
        "INSERT INTO state VALUES (1, lower(hex(randomblob(8))), 0, NULL, NULL)",
        """CREATE TABLE games (
            id TEXT PRIMARY KEY,
            game TEXT NOT NULL,
            house_rules TEXT NOT NULL, -- a JSON object
            first INTEGER NOT NULL,
            date TEXT, -- for showing, never for ordering
            cursor INTEGER NOT NULL, -- the moves after it are undone
            elapsed REAL NOT NULL,
            winners TEXT NOT NULL, -- seats with spaces between: a cache of what the moves give
            abandoned INTEGER NOT NULL,
            imported TEXT, -- a digest of the record that it came from
            played INTEGER NOT NULL, -- the higher, the more recently
            revision INTEGER NOT NULL -- state.changes when it last changed
        ) WITHOUT ROWID""",
        "CREATE INDEX games_by_played ON games (played, winners, abandoned, game)",
        "CREATE INDEX games_by_revision ON games (revision)",
        "CREATE INDEX games_unfinished ON games (played) WHERE winners = '' AND abandoned = 0",
        """CREATE TABLE seats (
            game_id TEXT NOT NULL,
            seat INTEGER NOT NULL,
            name TEXT NOT NULL,
            name_key TEXT NOT NULL, -- the name as it is matched, or empty for a player with none
            colour INTEGER NOT NULL,
            shape INTEGER NOT NULL,
            button INTEGER,
            controller TEXT NOT NULL,
            player TEXT,
            PRIMARY KEY (game_id, seat)
        ) WITHOUT ROWID""",
        """CREATE TABLE moves (
            game_id TEXT NOT NULL,
            number INTEGER NOT NULL,
            move TEXT NOT NULL, -- as a record spells it
            by_stand_in INTEGER NOT NULL,
            PRIMARY KEY (game_id, number)
        ) WITHOUT ROWID""",
        """CREATE TABLE notes (
            game_id TEXT NOT NULL,
            key TEXT NOT NULL,
            value TEXT NOT NULL,
            PRIMARY KEY (game_id, key)
        ) WITHOUT ROWID""",
        "CREATE TABLE deleted_games (id TEXT PRIMARY KEY) WITHOUT ROWID",
        """CREATE TABLE players (
            id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            colour INTEGER NOT NULL,
            shape INTEGER NOT NULL,
            removed INTEGER NOT NULL
        ) WITHOUT ROWID""",
        """CREATE TABLE settings (
            key TEXT PRIMARY KEY,
            value TEXT NOT NULL -- JSON
        ) WITHOUT ROWID""",
    ),
]

GAME_TABLES = {"games": "id", "seats": "game_id", "moves": "game_id", "notes": "game_id"}
"""The tables that hold a game, each with the column that says which."""
SMALL_TABLES = ("players", "settings", "deleted_games")


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """Raises `Damaged` for a database that is not ours, and `NewerData`."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID or version < 1:
        raise Damaged("not a Boomtable database")
    if version > len(MIGRATIONS):
        raise NewerData(path)
    return version


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """From `version` to the latest, wholly or not at all."""
    if version < len(MIGRATIONS):
        steps = [sql for migration in MIGRATIONS[version:] for sql in migration]
        transact(connection, [(sql, ()) for sql in (*steps, f"PRAGMA user_version = {len(MIGRATIONS)}")])


def transact(connection: sqlite3.Connection, statements: Iterable[Statement]) -> None:
    connection.execute("BEGIN")
    try:
        for sql, values in statements:
            connection.execute(sql, values)
        connection.execute("COMMIT")
    except BaseException:
        connection.rollback()
        raise


def state_of(connection: sqlite3.Connection, database: str = "main") -> tuple[str, int]:
    """Its identity, and how many commits it has seen."""
    match connection.execute(f"SELECT identity, changes FROM {database}.state").fetchone():
        case (str(identity), int(changes)):
            return identity, changes
    raise Damaged("the state is missing")
