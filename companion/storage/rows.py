"""The rows that are stored. Each starts with its key, and ends with its revision and its checksum.

A revision is the number of the commit that last wrote the row. No row is ever removed, so of two
copies the one with the higher revision is always right.
"""

import json
import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from companion.core.move import Move
from companion.core.setup import Setup
from companion.storage.model import PlayedMove, Progress, SavedGame, Seat

_BY_STAND_IN = " *"


class StoreState(NamedTuple):
    """`identity` is shared with the automatic backups. `total` is the XOR of every other row's checksum."""

    one: int = 1
    identity: str = ""
    current: str | None = None
    last_played: str | None = None
    total: int = 0
    revision: int = 0
    checksum: int = 0


class GameRow(NamedTuple):
    """A whole game. Of a deleted one only the id is left."""

    id: str
    game: str = ""
    house_rules: str = ""  # a JSON object
    first: int = 0
    date: str | None = None
    seats: str = ""  # JSON: for each seat, its name and then the fields of `Seat`
    moves: str = ""  # a line each, as a record spells it, with a star after a stand-in's
    notes: str = ""  # a JSON object
    cursor: int = 0  # the moves after it are undone
    elapsed: float = 0.0
    winners: str = ""  # seats with spaces between: what the moves gave when they were played
    abandoned: int = 0
    origin: str | None = None  # a digest of the record that it came from, or the id of a game it parted from
    place: float = 0.0  # in the history: the higher, the more recent
    revision: int = 0
    checksum: int = 0

    @property
    def is_unfinished(self) -> bool:
        return not (self.winners or self.abandoned)

    @property
    def lines(self) -> list[str]:
        return self.moves.split("\n") if self.moves else []

    @property
    def spellings(self) -> list[str]:
        """Every move, whoever made it."""
        return [line.removesuffix(_BY_STAND_IN) for line in self.lines]


class PlayerRow(NamedTuple):
    id: str
    name: str
    colour: int
    shape: int
    removed: int = 0
    merges: str = "[]"  # JSON: see `players.Merge`
    revision: int = 0
    checksum: int = 0


class StoredSetting(NamedTuple):
    key: str
    value: str  # JSON
    revision: int = 0
    checksum: int = 0


Row = StoreState | GameRow | PlayerRow | StoredSetting
SomeRow = TypeVar("SomeRow", bound=Row)


def new_id() -> str:
    return os.urandom(8).hex()


def checksum(fields: tuple[Any, ...]) -> int:
    return crc32((("%s\x1f" * len(fields)) % fields).encode("utf-8", "replace"))


def is_sound(row: Row) -> bool:
    return row[-1] == checksum(row[:-1])


def sealed(row: SomeRow, revision: int) -> SomeRow:
    # SQLite gives a truth value back as a number.
    fields = (*(int(value) if isinstance(value, bool) else value for value in row[:-2]), revision)
    return tuple.__new__(type(row), (*fields, checksum(fields)))


def from_game(saved: SavedGame) -> GameRow:
    setup = saved.setup
    row = GameRow(
        saved.id,
        setup.game,
        json.dumps({**setup.house_rules, **({"arrives": setup.arrives} if setup.arrives else {})}),
        setup.first,
        setup.date,
        spell_seats(zip(setup.players, saved.seats, strict=True)),
        "\n".join(map(_spell_move, saved.entries)),
        json.dumps(dict(saved.notes)),
    )
    return with_progress(row, saved.progress)


def with_progress(row: GameRow, progress: Progress) -> GameRow:
    winners = " ".join(map(str, progress.winners))
    return row._replace(cursor=progress.cursor, elapsed=float(progress.elapsed), winners=winners)


def with_moves(row: GameRow, keep: int, entries: Iterable[PlayedMove]) -> GameRow:
    """`entries` in place of the moves after the first `keep`. The kept ones are never split up."""
    kept = row.moves.rsplit("\n", max(0, row.moves.count("\n") + 1 - keep))[:1] if keep else []
    return row._replace(moves="\n".join([*kept, *map(_spell_move, entries)]))


def _spell_move(played: PlayedMove) -> str:
    return f"{played.move}{_BY_STAND_IN if played.by_stand_in else ''}"


def spell_seats(seats: Iterable[tuple[str, Seat]]) -> str:
    return json.dumps([(name, *seat) for name, seat in seats], ensure_ascii=False, separators=(",", ":"))


def to_game(row: GameRow) -> SavedGame:
    entries = tuple(map(_to_move, row.lines))
    seats = tuple(seat for _name, seat in named_seats(row.seats))
    return SavedGame(row.id, to_setup(row), seats, entries, to_progress(row), json.loads(row.notes))


@lru_cache(maxsize=256)  # a game has few different moves
def _to_move(line: str) -> PlayedMove:
    return PlayedMove(Move.from_spelling(line.removesuffix(_BY_STAND_IN)), line.endswith(_BY_STAND_IN))


def to_setup(row: GameRow) -> Setup:
    stored: Mapping[str, Any] = json.loads(row.house_rules)
    house_rules = {name: tuple(value) if isinstance(value, list) else value for name, value in stored.items()}
    names = tuple(name for name, _seat in named_seats(row.seats))
    arrives = house_rules.pop("arrives", ())
    return Setup(row.game, names, house_rules, row.first, row.date, arrives=arrives)


def to_progress(row: GameRow) -> Progress:
    return Progress(row.cursor, row.elapsed, tuple(map(int, row.winners.split())))


@lru_cache(maxsize=64)  # friends sit the same way again and again
def named_seats(text: str) -> tuple[tuple[str, Seat], ...]:
    return tuple((name, Seat(*seat)) for name, *seat in json.loads(text))
