"""A second database that follows the first, a few moves behind.

Only the games that changed are copied, on a thread of its own, so it costs the
same however many are stored and no move waits for it.
"""

import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

from companion.core.game import Games
from companion.store import files, mending, rows, schema
from companion.store.failures import FAULTS, Damaged, NewerData, is_damage

_CHANGED = """SELECT id FROM live.games
    WHERE revision > (SELECT changes FROM main.state) AND id NOT IN (SELECT id FROM temp.bad)"""
_DELETED = "SELECT id FROM live.deleted_games"
_STEPS_UNDISTURBED = 200_000


class AutomaticBackup:
    """While `found_damage` is true the database is unsound, and nothing is copied from it."""

    def __init__(self, folder: Path, games: Games) -> None:
        self._games = games
        self._live = folder / files.DATABASE
        self._path = folder / files.AUTOMATIC_BACKUP
        self._guard = threading.Lock()
        self._thread: threading.Thread | None = None
        self._wanted = False
        self._searched = False
        self._copied = False
        self._in_a_hurry = False
        self.found_damage = False

    def lag(self, live: sqlite3.Connection) -> int:
        """How many commits it lacks. Below 0 the database has lost some, as it does if its log is damaged."""
        identity, changes = schema.state_of(live)
        with suppress(*FAULTS, NewerData), closing(files.open_to_write(self._path)) as backup:
            schema.version_of(backup, self._path)
            its_identity, its_changes = schema.state_of(backup)
            if its_identity == identity:
                return changes - its_changes
        return changes

    def request(self) -> None:
        with self._guard:
            self._wanted = True
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="backup")
                self._thread.start()

    def wait(self) -> None:
        if thread := self._thread:
            thread.join()

    def finish(self) -> None:
        """As `wait`, but a search for damage is given up."""
        self._in_a_hurry = True
        self.wait()
        self._in_a_hurry = False

    def settle(self) -> None:
        """Leaves the file fit to be read: opening it rolls back a copy that a power cut interrupted."""
        self.finish()
        with suppress(*FAULTS), closing(files.open_to_write(self._path)) as backup:
            schema.state_of(backup)

    def _work(self) -> None:
        while True:
            with self._guard:
                if not self._wanted:
                    self._thread = None
                    return
                self._wanted = False
            with suppress(*FAULTS):  # the next request tries again
                self._bring_up_to_date()

    def _bring_up_to_date(self) -> None:
        # Some damage raises no error and yet swallows what is written, so once in a run it is looked for.
        search, self._searched = not self._searched, True
        self.found_damage = self.found_damage or (search and self._is_damaged(self._live))
        if self.found_damage:
            return
        try:
            if self._path.exists():
                self._copy_changes()
                if not (search and self._is_damaged(self._path)):
                    return
        except (*FAULTS, NewerData) as fault:
            if not is_damage(fault):
                raise
        self._start_afresh()

    def _is_damaged(self, path: Path, patiently: bool = False) -> bool:
        if self._in_a_hurry and not patiently:
            return False
        try:
            with closing(files.open_to_write(path)) as connection:
                connection.set_progress_handler(
                    lambda: self._in_a_hurry and not patiently, _STEPS_UNDISTURBED
                )
                files.check(connection)
        except FAULTS as fault:
            return is_damage(fault)
        return False

    def _copy_changes(self) -> None:
        with closing(files.open_to_write(self._path)) as backup:
            if schema.version_of(backup, self._path) < len(schema.MIGRATIONS):
                raise Damaged("the backup is from before an upgrade")
            backup.execute("ATTACH ? AS live", (files.address(self._live, "mode=ro"),))
            ours, live = schema.state_of(backup), schema.state_of(backup, "live")
            if ours[0] != live[0]:
                raise Damaged("the backup is of another database")
            if ours[1] < live[1]:
                backup.execute("CREATE TABLE temp.bad (id TEXT)")
                if not self._copied:
                    backup.executemany("INSERT INTO temp.bad VALUES (?)", self._bad_games(backup))
                schema.transact(backup, [(sql, ()) for sql in _copying()])
            self._copied = True

    def _bad_games(self, backup: sqlite3.Connection) -> list[tuple[str]]:
        """What an earlier run left uncopied may have been damaged since, and must not replace a good copy."""
        bad = []
        with closing(files.open_to_write(self._live)) as live:
            for (game_id,) in backup.execute(f"{_CHANGED} AND id IN (SELECT id FROM main.games)").fetchall():
                replayed = mending.replay(rows.fetch(live, game_id), self._games)
                if replayed is None or replayed.lost_moves:
                    bad.append((game_id,))
        return bad

    def _start_afresh(self) -> None:
        from shutil import disk_usage

        if disk_usage(self._live.parent).free < 2 * self._live.stat().st_size:
            return  # the last of the space is for the game itself
        # The fault may be the database's, and then the old backup is needed.
        self.found_damage = self._is_damaged(self._live, patiently=True)
        if not self.found_damage:
            with closing(files.open_to_write(self._live)) as live, files.replacing(self._path, live):
                files.set_aside(self._path)


def _copying() -> list[str]:
    steps = []
    for table, column in schema.GAME_TABLES.items():
        steps.append(f"DELETE FROM main.{table} WHERE {column} IN ({_CHANGED} UNION ALL {_DELETED})")
        steps.append(f"INSERT INTO main.{table} SELECT * FROM live.{table} WHERE {column} IN ({_CHANGED})")
    for table in (*schema.SMALL_TABLES, "state"):
        steps += [f"DELETE FROM main.{table}", f"INSERT INTO main.{table} SELECT * FROM live.{table}"]
    return steps
