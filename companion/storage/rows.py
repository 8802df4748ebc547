"""The rows that are stored, all of them together in memory, and a game's way to its row and back.

Each row starts with its key, and ends with its revision and its checksum. A revision is the number of the
commit that last wrote the row. No row is ever removed, so of two copies the higher revision is the later.
"""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from companion.core.game import Game, Games
from companion.core.names import excerpt
from companion.core.rules import AnyPosition, Move
from companion.core.setup import Setup, allows, defaults
from companion.storage.model import PlayedMove, Progress, SavedGame, Seat

_BY_STAND_IN = " *"


class StoreState(NamedTuple):
    """The one row that describes the others."""

    one: int = 1
    identity: str = ""  # shared with the automatic backups
    current: str | None = None
    last_played: str | None = None
    has_phones: int = 0  # whether `private.json` has a code or keys, so that its loss is noticed
    top: float = 0.0  # the highest place that a game has had
    total: int = 0  # the XOR of every other row's checksum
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
    arrives: str = ""  # the latecomers' seats, with spaces between
    scores: str = ""  # JSON, by seat, once a finished game's have been worked out
    ended: int | None = None  # when it was finished here, in seconds since 1970 by the table's clock
    aliases: str = ""  # the digests of its record from before each correction, with spaces between
    revision: int = 0
    checksum: int = 0

    @property
    def is_unfinished(self) -> bool:
        return not (self.winners or self.abandoned)

    @property
    def lines(self) -> list[str]:
        return self.moves.split("\n") if self.moves else []

    def spelled(self, count: int | None = None) -> str:
        """Returns the first `count` moves or all of them, whoever made them, each with a line break."""
        text = self.moves.replace(_BY_STAND_IN, "") + "\n" if self.moves else ""
        if count is None or count >= text.count("\n"):
            return text
        return text.removesuffix(text.split("\n", count)[-1])


class PlayerRow(NamedTuple):
    id: str
    name: str
    colour: int
    shape: int
    removed: int = 0
    merges: str = "[]"  # JSON: see `players.Merge`
    revision: int = 0
    checksum: int = 0


class SettingRow(NamedTuple):
    key: str
    value: str  # JSON
    revision: int = 0
    checksum: int = 0


Row = StoreState | GameRow | PlayerRow | SettingRow
SomeRow = TypeVar("SomeRow", bound=Row)


class Contents:
    """A store's rows, in memory. `total` and `top` are what the state should have."""

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self.state = StoreState()
        self.games: dict[str, GameRow] = {}
        self.players: dict[str, PlayerRow] = {}
        self.settings: dict[str, SettingRow] = {}
        self.total = 0
        self.top = 0.0
        self._history: list[GameRow] | None = None
        self._put(rows)

    def __iter__(self) -> Iterator[Row]:
        yield from self.games.values()
        yield from self.players.values()
        yield from self.settings.values()
        if self.state.identity:
            yield self.state

    def copy(self) -> "Contents":
        twin = copy(self)
        twin.games, twin.players, twin.settings = dict(self.games), dict(self.players), dict(self.settings)
        return twin

    def game(self, game_id: str | None) -> GameRow | None:
        """Returns the game, or None if there is none or it was deleted."""
        row = self.games.get(game_id or "")
        return row if row and row.game else None

    def history(self) -> list[GameRow]:
        """Returns the games that are not deleted, oldest first."""
        if self._history is None:
            self._history = sorted(filter(attrgetter("game"), self.games.values()), key=attrgetter("place"))
        return self._history

    def version_of(self, row: Row) -> Row | None:
        """Returns the row here that has the same key."""
        return self.state if isinstance(row, StoreState) else self._table_of(row).get(row[0])

    def change(self, rows: Iterable[Row] = ()) -> list[Row]:
        """Takes the rows in as one commit, and returns them as they are to be written, with the new state."""
        revision = self.state.revision + 1
        changed = [checksummed(row, revision) for row in rows]
        self._put(changed)
        state = self.state._replace(identity=self.state.identity or new_id(), top=self.top, total=self.total)
        self.state = checksummed(state, revision)
        return [*(row for row in changed if not isinstance(row, StoreState)), self.state]

    def fill_in(self, games: Mapping[str, GameRow]) -> None:
        """Adds games that `total` has counted all along."""
        self.games, self._history = {**games, **self.games}, None

    def _put(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if isinstance(row, StoreState):
                self.state = row
                continue
            table = self._table_of(row)
            before, table[row[0]] = table.get(row[0]), row
            self.total ^= row.checksum ^ (before.checksum if before else 0)
            if isinstance(row, GameRow):
                self.top, self._history = max(self.top, row.place), None

    def _table_of(self, row: Row) -> dict[str, Any]:
        if isinstance(row, GameRow):
            return self.games
        return self.players if isinstance(row, PlayerRow) else self.settings


def new_id() -> str:
    return os.urandom(8).hex()


def checksum(fields: tuple[Any, ...]) -> int:
    return crc32((("%s\x1f" * len(fields)) % fields).encode())


def is_sound(row: tuple[Any, ...]) -> bool:
    return bool(row[-1] == checksum(row[:-1]))


def checksummed(row: SomeRow, revision: int) -> SomeRow:
    # SQLite gives a truth value back as a number.
    fields = (*(int(value) if isinstance(value, bool) else value for value in row[:-2]), revision)
    return tuple.__new__(type(row), (*fields, checksum(fields)))


def from_game(saved: SavedGame, before: GameRow | None = None) -> GameRow:
    """Returns a game's row. What a `SavedGame` does not have is taken from `before`."""
    setup, progress = saved.setup, saved.progress
    return (before or GameRow(saved.id))._replace(
        game=setup.game,
        house_rules=json.dumps(dict(setup.house_rules)),
        first=setup.first,
        arrives=" ".join(map(str, setup.arrives)),
        date=setup.date,
        seats=spell_seats(zip(setup.players, saved.seats, strict=True)),
        moves="\n".join(map(_spell_move, saved.entries)),
        notes=json.dumps(dict(saved.notes)),
        cursor=progress.cursor,
        elapsed=float(progress.elapsed),
        winners=" ".join(map(str, progress.winners)),
        scores="",
    )


def to_game(row: GameRow) -> SavedGame:
    entries = tuple(map(_to_move, row.lines))
    seats = tuple(seat for _name, seat in named_seats(row.seats))
    return SavedGame(row.id, to_setup(row), seats, entries, to_progress(row), json.loads(row.notes))


def to_setup(row: GameRow) -> Setup:
    stored: Mapping[str, Any] = json.loads(row.house_rules)
    house_rules = {name: tuple(value) if isinstance(value, list) else value for name, value in stored.items()}
    names = tuple(name for name, _seat in named_seats(row.seats))
    return Setup(row.game, names, house_rules, row.first, row.date, arrives=_to_seats(row.arrives))


def to_progress(row: GameRow) -> Progress:
    return Progress(row.cursor, row.elapsed, _to_seats(row.winners))


def spell_seats(seats: Iterable[tuple[str, Seat]]) -> str:
    return json.dumps([(name, *seat) for name, seat in seats], ensure_ascii=False, separators=(",", ":"))


@lru_cache(maxsize=64)  # friends sit the same way again and again
def named_seats(text: str) -> tuple[tuple[str, Seat], ...]:
    return tuple((name, Seat(*seat)) for name, *seat in json.loads(text))


@lru_cache(maxsize=1024)  # a game has few different moves
def _spell_move(played: PlayedMove) -> str:
    return f"{played.move}{_BY_STAND_IN if played.by_stand_in else ''}"


@lru_cache(maxsize=1024)
def _to_move(line: str) -> PlayedMove:
    return PlayedMove(Move.from_spelling(line.removesuffix(_BY_STAND_IN)), line.endswith(_BY_STAND_IN))


def _to_seats(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split()))


