"""SQLite's write-ahead log, read here because SQLite drops all that follows a bad frame without a word.

The layout is that of https://www.sqlite.org/fileformat2.html#the_write_ahead_log and walformat.html.
"""

import struct
from typing import NamedTuple

HEADER = 32
INDEX_HEADERS = 96
_FRAME_HEADER = 24
_USUAL_PAGE = 4096


class Frame(NamedTuple):
    """`commit` is the database's size in pages if a commit ends here, or else 0."""

    number: int
    page: int
    commit: int
    data: memoryview


class Log(NamedTuple):
    """`committed` is what SQLite would use. `written` is every frame, sound or not."""

    committed: list[Frame]
    written: list[Frame]
    is_damaged: bool


def read_log(log: bytes, index: bytes) -> Log:
    """`index` is the start of the `-shm` file, which knows how far the last commit reached."""
    if len(log) < HEADER:
        return Log([], [], False)
    order, salts, view = ">" if log[3] & 1 else "<", log[16:24], memoryview(log)
    sums = _add_up(order, (0, 0), log[:24])
    sound = sums == struct.unpack_from(">II", log, 24)
    size = _FRAME_HEADER + (int.from_bytes(log[8:12]) if sound else _USUAL_PAGE)
    written: list[Frame] = []
    good = 0
    for number, start in enumerate(range(HEADER, len(log) - size + 1, size), 1):
        page, commit, its_salts, *its_sums = struct.unpack_from(">II8sII", log, start)
        if not _same_log(its_salts, salts):
            sound = False
            continue
        written.append(Frame(number, page, commit, view[start + _FRAME_HEADER : start + size]))
        if sound:
            sums = _add_up(order, sums, log[start : start + 8] + written[-1].data)
            sound = its_salts == salts and tuple(its_sums) == sums
            good = number if sound and commit else good
    commits_lost = sum(1 for frame in written[good:] if frame.commit)
    reached = _reached(index, salts)
    # One commit may have been cut off half written, and then nobody was told that it was saved.
    is_damaged = commits_lost > 1 or (bool(commits_lost) if reached is None else reached > good)
    return Log(written[:good], written, is_damaged)


def apply(image: bytearray, frames: list[Frame]) -> None:
    """Writes the frames' pages into a database's bytes."""
    for frame in frames:
        size = len(frame.data)
        if 0 < frame.page <= max(len(image) // size + len(frames), min(frames[-1].commit, 1 << 16)):
            image.extend(bytes(max(0, frame.page * size - len(image))))
            image[(frame.page - 1) * size : frame.page * size] = frame.data


def _same_log(salts: bytes, others: bytes) -> bool:
    """Both salts change when the log starts over, so one that differs alone is damage."""
    return salts[:4] == others[:4] or salts[4:] == others[4:]


def _reached(index: bytes, salts: bytes) -> int | None:
    header, twin = index[: INDEX_HEADERS // 2], index[INDEX_HEADERS // 2 :]
    if header and header == twin and _same_log(header[32:40], salts):
        return int(struct.unpack_from("=I", header, 16)[0])
    return None


def _add_up(order: str, sums: tuple[int, int], data: bytes) -> tuple[int, int]:
    first, second = sums
    for even, odd in struct.iter_unpack(f"{order}II", data):
        first = (first + even + second) & 0xFFFFFFFF
        second = (second + odd + first) & 0xFFFFFFFF
    return first, second
