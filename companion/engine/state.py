"""The whole table as one immutable value, secrets included. Clients only ever read a view of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any, Literal, NamedTuple

from companion.core.game import Game
from companion.core.language import _
from companion.core.names import name_key
from companion.core.parts.cues import Beat
from companion.core.parts.guide import Lesson
from companion.core.parts.view import Spot
from companion.core.rules import AnyPosition, Move
from companion.core.setup import Names, Setup, Value, nameless
from companion.engine.commands import Request, refuse
from companion.storage.history import GroupGame
from companion.storage.model import (
    HUMAN,
    Changes,
    PlayedMove,
    SavedGame,
    SavedPlayer,
    Seat,
    Settings,
    with_notes,
)


class Mode(Enum):
    HOME = auto()
    JOINING = auto()
    PLAYING = auto()
    PAUSED = auto()


class Cause(Enum):
    """What the last command did to the game."""

    OPENED = auto()
    MOVED = auto()
    JUMPED = auto()  # by undo, redo, rewind or the change of an earlier move
    DRAFTED = auto()
    STEPPED = auto()  # a button's highlight moved
    NOTED = auto()  # nothing, so an animation plays on


class Purpose(Enum):
    """What a game is on the table for. Only play is stored."""

    PLAY = auto()
    LESSON = auto()
    DEMO = auto()


class Opening(Enum):
    """Why all the real pieces need looking at."""

    NEW = auto()
    RESUMED = auto()
    REMATCH = auto()


class Options(NamedTuple):
    """How this run of the table differs from one on the touchscreen.

    Without `colours`, a player with no name is called by their seat, and a long name is not shortened.
    `hurry` drops stand-ins' pauses.
    """

    colours: bool = True
    hurry: bool = False
    thinking_seconds: float = 0.8


class Person(NamedTuple):
    """Someone at the table, as they can be known again in another game.

    `name` is a `name_key`, and `namesake` counts those before them with the same. One with no name is known
    by their seat's `guest` id.
    """

    player: str | None
    name: str
    namesake: int
    guest: str

    def is_same(self, other: "Person") -> bool:
        if self.player and other.player:
            return self.player == other.player
        if self.name or other.name:
            return (self.name, self.namesake) == (other.name, other.namesake)
        return bool(self.guest) and self.guest == other.guest


Claims = Mapping[str, Person]
"""Phones' keys and their people, oldest first. A person has at most one key."""


class Guest(NamedTuple):
    """Whoever has a place or a seat. The name may be empty."""

    name: str
    seat: Seat

    def with_seat(self, **changes: Any) -> "Guest":
        return Guest(self.name, self.seat._replace(**changes))


def people_among(guests: Mapping[int, Guest]) -> dict[int, Person]:
    """Gives the person at each number. Stand-ins are left out."""
    names, people = [], {}
    for number, (name, seat) in sorted(guests.items()):
        names.append(key := name_key(name))
        if seat.controller == HUMAN:
            people[number] = Person(seat.player, key, names.count(key) - 1, seat.guest)
    return people


def guests_in(setup: Setup, seats: tuple[Seat, ...]) -> dict[int, Guest]:
    """Gives a game's players by seat."""
    named = enumerate(zip(setup.players, seats, strict=True), 1)
    return {number: Guest("" if name == nameless(number) else name, seat) for number, (name, seat) in named}


@dataclass(frozen=True, eq=False)
class Lobby:
    """The game that people are joining.

    `guests` and `last_time` are by place, from 1, and `first` is the place chosen to start. `regulars` has
    who last sat at each button, and `group_game` the last game of exactly these people. `claims` is as the
    lobby opened, and `by_phone` has the places that a phone filled.
    """

    game: Game
    house_rules: Mapping[str, Value]
    guests: Mapping[int, Guest] = field(default_factory=dict)
    first: int | None = None
    hints: bool = False
    last_time: Mapping[int, Guest] = field(default_factory=dict)
    regulars: Mapping[int, SavedPlayer] = field(default_factory=dict)
    group_game: GroupGame | None = None
    box_asked: bool = False
    claims: Claims = field(default_factory=dict)
    by_phone: frozenset[int] = frozenset()

    @property
    def places(self) -> list[int]:
        return sorted(self.guests)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(self.guests[place].seat for place in self.places)


