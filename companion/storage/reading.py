"""Reading a database of any format, whole and checked, without changing a file."""

import errno
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from companion.core import Failure
from companion.core.language import _
from companion.storage import files, sqlite
from companion.storage.rows import Contents, GameRow, Row, StoreState, is_sound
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
