"""The commands that the engine takes, and the refusal that it may give.

A `revision` is that of the view which the command was aimed at. A seat is a player's number in a game,
and a place is a position round the table while people join.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, NoReturn

from companion.core.language import _
from companion.core.rules import Move
from companion.core.setup import Setup, Value
from companion.storage.model import Seat

GO_ON, UNDO, REDO, REMATCH, CHANGE_SEATS = "go-on", "undo", "redo", "rematch", "change-seats"
"""The ids of the offers that every game has."""

RefusalKind = Literal["unreadable", "not-yours", "taken", "paused", "stale", "illegal"]


@dataclass(frozen=True)
class Refusal:
    """Why a command changed nothing.

    A `remedy` labels the key that sends the same command again with `insist`. `sounded` is true of a button
    whose light has already said no.
    """

    kind: RefusalKind
    why: str
    seat: int | None = None
    remedy: str = ""
    sounded: bool = False


class CommandRefused(Exception):
    """Carries a refusal out of `decide`'s helpers."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.why)
        self.refusal = refusal


def refuse(why: str, kind: RefusalKind = "illegal", seat: int | None = None, remedy: str = "") -> NoReturn:
    raise CommandRefused(Refusal(kind, why, seat, remedy))


def refuse_as_stale(seat: int | None = None) -> NoReturn:
    refuse(_("The game had just moved on, so that did nothing. Look again."), "stale", seat)


@dataclass(frozen=True)
class _Sent:
    phone: str | None = field(default=None, kw_only=True)
    """The key of the phone that sent it, or None for the table itself."""


# Playing.


@dataclass(frozen=True)
class Play(_Sent):
    """Makes a move that was typed or spelled. A `sealed` one is kept face down until it is due."""

    move: Move
    revision: int
    sealed: bool = False
    insist: bool = False


@dataclass(frozen=True)
class Choose(_Sent):
    """Takes up one of the sender's offers, by its id. `number` is for one that `takes_number`."""

    offer: str
    revision: int
    number: int | None = None
    insist: bool = False


class Gesture(Enum):
    DOWN = auto()
    PRESS = auto()
    HOLD = auto()
    KEY = auto()


@dataclass(frozen=True)
class Button(_Sent):
    """A player's button or colour `key`. `revision` and the second `at` are as the finger went down."""

    button: int
    gesture: Gesture
    revision: int
    at: float
    key: int = 0


@dataclass(frozen=True)
class Rewind(_Sent):
    """Goes to the position after that many moves, back or forward."""

    moves: int
    revision: int


@dataclass(frozen=True)
class ChangeMove(_Sent):
    """Puts `move` in place of the move of that number, or with `insert` before it. None takes it out."""

    number: int
    move: Move | None
    revision: int
    insert: bool = False


@dataclass(frozen=True)
class Correct(_Sent):
    """Steps a control of Match the table. It names no move, since the screen may be several taps behind."""

    seat: int
    control: str
    step: str


# Who sits where.


@dataclass(frozen=True)
class Sit(_Sent):
    """Names whoever has a place or seat, or changes its controller. A free place is taken.

    While people join, no `number` means whoever has waited longest for a name, or else the first free place.
    A phone can only name its own person. With `ask`, a name that another phone holds is put to the table.
    """

    number: int | None = None
    name: str | None = None
    controller: str | None = None
    ask: bool = False


@dataclass(frozen=True)
class Leave(_Sent):
    """Empties a place while people join. From a phone, it gives up that phone's place or seat."""

    place: int | None = None


@dataclass(frozen=True)
class Arrive(_Sent):
    """Seats a latecomer to the left of the seat `after`, or with `returns` brings that seat back in.

    If this game cannot take them, they get a seat in the rematch.
    """

    after: int
    name: str = ""
    button: int | None = None
    returns: bool = False


@dataclass(frozen=True)
class Claim(_Sent):
    """Gives a seat, or a `place`, to the phone that sends it. From the table, it frees it of its phone.

    No `number` means any free place. With `ask`, one that another phone holds is put to the table. A place
    that was `free` as it was tapped, and has gone since, gives way to another.
    """

    number: int | None
    place: bool = False
    ask: bool = False
    free: bool = False


@dataclass(frozen=True)
class Connect(_Sent):
    """Reports that a phone has come or gone, or else which of the panel's buttons have keys, or are lost."""

    connected: bool = True
    handsets: tuple[int, ...] = ()
    lost: tuple[int, ...] = ()


Request = Literal["watch", "backup", "history", "record"]


@dataclass(frozen=True)
class Ask(_Sent):
    """Asks the table to let this phone watch, or download something."""

    request: Request


@dataclass(frozen=True)
class Answer(_Sent):
    question: str
    allow: bool


# Which game is on the table.


@dataclass(frozen=True)
class OpenLobby(_Sent):
    """Lets people join a game of that kind. None gives joining up."""

    game: str | None


@dataclass(frozen=True)
class Plan(_Sent):
    """Changes the game that people are joining. `hints` can also be changed in mid-game."""

    rules: Mapping[str, Value] | None = None
    hints: bool | None = None
    pass_the_start: bool = False
    as_last_time: bool = False


@dataclass(frozen=True)
class Start(_Sent):
    """Starts the game that people have joined. The table is first asked about its box, unless it skips."""

    skip_box: bool = False


@dataclass(frozen=True)
class NewGame(_Sent):
    """Starts a game with no joining. Its moves must be legal."""

    setup: Setup
    seats: tuple[Seat, ...] | None = None
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Resume(_Sent):
    """Opens a stored game, by default the one that was left unfinished."""

    game_id: str | None = None


@dataclass(frozen=True)
class StartLesson(_Sent):
    game: str
    lesson: int = 0


@dataclass(frozen=True)
class StartDemo(_Sent):
    """Has stand-ins play these games in turn, and then either start again or clear the table."""

    games: tuple[str, ...]
    repeat: bool


@dataclass(frozen=True)
class PutAside(_Sent):
    """Takes a game off the table. A `game_id` names another stored game to abandon or delete."""

    fate: Literal["keep", "abandon", "delete"] = "keep"
    game_id: str | None = None


@dataclass(frozen=True)
class Pause(_Sent):
    """Pauses the game, or lets it go on. Meanwhile only corrections and the log change it."""

    paused: bool


@dataclass(frozen=True)
class ChangeSettings(_Sent):
    """Changes and saves settings. A `button_order` need only have the buttons pressed, clockwise."""

    changes: Mapping[str, object]


# The engine's own.


@dataclass(frozen=True)
class Tick(_Sent):
    """A timer that `decide` asked for has run out."""


@dataclass(frozen=True)
class Thought(_Sent):
    """The move that a stand-in has chosen."""

    move: Move
    revision: int


Command = (
    Play
    | Choose
    | Button
    | Rewind
    | ChangeMove
    | Correct
    | Sit
    | Leave
    | Arrive
    | Claim
    | Connect
    | Ask
    | Answer
    | OpenLobby
    | Plan
    | Start
    | NewGame
    | Resume
    | StartLesson
    | StartDemo
    | PutAside
    | Pause
    | ChangeSettings
    | Tick
    | Thought
)