class Jump(NamedTuple):
    """An undo, redo or rewind from the position after that many moves, or a change of the moves."""

    came_from: int
    rewrote: bool = False


class Countdown(NamedTuple):
    """The time that a seat has: `left` of its `seconds`, as of `runs_from`, or stopped if that is None.

    The table then makes `move`, if there is one, but not while a button is held, until `held_until`.
    """

    turn_id: int
    seat: int
    seconds: float
    move: Move | None
    left: float
    runs_from: float | None = None
    held_until: float = 0.0


@dataclass(frozen=True, eq=False)
class LiveGame:
    """The game on the table. `id` is None for one that is not stored, and `entries` includes undone moves."""

    game: Game
    id: str | None
    setup: Setup
    seats: tuple[Seat, ...]
    position: AnyPosition
    entries: tuple[PlayedMove, ...]
    notes: Mapping[str, str]
    elapsed: float = 0.0
    purpose: Purpose = Purpose.PLAY
    lesson: Lesson | None = None

    # What has just happened. Each `_from` here counts the moves before it.
    moved_from: int = 0
    jump: Jump | None = None
    beats: tuple[Beat, ...] = ()
    since: float = 0.0
    locked: tuple[float, float] = (0.0, 0.0)
    """The start and end of a beat during which buttons do nothing."""

    # The instruction card.
    opening: Opening | None = None
    steps_from: int = 0
    unsure: frozenset[Spot] = frozenset()
    """The spots whose totals are shown, until `unsure_turns` more turns have ended."""
    unsure_turns: int = 0
    cleared: bool = False
    """Whether somebody has ended this position's wait."""

    # Choices in the making.
    draft: object = None
    draft_seat: int | None = None
    highlights: tuple[tuple[int, int], ...] = ()
    """Seats and the stops that they have stepped to, the latest first."""
    queried: Move | None = None
    """A button's refused move, whose remedy is that seat's first stop."""
    planned: Move | None = None
    """The move that a stand-in will make once its pause is over."""
    last_step: tuple[int, str, int] | None = None
    """The seat, control and revision of the last step in Match the table."""

    # Revisions, by which a command is judged stale.
    turn_id: int = 0
    fresh_from: int = 0
    taken_back_at: int = 0
    button_run: tuple[int, int] | None = None
    """A seat and a revision: all since then came from that seat's button, in one turn."""
    rounds: tuple[tuple[int, object], ...] = ()
    """The revision at which each recent blind choice became the current one, and what identifies it."""

    # Time, in monotonic seconds.
    moved_at: float = 0.0
    idle_from: float = 0.0
    countdown: Countdown | None = None
    attended: bool = True
    """False after a restart or an undo, until an input shows that people are playing."""

    @property
    def state(self) -> Any:
        return self.position.state

    @property
    def number(self) -> int:
        """Counts the moves in force."""
        return self.position.number

    @property
    def names(self) -> Names:
        return self.setup.names

    @property
    def turn(self) -> int | None:
        return self.game.rules.turn(self.state)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.game.rules.winners(self.state)

    @property
    def ends(self) -> float:
        """Gives the second at which the beats are over."""
        return self.since + sum(beat.seconds for beat in self.beats)

    @property
    def stand_ins(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.setup.seats if self.is_stand_in(seat))

    @property
    def guests(self) -> dict[int, Guest]:
        return guests_in(self.setup, self.seats)

    def is_stand_in(self, seat: int | None) -> bool:
        return seat is not None and self.seats[seat - 1].controller != HUMAN

    def seat_at(self, button: int) -> int | None:
        return next((seat for seat, who in enumerate(self.seats, 1) if who.button == button), None)

    def noting(self, changes: Mapping[str, str | None]) -> "LiveGame":
        """Gives the game with these notes. None removes one."""
        return replace(self, notes=with_notes(self.notes, changes)) if changes else self


