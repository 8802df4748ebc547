"""Moving everything to another machine: a backup in one file, and a restore that only ever adds."""

import hashlib
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from companion.core import Failure
from companion.core.game import Games
from companion.core.language import _
from companion.core.names import name_key
from companion.storage import files, matching, migrations, rows, sqlite
from companion.storage.matching import Matcher
from companion.storage.players import Roster
from companion.storage.recovery import is_ours, read
from companion.storage.rows import Contents, GameRow, PlayerRow, Row, with_scores
from companion.storage.sqlite import FAULTS, cause
from companion.storage.store import Store

_OWN_FILES = (files.DATABASE, files.AUTOMATIC_BACKUP, *files.OLDER_BACKUPS, files.PRIVATE)
_MARKERS = (files.OPEN_LOCK, files.UNSAVED_LOCK, files.LAST_COMMIT)


def write_backup(store: Store, path: Path) -> Path | None:
    """Returns where an earlier backup went, if it has games that this one lacks. Raises `Failure`."""
    contents, target = store.contents, path.resolve()
    if _is_empty(contents):
        raise Failure(_("There is nothing to back up in {folder}.").format(folder=store.folder))
    try:
        if not _may_replace(target, store.folder):
            raise Failure(_("{file} exists and is not a backup, so it was left alone.").format(file=path))
        earlier = _free_name(target) if files.size_of(target) and _has_more(target, contents) else None
        with files.replacing(target) as draft:
            sqlite.fill(draft, contents)
            if earlier:
                target.rename(earlier)
    except FAULTS as fault:
        raise Failure(_("{file} cannot be written: {cause}").format(file=path, cause=cause(fault))) from fault
    return earlier


def read_backup(path: Path, games: Games) -> Contents:
    """Reads a backup, and checks every page and row. Raises `Failure`."""
    try:
        path.stat()
        found = read(path) if is_ours(path) else None
    except FAULTS as fault:
        raise Failure(_("{file} cannot be read: {cause}").format(file=path, cause=cause(fault))) from fault
    if not (found and found.is_sound and migrations.is_believable(found.contents, found.format, games)):
        raise Failure(_("{file} is not a Boomtable backup, or is damaged.").format(file=path))
    backup = found.contents
    if _is_empty(backup):
        raise Failure(_("{file} holds no games, players or settings.").format(file=path))
    backup.change(migrations.upgrades(backup, found.format))
    return backup


def restore(store: Store, backup: Contents) -> int:
    """Adds what the store lacks, in one commit, and counts those games. Raises `Failure`."""
    here, theirs = store.contents, backup.history()
    partners = _partners(theirs, here)
    further = {
        ours.id: with_scores(matching.continued(ours, row), store.games)
        for row in theirs
        if (ours := partners.get(row.id)) and matching.is_further(row, ours)
    }
    new = {row.id: _beside(row, here) for row in theirs if row.id not in partners}
    new = {game_id: with_scores(row, store.games) for game_id, row in new.items() if not here.game(row.id)}
    history = [further.get(row.id, row) for row in here.history()]
    changes: list[Row] = [
        *further.values(),
        *matching.placed(list(new.values()), history, by_date=False),
        *_missing_players(store, backup),
        *(row for key, row in backup.settings.items() if key not in here.settings),
    ]
    if not (store.current() or here.game(here.state.last_played)):  # nothing has been played at this table
        ids = {game_id: row.id for game_id, row in (partners | new).items()}
        current, last_played = (ids.get(backup.state.current or ""), ids.get(backup.state.last_played or ""))
        changes.append(here.state._replace(current=current, last_played=last_played))
    store.write_or_fail(changes)
    return len(new) + len(further)


def _partners(theirs: list[GameRow], here: Contents) -> dict[str, GameRow]:
    """Finds the row here of each game that the backup has too. No row is given twice."""
    finders = (matching.copy_of, matching.other_stage_of)
    partners = {
        row.id: ours
        for row in theirs
        if (ours := here.game(row.id)) and (ours == row or any(find(row, [ours]) for find in finders))
    }
    free = Matcher(row for row in here.history() if row.id not in partners)
    for find in finders:
        for row in (row for row in theirs if row.id not in partners):
            # Two games that were each played at a table are two games, however alike.
            if partner := find(row, (other for other in free.alike(row) if row.origin or other.origin)):
                partners[row.id] = partner
                free.remove(partner)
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
    is_own = path.name.startswith(_OWN_FILES) or path.name in _MARKERS
    if is_own and folder and path.parent == folder.resolve():
        return False
    if not path.exists() or (path.is_file() and not files.size_of(path)):
        return True
    return path.name != files.DATABASE and is_ours(path)


def _has_more(path: Path, here: Contents) -> bool:
    """Says whether an earlier backup may have a game, or moves of one, that the new one lacks."""
    found = read(path)
    earlier = found.contents
    is_own = earlier.state.identity == here.state.identity
    played_on = [
        row
        for row in earlier.history()
        if is_own and (ours := here.game(row.id)) and ours.revision > row.revision
    ]
    partners = _partners(earlier.history(), here) | {row.id: row for row in played_on}
    return not found.is_sound or any(
        row.id not in partners or matching.is_further(row, partners[row.id]) for row in earlier.history()
    )


def _free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-earlier-{number}") for number in count(1))
    return next(name for name in names if not name.exists())
