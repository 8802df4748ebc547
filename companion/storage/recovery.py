"""What a database or a data folder holds, read and checked without changing a file.

A folder's data is its database if that is sound, or else the newest sound copy of each row.
"""

import errno
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from companion.core import Failure
from companion.core.game import Games
from companion.core.language import N_, _, ngettext
from companion.storage import files, sqlite
from companion.storage.rows import Contents, GameRow, Row, StoreState, is_sound, new_id
from companion.storage.sqlite import FAULTS, FORMAT, Source, Values

_HEADER = 100


class NewerData(Failure):
    def __init__(self, path: Path) -> None:
        sentence = _("{file} is from a newer Boomtable, and was left untouched. Upgrade to open it.")
        super().__init__(sentence.format(file=path))


class Reading(NamedTuple):
    """What a file holds. `contents` has the rows that can be trusted, and `garbled` the games that cannot."""

    contents: Contents
    format: int = FORMAT
    is_sound: bool = False
    garbled: Sequence[GameRow] = ()


def read(path: Path) -> Reading:
    """Reads a file, to which a table may be writing. Raises `NewerData`, or one of `FAULTS`."""
    index = files.beside(path, "-shm")
    while header := _header(path):
        stamp = files.Stamp.of(path)
        try:
            found = _read_alone(path)
            # With another "write version", SQLite would take a sound file for a read-only one.
            found = found._replace(is_sound=found.is_sound and header[18] in (1, 2))
            if found.is_sound or files.Stamp.of(path) == stamp:
                return found
        except OSError:  # there is no room for a copy
            if files.Stamp.of(path) != stamp:
                continue
            files.create(index)
        if index.exists():
            with closing(sqlite.connect(path, "mode=ro&readonly_shm=1")) as shared:
                return read_from(shared, path)
    return Reading(Contents())


def _read_alone(path: Path) -> Reading:
    """Reads without SQLite's locks, since taking those makes files, and applying a log writes."""
    if not files.size_of(files.beside(path, "-wal")):
        with closing(sqlite.open_to_glance(path)) as connection:
            return read_from(connection, path)
    with files.copied(path) as copy, closing(sqlite.connect(copy, "mode=rw")) as connection:
        return read_from(connection, path)


def read_from(connection: sqlite3.Connection, path: Path) -> Reading:
    source = Source(connection)
    source.ask("BEGIN")
    try:
        source.check()
        if (found_format := _format_of(source, path)) < FORMAT:
            from companion.storage.migrations import READERS

            rows, garbled = READERS[found_format](source)
            contents = Contents(rows)
        else:
            garbled = []
            contents = Contents(_sound_rows(source, garbled))
            source.is_sound &= contents.total == contents.state.total
    finally:
        connection.rollback()
    return Reading(contents, found_format, source.is_sound and bool(contents.state.identity), garbled)


def read_head(path: Path) -> Contents | None:
    """Reads all but the past games, if a look at that much shows nothing amiss. Raises `NewerData`."""
    if files.size_of(files.beside(path, "-wal")):
        return None
    with closing(sqlite.open_to_glance(path)) as connection:
        source = Source(connection)
        if _format_of(source, path) < FORMAT:
            return None
        head = Contents(_sound_rows(source, [], "SELECT current FROM state"))
    head.total, head.top = head.state.total, head.state.top
    return head if source.is_sound and head.state.identity and _header(path)[18] in (1, 2) else None


def state_of(path: Path) -> StoreState | None:
    """Takes a quick look at an automatic backup of the present format, which has no log."""
    with suppress(*FAULTS), closing(sqlite.open_to_glance(path)) as connection:
        for values in connection.execute("SELECT * FROM state"):
            if len(values) == len(StoreState._fields) and is_sound(values):
                return StoreState(*values)
    return None


def is_ours(path: Path) -> bool:
    """Says whether a file starts as Boomtable's do, however large it is. Raises `OSError`."""
    return int.from_bytes(_header(path)[68:72]) == sqlite.APPLICATION_ID


def _header(path: Path) -> bytes:
    """Returns nothing for a file that is missing or too short, or lies on a bad spot of the disk."""
    try:
        if path.is_file():
            with path.open("rb") as file:
                return header if len(header := file.read(_HEADER)) == _HEADER else b""
    except OSError as error:
        if error.errno not in (errno.ENOENT, errno.EIO):
            raise
    return b""


