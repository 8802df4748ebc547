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


class Barred(Enum):
    """The reasons that need no detail."""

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


class NoSuchSeat(NamedTuple):
    seat: int
    seats: int


class SeatIsOut(NamedTuple):
    seat: int


class AlreadyIn(NamedTuple):
    seat: int


class AlreadyLate(NamedTuple):
    seat: int


class NotYourTurn(NamedTuple):
    seat: int
    turn: int


class HolderRevealsLast(NamedTuple):
    holder: int
    turn: int


class MustReveal(NamedTuple):
    holder: int


class OnlyHolderReveals(NamedTuple):
    seat: int
    holder: int


class NotInDeck(NamedTuple):
    card: str


class NotInHand(NamedTuple):
    seat: int
    card: str


class FuseAlwaysBurns(NamedTuple):
    timer: int


class OutOfRange(NamedTuple):
    """`what` is `timer`, `cards`, `score`, `tokens` or `fuse`."""

    what: str
    lowest: int
    highest: int


class TooManyTokens(NamedTuple):
    """`kind` is `explosions` or `shrapnel`; `most` is for all seats together."""

    kind: str
    most: int


class NothingToScore(NamedTuple):
    seat: int


class AlreadyScored(NamedTuple):
    seat: int
