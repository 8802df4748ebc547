"""Reading a database file of any format, whole and checked.

SQLite is only given a copy of the bytes, so reading takes no lock and can change no file.
"""

import errno
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from companion.storage import files, schema, write_ahead_log
from companion.storage.contents import Contents
from companion.storage.failures import NewerData
from companion.storage.image import DAMAGE, Image
from companion.storage.rows import GameRow, Row, StoreState, is_sound

_TRIES = 20
_KNOWN_BITS = 4


class Reading(NamedTuple):
    """`contents` has the rows that can be trusted, and `garbled` the games that cannot.

    `data` is the file as it would be with its log written in.
    """

    contents: Contents
    format: int
    is_sound: bool
    garbled: Sequence[GameRow]
    log_is_damaged: bool
    data: bytearray


def read(path: Path, past_log_damage: bool = False) -> Reading:
    """It may be written to meanwhile. Raises `NewerData` or `OSError`."""
    data, log = _bytes_of(path)
    write_ahead_log.apply(data, log.written if past_log_damage else log.committed)
    found_format = format_of(data, path)
    with closing(Image(data)) as image:
        layout = [sql for (sql,) in image.ask("SELECT sql FROM sqlite_master WHERE type = 'table'")]
        if any(str(sql).startswith("CREATE TABLE moves") for sql in layout):
            from companion.storage.format_1 import read_rows

            rows, garbled = read_rows(image)
            contents, its_format = Contents(rows), 1
            whole = found_format == 1
        else:
            garbled = []
            contents, its_format = Contents(_sound_rows(image, garbled)), max(found_format, 2)
            whole = found_format > 1 and layout == schema.LAYOUT and contents.total == contents.state.total
        sound = whole and image.is_sound and bool(contents.state.identity) and not log.is_damaged
        return Reading(contents, its_format, sound, garbled, log.is_damaged, data)


def format_of(header: bytes | bytearray, path: Path) -> int:
    """0 for a file that does not say it is ours. Raises `NewerData`."""
    number = int.from_bytes(header[60:64], signed=True)
    if int.from_bytes(header[68:72]) != schema.APPLICATION_ID or number < 0:
        return 0
    if number <= schema.FORMAT:
        return number
    if (number >> _KNOWN_BITS).bit_count() == 1 and 0 < number % (1 << _KNOWN_BITS) <= schema.FORMAT:
        return 0  # a format that we know, and one stray bit far above it
    raise NewerData(path)


def state_of(path: Path) -> StoreState | None:
    """A quick look at an automatic backup of the present format, which has no log."""
    with suppress(*DAMAGE, OSError), closing(files.open_to_glance(path)) as connection:
        for values in connection.execute("SELECT * FROM state"):
            if len(values) == len(StoreState._fields) and is_sound(state := StoreState(*values)):
                return state
    return None


def _sound_rows(image: Image, garbled: list[GameRow]) -> Iterator[Row]:
    for kind, table in schema.TABLES.items():
        for values in image.table(table, kind._fields[0]):
            row = tuple.__new__(kind, values)
            if len(values) != len(kind._fields):
                image.is_sound = False
            elif is_sound(row):
                yield row
            else:
                image.is_sound = False
                garbled += [row] if isinstance(row, GameRow) else []


def _bytes_of(path: Path) -> tuple[bytearray, write_ahead_log.Log]:
    log_path, index_path = files.beside(path, "-wal"), files.beside(path, "-shm")
    for _try in range(_TRIES):
        stamp, index = files.stamp(path), _read(index_path, write_ahead_log.INDEX_HEADERS)
        start = _read(log_path, write_ahead_log.HEADER)
        data, log_bytes = _read(path), _read(log_path)
        log = write_ahead_log.read_log(bytes(log_bytes), bytes(index))
        # A writer may add to the log, but must not have started it over, nor be what looked like damage.
        again = _read(log_path) if log.is_damaged else _read(log_path, write_ahead_log.HEADER)
        if files.stamp(path) == stamp and again == (log_bytes if log.is_damaged else start):
            break
    return data, log


def _read(path: Path, most: int | None = None) -> bytearray:
    """Reads a file. One that is missing, or lies on a bad spot of the disk, gives nothing."""
    try:
        if path.is_file():
            with path.open("rb") as file:
                data = bytearray(most or files.stamp(path)[0])
                del data[file.readinto(data) :]
                return data
    except OSError as error:
        if error.errno not in (errno.ENOENT, errno.EIO):
            raise
    return bytearray()
