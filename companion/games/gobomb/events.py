"""What the rules answer to a move: the events that it causes, or the reason that it is refused.

No event tells the length of a hidden fuse before its explosion.
"""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from companion.core.rules import Event
from companion.games.gobomb.state import Fuse

Kind = TypeVar("Kind")


def first(kind: type[Kind], happened: Iterable[Event]) -> Kind | None:
    return next((event for event in happened if isinstance(event, kind)), None)


class CardPlayed(NamedTuple):
    seat: int
    card: str


class CardRevealed(NamedTuple):
    seat: int
    card: str


class CardActed(NamedTuple):
    """A card's turn in the row has come; its hops or burns follow. The fuse has no seat."""

    seat: int | None
    card: str
    acts_as: str


class BoomyMoved(NamedTuple):
    """One hop, or in a counted round the whole way."""

    source: int
    target: int


class TimeBurned(NamedTuple):
    """One time card."""

    holder: int
    timer: int


class FuseBurned(NamedTuple):
    """One card's whole burn of a hidden fuse, and the `fuse` after it."""

    holder: int
    amount: int
    fuse: Fuse


class FuseDrawn(NamedTuple):
    fuse: Fuse


class WasLate(NamedTuple):
    seat: int


class BoomyJumped(NamedTuple):
    """The leap to the last player who was late, who may have him already."""

    source: int
    target: int


class RoundEnded(NamedTuple):
    """Where the round left things, before any explosion. A hidden fuse has no `timer`."""

    holder: int
    timer: int | None


class Exploded(NamedTuple):
    """Nobody takes shrapnel in Blow-up."""

    seat: int
    shrapnel: int | None


class FuseRevealed(NamedTuple):
    length: int


class KnockedOut(NamedTuple):
    """`heir` is handed Boomy."""

    seat: int
    heir: int


class TimerReset(NamedTuple):
    timer: int


class HandsReturned(NamedTuple):
    seats: tuple[int, ...]


class ScoringBegan(NamedTuple):
    """`seats` have a total to enter."""

    seats: tuple[int, ...]


class Scored(NamedTuple):
    seat: int
    total: int


class Won(NamedTuple):
    seats: tuple[int, ...]


class Corrected(NamedTuple):
    """`what` is the word after `set`."""

    what: str
    seat: int | None
    value: int | None


class Left(NamedTuple):
    """`heir` is handed Boomy, if the leaver held him."""

    seat: int
    heir: int | None


class Joined(NamedTuple):
    seat: int


class RoundRestarted(NamedTuple):
    """`seats` had laid a card face up, and take it back."""

    seats: tuple[int, ...]


class Why(Enum):
    NOT_A_MOVE = auto()
    GAME_OVER = auto()
    SCORING = auto()
    NOT_SCORING = auto()
    COUNTING_ONLY = auto()
    NO_TOKENS_IN_BLOW_UP = auto()
    LAST_TWO = auto()
    TOO_LATE_TO_JOIN = auto()
    NO_CLOCK = auto()
    NO_CLOCK_FOR_THE_HOLDER = auto()
    FUSE_IS_HIDDEN = auto()
    DRAW_DUE = auto()
    NO_DRAW_DUE = auto()
    NO_SUCH_SEAT = auto()
    OUT_OF_GAME = auto()
    ALREADY_IN = auto()
    ALREADY_LATE = auto()
    NOT_YOUR_TURN = auto()
    HOLDER_REVEALS_LAST = auto()
    MUST_REVEAL = auto()
    ONLY_HOLDER_REVEALS = auto()
    NOT_IN_DECK = auto()
    NOT_IN_HAND = auto()
    FUSE_ALWAYS_BURNS = auto()
    NOTHING_TO_SCORE = auto()
    ALREADY_SCORED = auto()
    TIMER_RANGE = auto()
    CARDS_RANGE = auto()
    SCORE_RANGE = auto()
    TOKENS_RANGE = auto()
    FUSE_RANGE = auto()
    TOO_MANY_EXPLOSIONS = auto()
    TOO_MUCH_SHRAPNEL = auto()


class Refusal(NamedTuple):
    """A reason, with the seat that was refused, the `other` that stands in its way, a card, and a range."""

    why: Why
    seat: int = 0
    other: int = 0
    card: str = ""
    lowest: int = 0
    highest: int = 0
