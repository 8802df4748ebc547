"""A second database that follows the first, a few moves behind.

Only the games that changed are copied, by SQLite alone and on a thread of its own, so it costs the
same however many are stored and no move waits for it.
"""

import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

from companion.store import files, schema
from companion.store.failures import FAULTS, Damaged, NewerData, is_damage

_CHANGED = "SELECT id FROM live.games WHERE revision > (SELECT changes FROM main.state)"
_DELETED = "SELECT id FROM live.deleted_games"


class AutomaticBackup:
    def __init__(self, folder: Path) -> None:
        self._live = folder / files.DATABASE
        self._path = folder / files.AUTOMATIC_BACKUP
        self._guard = threading.Lock()
        self._thread: threading.Thread | None = None
        self._wanted = False
        self._check_wanted = False
        self._checked = False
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

    def request(self, check: bool = False) -> None:
        """With `check`, the whole backup is read for damage too, once in a run."""
        with self._guard:
            self._wanted = True
            self._check_wanted |= check and not self._checked
            self._checked |= check
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="backup")
                self._thread.start()

    def wait(self) -> None:
        if thread := self._thread:
            thread.join()

    def _work(self) -> None:
        while True:
            with self._guard:
                if not self._wanted:
                    self._thread = None
                    return
                check, self._wanted, self._check_wanted = self._check_wanted, False, False
            with suppress(*FAULTS):  # the next request tries again
                self._bring_up_to_date(check)

    def _bring_up_to_date(self, check: bool) -> None:
        try:
            if self._path.exists():
                self._copy_changes(check)
                return
        except (*FAULTS, NewerData) as fault:
            if not is_damage(fault):
                raise
        self._start_afresh()

    def _copy_changes(self, check: bool) -> None:
        with closing(files.open_to_write(self._path)) as backup:
            if schema.version_of(backup, self._path) < len(schema.MIGRATIONS):
                raise Damaged("the backup is from before an upgrade")
            backup.execute("ATTACH ? AS live", (files.address(self._live, "mode=ro"),))
            ours, live = schema.state_of(backup), schema.state_of(backup, "live")
            if ours[0] != live[0]:
                raise Damaged("the backup is of another database")
            if ours[1] < live[1]:
                schema.transact(backup, [(sql, ()) for sql in _copying()])
            if check:
                files.check(backup)

    def _start_afresh(self) -> None:
        from shutil import disk_usage

        if disk_usage(self._live.parent).free < 2 * self._live.stat().st_size:
            return  # the last of the space is for the game itself
        with closing(files.open_to_write(self._live)) as live:
            try:
                files.check(live)  # the fault may be the database's, and then the old backup is needed
            except FAULTS as fault:
                self.found_damage = is_damage(fault)
                return
            with files.replacing(self._path, live):
                files.set_aside(self._path)


def _copying() -> list[str]:
    steps = []
    for table, column in schema.GAME_TABLES.items():
        steps.append(f"DELETE FROM main.{table} WHERE {column} IN ({_CHANGED} UNION ALL {_DELETED})")
        steps.append(f"INSERT INTO main.{table} SELECT * FROM live.{table} WHERE {column} IN ({_CHANGED})")
    for table in (*schema.SMALL_TABLES, "state"):
        steps += [f"DELETE FROM main.{table}", f"INSERT INTO main.{table} SELECT * FROM live.{table}"]
    return steps
