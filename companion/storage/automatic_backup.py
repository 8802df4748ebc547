"""Copies of the data beside it: one a few moves behind, and two that are evenings older.

They are written from memory, never from the database, so damage to that cannot spread. It is done on a
thread of its own, and no move waits for it.
"""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

from companion.storage import files, sqlite
from companion.storage.recovery import NewerData, read, state_of
from companion.storage.rows import Contents, StoreState
from companion.storage.sqlite import FAULTS

COMMITS_BETWEEN_BACKUPS = 10
COMMITS_BETWEEN_GENERATIONS = 300


class AutomaticBackup:
    """The writer of a folder's automatic backups."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / files.AUTOMATIC_BACKUP
        self._older = [folder / name for name in files.OLDER_BACKUPS]
        self._worker = ThreadPoolExecutor(1, "backup")
        self._last: Future[None] | None = None
        self._holds: StoreState | None = None  # not known until the file has been checked

    def request(self, contents: Contents) -> None:
        if self._last:
            self._last.cancel()
        self._last = self._worker.submit(self._update, contents.copy())

    def wait(self) -> None:
        """Waits until it is idle. The next request checks the file afresh."""
        if last := self._last:
            self._last = None
            last.result()
        self._holds = None

    def _update(self, contents: Contents) -> None:
        with suppress(*FAULTS):  # the next request tries again
            self._follow(contents)
            self._keep_generation(contents)

    def _follow(self, contents: Contents) -> None:
        holds, self._holds = self._holds, None
        try:
            if holds is None or holds != state_of(self._path):
                holds = self._check(contents)
            if holds and holds != contents.state:
                with closing(sqlite.open_to_write(self._path)) as backup:
                    sqlite.write(backup, [row for row in contents if row.revision > holds.revision])
        except (*FAULTS, NewerData) as fault:
            if self._path.exists() and not sqlite.is_damage(fault):
                raise
            holds = None
        if not holds:
            self._need_room()
            with files.replacing(self._path) as draft:
                sqlite.fill(draft, contents)
                files.set_aside(self._path)
        self._holds = contents.state

    def _check(self, contents: Contents) -> StoreState | None:
        """Returns the file's state, if it is sound and the later rows would bring it up to date."""
        sqlite.open_to_write(self._path, "PRAGMA user_version").close()  # undoes a write cut off half way
        found = read(self._path)
        state = found.contents.state
        if not found.is_sound or found.format != sqlite.FORMAT or state.identity != contents.state.identity:
            return None
        if state.revision >= contents.state.revision:
            return state if state == contents.state else None
        total = state.total
        for row in contents:
            if row.revision > state.revision and row is not contents.state:
                before = found.contents.version_of(row)
                total ^= row.checksum ^ (before.checksum if before else 0)
        return state if total == contents.total else None

    def _keep_generation(self, contents: Contents) -> None:
        newer, oldest = self._older
        kept, now = state_of(newer), contents.state
        due = not kept or not 0 <= now.revision - kept.revision < COMMITS_BETWEEN_GENERATIONS
        if contents.games and (due or (kept and kept.identity != now.identity)):
            self._need_room()
            with files.replacing(newer) as draft:
                source, copy = sqlite.open_to_glance(self._path), sqlite.open_to_write(draft)
                with closing(source), closing(copy):
                    source.backup(copy)
                if kept:
                    newer.replace(oldest)

    def _need_room(self) -> None:
        from shutil import disk_usage

        folder = self._path.parent
        if disk_usage(folder).free < 2 * files.size_of(folder / files.DATABASE):
            raise OSError("the last of the space is for the game itself")


def backup_is_damaged(folder: Path) -> bool:
    """Says whether the automatic backup is damaged. One whose writing is unfinished is not."""
    path = folder / files.AUTOMATIC_BACKUP
    with suppress(*FAULTS, NewerData):
        if path.exists() and not read(path).is_sound and not files.beside(path, "-journal").exists():
            return not read(path).is_sound
    return False
