"""What a data folder truly holds: its database if that is sound, or the newest sound copy of each row."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.core.game import Games
from companion.storage import files, schema
from companion.storage.contents import Contents
from companion.storage.order import with_imports_placed
from companion.storage.reading import Reading, read, state_of
from companion.storage.recovery import notices
from companion.storage.replaying import replay
from companion.storage.rows import GameRow, Row, is_sound, sealed


class Found(NamedTuple):
    """There are notices only after damage. `file` is the database, if it is sound and needs no upgrade."""

    contents: Contents
    notices: list[notices.Notice]
    file: bytearray | None = None


def read_folder(folder: Path, games: Games) -> Found:
    """No file is changed. Raises `NewerData` or `OSError`."""
    path = folder / files.DATABASE
    backups = [folder / name for name in (files.AUTOMATIC_BACKUP, *files.OLDER_BACKUPS)]
    backed_up = state_of(backups[0])  # first, since an open table moves both files on
    live = read(path)
    state = live.contents.state
    lost_commits = backed_up and backed_up.identity == state.identity and backed_up.revision > state.revision
    if live.is_sound and live.format > 1 and not lost_commits:
        return Found(live.contents, [], live.data if live.format == schema.FORMAT else None)
    copies = []
    for backup in filter(Path.exists, backups):
        with suppress(OSError):
            copies.append(read(backup))
    if not copies and not path.exists():
        return Found(_finished(Contents()), [])
    if live.log_is_damaged and live.format > 1:
        copies.insert(0, read(path, past_log_damage=True))
    return _salvage(live, copies, games)


def _salvage(live: Reading, copies: list[Reading], games: Games) -> Found:
    identity = next(filter(None, (copy.contents.state.identity for copy in (live, *copies))), "")
    copies = [copy for copy in copies if copy.contents.state.identity in (identity, "")]
    if live.format == 1 and live.is_sound:
        copies = [copy for copy in copies if copy.is_sound]
    every = [live, *copies]
    garbled = [row for copy in every if copy.format > 1 for row in copy.garbled]
    best = Contents(_newest(row for copy in every for row in copy.contents))
    best = Contents(_newest([*best, *_patched(garbled, best)]))
    agreed = True
    if live.format == 1:
        mends, agreed = _compare_unchecked(live, copies, games)
        best = Contents([*best, *mends])
    if live.is_sound and agreed and set(best) == set(live.contents):
        return Found(_finished(best, live.format), [])
    told = _told(best, live, copies)
    return Found(_finished(best, live.format), told)


def _told(best: Contents, live: Reading, copies: list[Reading]) -> list[notices.Notice]:
    latest = copies[0] if live.log_is_damaged and copies else live
    if live.format > 1 and latest.contents.state == best.state and best.total == best.state.total != 0:
        return [notices.all_recovered]
    count = len(best.history())
    told = [notices.rebuilt(count, from_backup=any(copy.contents.games for copy in copies))]
    if live.log_is_damaged:
        told = [notices.moves_missing]
    if count and (lost := {row.id for row in live.garbled} - set(best.games)):
        told.append(notices.lost(len(lost)))
    return told


def _newest(rows: Iterable[Row]) -> list[Row]:
    """`Contents` keeps the last of each key: the highest revision, and of equals the first given."""
    return sorted(rows, key=lambda row: row.revision, reverse=True)[::-1]


def _patched(garbled: list[GameRow], best: Contents) -> Iterator[GameRow]:
    """An older copy may still have the part that was hit. The checksum says whether it had."""
    for row in garbled:
        if older := best.game(row.id):
            parts = older._asdict()
            if isinstance(row.moves, str):
                parts["moves"] = older.moves + row.moves[len(older.moves) :]
            yield from filter(is_sound, (row._replace(**{field: parts[field]}) for field in parts))


def _compare_unchecked(live: Reading, copies: list[Reading], games: Games) -> tuple[list[Row], bool]:
    """Format 1 can only be checked against its backup: the rows to take from that, and whether all agreed."""
    spare = next((copy.contents for copy in copies if copy.format == 1), Contents())
    same_age = {(type(row), row[0], row.revision): row for row in spare}
    mends: list[Row] = []
    agreed = True
    for row in live.contents:
        twin = same_age.get((type(row), row[0], row.revision), row)
        agreed &= twin == row
        if not isinstance(row, GameRow):
            mends += [] if live.is_sound or twin == row else [twin]
        elif (older := spare.game(row.id)) and row.game and older != row and not replay(row, games):
            mend = older if older.revision >= row.revision else _with_one_move_of(older, row)
            mends += [mend] if mend and replay(mend, games) else []
    return mends, agreed


def _with_one_move_of(older: GameRow, row: GameRow) -> GameRow | None:
    """With more differences, the older copy may hold a line that was undone."""
    lines = row.lines
    differing = [
        index for index, (old, new) in enumerate(zip(older.lines, lines, strict=False)) if old != new
    ]
    if len(differing) != 1:
        return None
    lines[differing[0]] = older.lines[differing[0]]
    return sealed(row._replace(moves="\n".join(lines)), row.revision)


def _finished(contents: Contents, its_format: int = schema.FORMAT) -> Contents:
    """Gives the salvage a state of its own, above every revision that has been used."""
    contents.state = contents.state._replace(revision=max((row.revision for row in contents), default=0))
    contents.change(with_imports_placed(contents) if its_format == 1 else ())
    return contents