class DoesNotReplay(KeyError):
    """A stored game that the rules stop at. The fault may as well be in the rules as in the game."""

    def __str__(self) -> str:
        return f"{self.args[0]}: {excerpt(repr(self.__cause__))}"


def replay(row: GameRow, games: Games) -> tuple[SavedGame, AnyPosition]:
    """Returns the game, and the position after its last move, undone ones too. Raises `DoesNotReplay`."""
    line: list[AnyPosition] = []
    try:
        game, saved = games[row.game], to_game(row)
        setup = _checked(saved.setup, game)
        line.append(game.opening(setup))
        for played in saved.entries:
            line.append(line[-1].after(game.rules, played.move))
        progress = saved.progress._replace(winners=game.rules.winners(line[row.cursor].state))
    except Exception as fault:
        raise DoesNotReplay(f"{row.id} #{len(line)}") from fault
    return saved._replace(setup=setup, progress=progress), line[-1]


def fault_in(row: GameRow, games: Games) -> str:
    """Returns the game's id, the number of the move that stops it and the error, or an empty string."""
    try:
        replay(row, games)
    except DoesNotReplay as fault:
        return str(fault)
    return ""


def replays(row: GameRow, games: Games) -> bool:
    return not fault_in(row, games)


def scores_at(game: Game, setup: Setup, position: AnyPosition) -> tuple[int | None, ...]:
    """Returns each seat's `score` fact. There is none until the game is over, since it may be a secret."""
    is_over = game.rules.winners(position.state)
    facts = (game.rules.seat_facts(position.state, seat) if is_over else {} for seat in setup.seats)
    return tuple(score if isinstance(score := each.get("score"), int) else None for each in facts)


def with_scores(row: GameRow, games: Games) -> GameRow:
    """Returns a finished game with its scores worked out, so that lists of games need no replay."""
    if row.winners and not row.scores:
        with suppress(DoesNotReplay):  # it is tried again whenever it is listed
            saved, end = replay(row, games)
            scores = scores_at(games[row.game], saved.setup, end.line()[row.cursor])
            return row._replace(scores=json.dumps(scores))
    return row


def _checked(setup: Setup, game: Game) -> Setup:
    """A house rule that came after the game was stored has its default."""
    declared = game.rules.HOUSE_RULES
    values = {**defaults(declared), **setup.house_rules}
    allowed = len(values) == len(declared) and all(allows(rule, values[rule.name]) for rule in declared)
    if not allowed or len(setup.players) not in game.players:
        raise ValueError(setup)
    return setup._replace(house_rules=values)