def _format_of(source: Source, path: Path) -> int:
    """Goes by the tables, which a number that is one bit off cannot overrule. Raises `NewerData`."""
    layout = [str(sql) for (sql,) in source.ask("SELECT sql FROM sqlite_master WHERE type = 'table'")]
    owner, number = (
        sum(value for (value,) in source.ask(f"PRAGMA {mark}")) for mark in ("application_id", "user_version")
    )
    if layout == sqlite.LAYOUT:
        shown: int | None = FORMAT
    else:
        from companion.storage.migrations import format_shown_by

        shown = format_shown_by(layout)
    is_slip = shown is not None and (number ^ shown).bit_count() == 1
    if owner == sqlite.APPLICATION_ID and number > FORMAT and not is_slip:
        raise NewerData(path)
    source.is_sound &= owner == sqlite.APPLICATION_ID and number == shown
    return shown or (number if 0 < number < FORMAT else FORMAT)


def _sound_rows(source: Source, garbled: list[GameRow], only_games: str = "") -> Iterator[Row]:
    for kind, table in sqlite.TABLES.items():
        if kind is GameRow and only_games:
            found: list[Values] = source.ask(f"SELECT * FROM games WHERE id IN ({only_games})")
        else:
            found = source.table(table)
        for values in found:
            if len(values) != len(kind._fields):
                source.is_sound = False
            elif is_sound(values):
                yield tuple.__new__(kind, values)
            else:
                source.is_sound = False
                garbled += [GameRow(*values)] if kind is GameRow else []


Notice = Callable[[], str]
"""Something to tell the players. The words come later, once their language is known."""


def notice(sentence: str, **values: object) -> Notice:
    return lambda: _(sentence).format(**values)


ALL_RECOVERED = notice(N_("The saved data was damaged, and all of it was recovered."))
KEPT_ASIDE = notice(N_("What was damaged is kept in the data folder, in “{folder}”."), folder=files.ASIDE)
_MOVES_MISSING = notice(
    N_("The last moves may be missing from the saved data. Check them against the table.")
)
_BROUGHT_UP_TO_DATE = notice(
    N_("The saved data was older than its automatic backup, and was updated from it. Check its last moves.")
)
_OTHER_BACKUP = notice(
    N_(
        "The saved data was replaced, and its automatic backup has other play in it."
        " That backup goes to “{folder}”, and “boomtable restore” can add its games."
    ),
    folder=files.ASIDE,
)


class Found(NamedTuple):
    """A folder's data. `is_current` says that the database holds just that, in the present format."""

    contents: Contents
    notices: Sequence[Notice] = ()
    is_damaged: bool = False
    is_current: bool = False


class Expected(NamedTuple):
    """What a folder's other files say of its database."""

    backup: StoreState | None
    revisions: Mapping[str, int]

    @classmethod
    def of(cls, folder: Path) -> "Expected":
        return cls(state_of(folder / files.AUTOMATIC_BACKUP), files.last_commit(folder))

    def is_reached_by(self, state: StoreState) -> bool:
        return self.revisions.get(state.identity, 0) <= state.revision

    def is_met_by(self, state: StoreState) -> bool:
        return _is_behind(self.backup, state) and self.is_reached_by(state)


def read_folder(folder: Path, games: Games) -> Found:
    """Reads a folder, and changes no file. Raises `NewerData`, or one of `FAULTS`."""
    path = folder / files.DATABASE
    backups = [folder / name for name in (files.AUTOMATIC_BACKUP, *files.OLDER_BACKUPS)]
    expected = Expected.of(folder)  # first, since an open table moves all its files on
    live = read(path)
    if live.is_sound and live.format == FORMAT and expected.is_met_by(live.contents.state):
        return Found(live.contents, is_current=True)
    copies = []
    for backup in filter(Path.exists, backups):
        with suppress(*FAULTS):
            copies.append(read(backup))
    if not copies and not path.exists():
        return Found(Contents())
    if live.format < FORMAT:
        return _migrated(path, live, copies, games)
    found = _reconciled(live, copies)
    if not expected.is_reached_by(found.contents.state):
        found = found._replace(notices=[*found.notices, _MOVES_MISSING])
    return _committed(found)


def _is_behind(backup: StoreState | None, live: StoreState) -> bool:
    """Says whether a backup looks like an earlier copy of the database, as it should."""
    if backup is None or backup == live:
        return True
    return backup.identity == live.identity and backup.revision < live.revision


