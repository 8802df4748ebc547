"""Building a sound database from all that can be read in a damaged one and its automatic backup."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from companion.core.game import Games
from companion.store import files, mending, notices, rows, schema
from companion.store.failures import FAULTS
from companion.store.rows import GameRows, Heading, Row
from companion.store.schema import Statement

# Each walks other pages, or the same ones from the other end, so one may get past what stops another.
_WAYS_TO_GAMES = tuple(
    f"SELECT id FROM games ORDER BY {column} {direction}"
    for column in ("id", "played", "revision")
    for direction in ("ASC", "DESC")
)


class Wreck:
    """A database file, read for whatever it still gives."""

    def __init__(self, path: Path) -> None:
        self._connection: sqlite3.Connection | None = None
        with suppress(*FAULTS), files.closed_on_error(files.open_to_read(path, forgiving=True)) as found:
            version = schema.version_of(found, path)
            if version < len(schema.MIGRATIONS):
                with closing(found):
                    self._connection = files.copy_in_memory(found)
                schema.migrate(self._connection, version)
            else:
                self._connection = found

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def read(self, sql: str, values: Sequence[Any] = ()) -> list[Row]:
        found: list[Row] = []
        if self._connection:
            with suppress(*FAULTS, MemoryError):  # a garbled length can ask for gigabytes
                found.extend(self._connection.execute(sql, values))
        return found

    @property
    def changes(self) -> int:
        return max(
            (row[0] for row in self.read("SELECT changes FROM state") if type(row[0]) is int), default=-1
        )

    def game_ids(self) -> set[str]:
        ways = (*_WAYS_TO_GAMES, "SELECT last_played FROM state")
        return {row[0] for sql in ways for row in self.read(sql) if isinstance(row[0], str)}

    def revision(self, game_id: str) -> int:
        found = self.read("SELECT revision FROM games WHERE id = ?", (game_id,))
        return found[0][0] if found and isinstance(found[0][0], int) else -1

    def game(self, game_id: str) -> GameRows | None:
        found = self.read(f"SELECT {rows.HEADING_COLUMNS} FROM games WHERE id = ?", (game_id,))
        if not found:
            return None
        heading = Heading(*found[0])._replace(id=game_id)
        return GameRows(heading, *(self.read(sql, (game_id,)) for sql in rows.PARTS))


def salvage(folder: Path, games: Games) -> tuple[sqlite3.Connection, list[notices.Notice]]:
    """The new database is in memory. No file is changed."""
    with ExitStack() as stack:
        live = stack.enter_context(closing(Wreck(folder / files.DATABASE)))
        backup = stack.enter_context(closing(Wreck(folder / files.AUTOMATIC_BACKUP)))
        sound = _sound_copy(folder / files.AUTOMATIC_BACKUP, live)
        rebuilt = sound or files.blank()
        older, newer = sorted((backup, live), key=lambda wreck: wreck.changes)
        schema.transact(rebuilt, _small_tables(older, newer))
        deleted = {row[0] for row in rebuilt.execute("SELECT id FROM deleted_games")} - newer.game_ids()
        troubles: list[mending.Replayed | None] = []
        for game_id in sorted(live.game_ids() | backup.game_ids()):
            if game_id in deleted:
                schema.transact(rebuilt, rows.delete(game_id))
            elif not sound or not 0 <= backup.revision(game_id) >= live.revision(game_id):
                best = _best_copy(game_id, live, backup, games)
                if best:
                    schema.transact(rebuilt, rows.put_back(best.saved, best.heading))
                if not best or best.lost_moves:
                    troubles.append(best)
        count = rebuilt.execute("SELECT count(*) FROM games").fetchone()[0]
        told = [notices.rebuilt(count, from_backup=backup.changes >= 0)]
        if cut := [trouble.lost_moves for trouble in troubles if trouble]:
            told.append(notices.mended(max(cut)))
        if count and None in troubles:
            told.append(notices.lost(troubles.count(None)))
        return rebuilt, told


def _sound_copy(path: Path, live: Wreck) -> sqlite3.Connection | None:
    """Starting from the whole backup saves going through thousands of games one by one."""
    with suppress(*FAULTS), files.closed_on_error(files.snapshot(path)) as copy:
        files.check(copy)
        if live.read("SELECT identity FROM state") in ([], [schema.state_of(copy)[:1]]):
            return copy
        copy.close()
    return None


def _small_tables(older: Wreck, newer: Wreck) -> Iterator[Statement]:
    yield "UPDATE state SET changes = max(changes, ?) + 1", (newer.changes,)
    for wreck in (older, newer):
        for row in wreck.read("SELECT current, last_played FROM state"):
            yield "UPDATE state SET current = ?, last_played = ?", row
        for table in schema.SMALL_TABLES:
            for row in wreck.read(f"SELECT * FROM {table}"):
                if None not in row:
                    yield f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row


def _best_copy(game_id: str, live: Wreck, backup: Wreck, games: Games) -> mending.Replayed | None:
    older, newer = sorted((backup, live), key=lambda wreck: wreck.revision(game_id))
    found, spare = newer.game(game_id), older.game(game_id)
    return mending.mend(found, spare, games) if found else mending.replay(spare, games)
