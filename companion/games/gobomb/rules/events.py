"""What a move of Go Bomb! can make happen."""

from typing import NamedTuple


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


class RoundEnded(NamedTuple):
    """Where the round left things, before any explosion."""

    holder: int
    timer: int


class Exploded(NamedTuple):
    """Nobody takes shrapnel in Blow-up."""

    seat: int
    shrapnel: int | None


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


class RoundRestarted(NamedTuple):
    """`seats` had laid a card face up, and take it back."""

    seats: tuple[int, ...]
