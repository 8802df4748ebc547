"""Moving everything to another machine: a backup in one file, and a restore that only ever adds."""

import hashlib
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from companion.core.failure import Failure
from companion.core.game import Games
from companion.core.language import _
from companion.core.names import folded
from companion.store import files, mending, rows, schema
from companion.store.database import Database
from companion.store.failures import FAULTS, Damaged, cause, is_damage
from companion.store.players import Roster, storing
from companion.store.schema import Statement
from companion.store.store import Store


class Restored(NamedTuple):
    added: int
    already_there: int


def write_backup(store: Store, path: Path) -> int:
    """How many games it holds. Each is checked, and mended if need be. Raises `Failure`."""
    store.database.read(files.check)
    if _is_empty(store):
        raise Failure(_("There is nothing to back up in {folder}.").format(folder=store.database.folder))
    target = path.resolve()
    if not _may_replace(target, store.database.folder):
        raise Failure(_("{file} exists and is not a backup, so it was left alone.").format(file=path))
    for game_id in _game_ids(store):
        with suppress(KeyError):
            store.load(game_id)
    try:
        with files.replacing(target, store.database.read(lambda connection: connection)):
            return len(_game_ids(store))
    except FAULTS as fault:
        raise Failure(_("{file} cannot be written: {cause}").format(file=path, cause=cause(fault))) from fault


def backup_bytes(store: Store) -> bytes:
    """What `write_backup` would put in a file, for a download. Call it on the store's thread."""
    with closing(store.database.read(files.copy_in_memory)) as copy:
        return files.as_bytes(copy)


def read_backup(path: Path, games: Games) -> Store:
    """In memory, with every page and every game checked. Raises `Failure`."""
    try:
        path.stat()
        with files.closed_on_error(files.snapshot(path)) as connection:
            files.check(connection)
            backup = Store(Database(connection), games)
            for game_id in _game_ids(backup):
                _check_game(_rows(backup, game_id), games)
            if _is_empty(backup):
                raise Failure(_("{file} holds no games, players or settings.").format(file=path))
            return backup
    except (*FAULTS, rows.Garbled) as fault:
        if is_damage(fault):
            raise Failure(_("{file} is not a Boomtable backup, or is damaged.").format(file=path)) from fault
        raise Failure(_("{file} cannot be read: {cause}").format(file=path, cause=cause(fault))) from fault


def restore(store: Store, backup: Store) -> Restored:
    """Adds what the store lacks, in one commit. Raises `Failure` if the disk refuses."""
    store.database.read(files.check)
    here = set(_game_ids(store))
    theirs = _game_ids(backup)
    places = {game_id: _place(store, backup, game_id) if game_id in here else game_id for game_id in theirs}
    new = {game_id: place for game_id, place in places.items() if place}
    players = list(_missing_players(Roster(store), Roster(backup)))

    def statements() -> Iterator[Statement]:
        for game_id, place in new.items():
            found = _rows(backup, game_id)
            saved = rows.to_game(found)._replace(id=place)
            yield from rows.put(saved, bool(found.heading.abandoned), found.heading.imported)
        yield from players
        for setting in backup.database.query("SELECT key, value FROM settings"):
            yield "INSERT OR IGNORE INTO settings (key, value) VALUES (?, ?)", setting
        latest = (new.get(backup.current() or ""), new.get(backup.last_played() or ""))
        yield (
            "UPDATE state SET current = coalesce(?, current), last_played = coalesce(?, last_played)",
            latest,
        )

    store.database.commit_or_fail(statements())
    return Restored(len(new), len(theirs) - len(new))


def _place(store: Store, backup: Store, game_id: str) -> str | None:
    """For a game on both sides, the id to restore it under, or None if it adds nothing."""
    theirs = _rows(backup, game_id).moves
    if _rows(store, game_id).moves == theirs:
        return None
    try:
        store.load(game_id)
    except KeyError:
        return game_id
    ours = _rows(store, game_id).moves
    if ours[: len(theirs)] == theirs:
        return None
    if theirs[: len(ours)] == ours:
        return game_id
    # Each side went its own way, so both are kept. A second restore comes to the same id.
    twin = hashlib.sha256(repr((game_id, theirs)).encode()).hexdigest()[: len(game_id)]
    return None if store.database.query("SELECT 1 FROM games WHERE id = ?", (twin,)) else twin


def _missing_players(ours: Roster, theirs: Roster) -> Iterator[Statement]:
    """One whose name is taken here comes as removed, which gives their games to the name's holder."""
    for player in theirs.ever.values():
        wanted = player in theirs.saved.values() and folded(player.name) not in ours.saved
        if player.id not in ours.ever or (wanted and ours.ever[player.id] not in ours.saved.values()):
            yield storing(player, removed=not wanted)


def _check_game(found: rows.GameRows, games: Games) -> None:
    rows.to_game(found)
    if found.heading.game in games:
        replayed = mending.replay(found, games)
        if replayed is None or replayed.lost_moves:
            raise Damaged("a game does not replay")


def _rows(store: Store, game_id: str) -> rows.GameRows:
    found = store.database.read(lambda connection: rows.fetch(connection, game_id))
    if found is None:
        raise Damaged("a listed game is missing")
    return found


def _game_ids(store: Store) -> list[str]:
    return [row[0] for row in store.database.query("SELECT id FROM games ORDER BY played")]


def _is_empty(store: Store) -> bool:
    return not (store.last_played() or Roster(store).saved or store.settings())


def _may_replace(path: Path, folder: Path | None) -> bool:
    in_data_folder = folder is not None and path.parent == folder.resolve()
    if in_data_folder and path.name.startswith((files.DATABASE, files.AUTOMATIC_BACKUP, files.PRIVATE)):
        return False
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return True
    with suppress(*FAULTS), closing(files.open_to_read(path, forgiving=True)) as existing:
        schema.version_of(existing, path)
        return path.name != files.DATABASE
    return False
