"""Why a move of Go Bomb! is refused."""

from enum import Enum, auto
from typing import NamedTuple


class Barred(Enum):
    """The reasons that need no detail."""

    NOT_A_MOVE = auto()
    GAME_OVER = auto()
    SCORING = auto()
    NOT_SCORING = auto()
    COUNTING_ONLY = auto()
    CARDS_ONLY = auto()
    NO_TOKENS_IN_BLOW_UP = auto()
    DECK_IS_KNOWN = auto()
    LAST_TWO = auto()


class NoSuchSeat(NamedTuple):
    seat: int
    seats: int


class SeatIsOut(NamedTuple):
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
    """`what` is `timer`, `cards`, `score` or `tokens`."""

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
