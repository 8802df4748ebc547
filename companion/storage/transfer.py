"""Moving everything to another machine: a backup in one file, and a restore that only ever adds."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from companion.core.failure import Failure
from companion.core.game import Games
from companion.core.language import _
from companion.core.names import name_key
from companion.storage import files, matching, rows, schema
from companion.storage.contents import Contents
from companion.storage.failures import FAULTS, cause
from companion.storage.order import placed, with_imports_placed
from companion.storage.players import Roster
from companion.storage.reading import format_of, read
from companion.storage.replaying import replay
from companion.storage.rows import GameRow, PlayerRow, Row
from companion.storage.store import Store

_OWN_FILES = (files.DATABASE, files.AUTOMATIC_BACKUP, *files.OLDER_BACKUPS, files.PRIVATE)


class Restored(NamedTuple):
    added: int
    already_there: int


def write_backup(store: Store, path: Path) -> int:
    """How many games it holds. Raises `Failure`."""
    if _is_empty(store.contents):
        raise Failure(_("There is nothing to back up in {folder}.").format(folder=store.database.folder))
    target = path.resolve()
    try:
        if not _may_replace(target, store.database.folder):
            raise Failure(_("{file} exists and is not a backup, so it was left alone.").format(file=path))
        with files.replacing(target, store.database.file or store.contents):
            return len(store.contents.history())
    except FAULTS as fault:
        raise Failure(_("{file} cannot be written: {cause}").format(file=path, cause=cause(fault))) from fault


def backup_bytes(store: Store) -> bytes:
    """What `write_backup` would put in a file, for a download. Call it on the store's thread."""
    with closing(files.in_memory()) as copy:
        schema.fill(copy, store.contents)
        return copy.serialize()


def read_backup(path: Path, games: Games) -> Contents:
    """Reads a backup, and checks every page and row. Raises `Failure`."""
    try:
        path.stat()
        found = read(path)
    except OSError as fault:
        raise Failure(_("{file} cannot be read: {cause}").format(file=path, cause=cause(fault))) from fault
    backup = found.contents
    # Without checksums, only the rules can tell a garbled move.
    unchecked = [row for row in backup.history() if row.game in games] if found.format == 1 else []
    if not found.is_sound or not all(replay(row, games) for row in unchecked):
        raise Failure(_("{file} is not a Boomtable backup, or is damaged.").format(file=path))
    if _is_empty(backup):
        raise Failure(_("{file} holds no games, players or settings.").format(file=path))
    backup.change(with_imports_placed(backup) if found.format == 1 else ())
    return backup


def restore(store: Store, backup: Contents) -> Restored:
    """Adds what the store lacks, in one commit. Raises `Failure` if the disk refuses."""
    here, theirs = store.contents, backup.history()
    history = here.history()
    partners = _partners(theirs, history)
    further = {
        ours.id: matching.continued(ours, row)
        for row in theirs
        if (ours := partners.get(row.id)) and ours.cursor < row.cursor
    }
    new = {row.id: _beside(row, here) for row in theirs if row.id not in partners}
    new = {game_id: row for game_id, row in new.items() if not here.game(row.id)}
    changes: list[Row] = [
        *further.values(),
        *placed(list(new.values()), [further.get(row.id, row) for row in history]),
        *_missing_players(store, backup),
        *(row for key, row in backup.settings.items() if key not in here.settings),
    ]
    if not (store.current() or here.game(here.state.last_played)):  # nothing has been played at this table
        ids = {game_id: row.id for game_id, row in (partners | new).items()}
        current, last_played = (ids.get(backup.state.current or ""), ids.get(backup.state.last_played or ""))
        changes.append(here.state._replace(current=current, last_played=last_played))
    store.database.commit_or_fail(changes)
    added = len(new) + len(further)
    return Restored(added, len(theirs) - added)


def _partners(theirs: list[GameRow], ours: list[GameRow]) -> dict[str, GameRow]:
    """Finds the row here of each game that the backup has too. No row is given twice."""
    free, by_opening = {row.id: row for row in ours}, defaultdict(list)
    partners: dict[str, GameRow] = {}
    for find in (matching.copy_of, matching.other_stage_of):
        for row in theirs:
            if row.id in free and find(row, [free[row.id]]):
                partners[row.id] = free.pop(row.id)
    for row in free.values():
        by_opening[matching.opening(row)].append(row)
    for find in (matching.copy_of, matching.other_stage_of):
        for row in (row for row in theirs if row.id not in partners):
            alike = by_opening[matching.opening(row)]
            # Two games that were each played at a table are two games, however alike.
            if partner := find(row, (other for other in alike if row.origin or other.origin)):
                partners[row.id] = partner
                alike.remove(partner)
    return partners


def _beside(row: GameRow, here: Contents) -> GameRow:
    """A game that went its own way on each side is kept twice. A second restore comes to the same id."""
    if not here.game(row.id):
        return row
    entries = enumerate(rows.to_game(row).entries, 1)
    moves = [(number, str(played.move), int(played.by_stand_in)) for number, played in entries]
    twin = hashlib.sha256(repr((row.id, moves)).encode()).hexdigest()[: len(row.id)]
    return row._replace(id=twin, origin=row.id)


def _missing_players(store: Store, backup: Contents) -> Iterator[PlayerRow]:
    """One whose name is taken here comes as removed, which gives their games to the name's holder."""
    taken = Roster(store).saved
    for row in backup.players.values():
        wanted, ours = not row.removed and name_key(row.name) not in taken, store.contents.players.get(row.id)
        if ours is None or (wanted and ours.removed):
            yield row._replace(removed=int(not wanted))


def _is_empty(contents: Contents) -> bool:
    players = contents.players.values()
    return not (contents.history() or contents.settings or any(not row.removed for row in players))


def _may_replace(path: Path, folder: Path | None) -> bool:
    if folder is not None and path.parent == folder.resolve() and path.name.startswith(_OWN_FILES):
        return False
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return True
    if not path.is_file() or path.name == files.DATABASE:
        return False
    with path.open("rb") as existing:
        return bool(format_of(existing.read(files.HEADER), path))