def _committed(found: Found, rows: Iterable[Row] = ()) -> Found:
    """Gives what was put together a state of its own, above every revision that has been used."""
    contents = found.contents
    contents.state = contents.state._replace(revision=max((row.revision for row in contents), default=0))
    contents.change(rows)
    return found


def _migrated(path: Path, live: Reading, copies: list[Reading], games: Games) -> Found:
    from companion.storage import migrations

    own = (copy for copy in copies if copy.contents.state.identity == live.contents.state.identity)
    spare = next((copy.contents for copy in own if copy.format == live.format), Contents())
    if mends := migrations.mends(live.contents, live.format, live.is_sound, spare, games):
        live = live._replace(contents=Contents([*live.contents, *mends]), is_sound=False)
    found = _reconciled(live, copies)
    if migrations.log_is_cut_short(path):
        found = found._replace(notices=[_MOVES_MISSING], is_damaged=True)
    return _committed(found, migrations.upgrades(found.contents, live.format))


def _reconciled(live: Reading, copies: list[Reading]) -> Found:
    """A sound database is never overruled: a backup may only take it further along the same line."""
    if not live.is_sound:
        return _salvaged(live, copies)
    ours = live.contents
    spare = next((copy for copy in copies if copy.contents.state.identity), None)
    if spare is None or _is_behind(spare.contents.state, ours.state):
        return Found(ours)
    if spare.is_sound and all(_leads_to(row, spare.contents, ours.state) for row in ours):
        return Found(spare.contents, [_BROUGHT_UP_TO_DATE])
    ours.state = ours.state._replace(identity=new_id())  # so that no backup of the other line mends this one
    return Found(ours, [_OTHER_BACKUP])


def _leads_to(row: Row, backup: Contents, state: StoreState) -> bool:
    later = backup.version_of(row)
    if later is None or later.revision <= state.revision:
        return later == row
    if isinstance(row, GameRow) and isinstance(later, GameRow):
        return bool(later.game) and later.spelled().startswith(row.spelled())
    return backup.state.identity == state.identity


def _salvaged(live: Reading, copies: list[Reading]) -> Found:
    identity = next(filter(None, (copy.contents.state.identity for copy in (live, *copies))), "")
    copies = [copy for copy in copies if copy.contents.state.identity in (identity, "")]
    every = [live, *copies]
    best = _newest(row for copy in every for row in copy.contents)
    best = _newest([*best, *_patched([row for copy in every for row in copy.garbled], best)])
    if live.contents.state == best.state and best.total == best.state.total != 0:
        return Found(best, [ALL_RECOVERED], is_damaged=True)
    count = len(best.history())
    notices = [_rebuilt(count, from_backup=any(copy.contents.games for copy in copies))]
    if count and (lost := {row.id for row in live.garbled} - set(best.games)):
        notices.append(_lost(len(lost)))
    return Found(best, notices, is_damaged=True)


def _newest(rows: Iterable[Row]) -> Contents:
    """Keeps of each row the highest revision, and of equals the first given."""
    return Contents(sorted(rows, key=lambda row: row.revision, reverse=True)[::-1])


def _patched(garbled: list[GameRow], best: Contents) -> Iterator[GameRow]:
    """An older copy may still have the part that was hit. The checksum says whether it had."""
    for row in garbled:
        if older := best.game(row.id):
            parts = older._asdict()
            if isinstance(row.moves, str):
                parts["moves"] = older.moves + row.moves[len(older.moves) :]
            yield from filter(is_sound, (row._replace(**{field: parts[field]}) for field in parts))


def _rebuilt(games: int, from_backup: bool) -> Notice:
    def sentence() -> str:
        if not games:
            return _("The saved data was damaged, and no game could be recovered from it.")
        if from_backup:
            return ngettext(
                "The saved data was damaged. {count} game was recovered with the automatic backup;"
                " check its last moves.",
                "The saved data was damaged. {count} games were recovered with the automatic backup;"
                " check the last moves.",
                games,
            ).format(count=games)
        return ngettext(
            "The saved data was damaged. {count} game was recovered from it.",
            "The saved data was damaged. {count} games were recovered from it.",
            games,
        ).format(count=games)

    return sentence


def _lost(games: int) -> Notice:
    return lambda: ngettext(
        "{count} saved game was too damaged to open.", "{count} saved games were too damaged to open.", games
    ).format(count=games)