class Question(NamedTuple):
    """Something that waits for a yes at the table, from the second `asked`, and then its `verdict`.

    `asker` is a phone's key. A question about a `seat` has the `person` and their `name`. One about an
    `arrival` has the `button` that was pressed.
    """

    kind: Request | Literal["seat", "arrival"]
    asker: str | None
    person: Person | None = None
    name: str = ""
    button: int | None = None
    id: str = ""
    asked: float = 0.0
    verdict: Literal["waiting", "allowed", "refused", "expired"] = "waiting"


class Notice(NamedTuple):
    """A sentence for the whole table, not yet translated, and the name for its field."""

    sentence: str
    name: str


@dataclass(frozen=True, eq=False)
class State:
    """Everything that the table knows.

    `remembered` is the stored settings, and `stored` the live game as the store has it. `connected` has the
    keys of the phones that are here, and `dropped` those that have gone. `playlist` is the demo's games.
    """

    settings: Settings
    options: Options = field(default_factory=Options)
    remembered: Mapping[str, Any] = field(default_factory=dict)
    revision: int = 0
    live: LiveGame | None = None
    stored: SavedGame | None = None
    saved: bool = True
    lobby: Lobby | None = None
    paused: bool = False
    claims: Claims = field(default_factory=dict)
    connected: frozenset[str] = frozenset()
    dropped: frozenset[str] = frozenset()
    lost_buttons: tuple[int, ...] = ()
    handsets: tuple[int, ...] = ()
    questions: tuple[Question, ...] = ()
    playlist: tuple[str, ...] = ()
    repeats: bool = False

    # Of the last command only.
    cause: Cause = Cause.NOTED
    by_phone: bool = False
    notice: Notice | None = None
    writes: Changes = field(default_factory=Changes)

    @property
    def mode(self) -> Mode:
        if self.lobby is not None:
            return Mode.JOINING
        return Mode.HOME if self.live is None else Mode.PAUSED if self.paused else Mode.PLAYING

    @property
    def game(self) -> LiveGame:
        """Gives the live game, or refuses the command that needs one."""
        return self.live or refuse(_("There is no game on the table."))

    @property
    def question(self) -> Question | None:
        """Gives the oldest question that waits."""
        return next((question for question in self.questions if question.verdict == "waiting"), None)

    @cached_property
    def seat_people(self) -> dict[int, Person]:
        """Gives the person at each seat. A lesson or a demo has none."""
        return people_among(self.live.guests) if self.live and self.live.purpose is Purpose.PLAY else {}

    @cached_property
    def place_people(self) -> dict[int, Person]:
        return people_among(self.lobby.guests) if self.lobby else {}

    @cached_property
    def seat_keys(self) -> dict[int, str]:
        """Gives the key that holds each seat, where one does."""
        return self._keys_of(self.seat_people)

    @cached_property
    def place_keys(self) -> dict[int, str]:
        return self._keys_of(self.place_people)

    def people(self, joining: bool) -> dict[int, Person]:
        """Gives the people by place if they are `joining`, and otherwise by seat."""
        return self.place_people if joining else self.seat_people

    def keys(self, joining: bool) -> dict[int, str]:
        return self.place_keys if joining else self.seat_keys

    def seat_of(self, key: str | None) -> int | None:
        return next((seat for seat, held in self.seat_keys.items() if held == key), None)

    def place_of(self, key: str | None) -> int | None:
        return next((place for place, held in self.place_keys.items() if held == key), None)

    def key_of(self, person: Person) -> str | None:
        return next((key for key, known in reversed([*self.claims.items()]) if known.is_same(person)), None)

    def with_game(self, **changes: Any) -> "State":
        return replace(self, live=replace(self.game, **changes))

    def settled(self) -> "State":
        """Gives the same table with nothing just happening, as for someone who comes later."""
        if self.cause is Cause.NOTED and not (self.by_phone or self.notice) and self.writes == Changes():
            return self
        return replace(self, cause=Cause.NOTED, by_phone=False, notice=None, writes=Changes())

    def _keys_of(self, people: Mapping[int, Person]) -> dict[int, str]:
        keys: dict[int, str] = {}
        for number, person in people.items():
            if (key := self.key_of(person)) and key not in keys.values():
                keys[number] = key
        return keys
