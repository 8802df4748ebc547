"""Why a move can be refused. Each has a field, because an empty tuple would read as no reason."""

from typing import NamedTuple


class NotAMove(NamedTuple):
    spelling: str


class GameOver(NamedTuple):
    winner: int


class NoSuchSeat(NamedTuple):
    seat: int
    players: int


class OutOfGame(NamedTuple):
    seat: int


class NotYourTurn(NamedTuple):
    turn: int


class AlreadyDone(NamedTuple):
    verb: str


class OnlyShots(NamedTuple):
    seat: int


class OneBuildATurn(NamedTuple):
    seat: int


class JustFortified(NamedTuple):
    seat: int


class TooFewToDefend(NamedTuple):
    needed: int


class AimedAtSelf(NamedTuple):
    seat: int


class NotANeighbour(NamedTuple):
    target: int


class UnderGuard(NamedTuple):
    target: int


class CompassInTheWay(NamedTuple):
    target: int


class NotDefenceless(NamedTuple):
    target: int


class CannotCaptureToWin(NamedTuple):
    seat: int


class AlreadyHeld(NamedTuple):
    seat: int
    agent: str


class NotHeld(NamedTuple):
    seat: int
    agent: str


class TooPoor(NamedTuple):
    seat: int
    agent: str
    gold: int


class OneAbilityATurn(NamedTuple):
    seat: int


class JustGuarded(NamedTuple):
    seat: int


class FirstActionOnly(NamedTuple):
    agent: str


class MustAct(NamedTuple):
    seat: int


class NobodyStanding(NamedTuple):
    seat: int


class TooLateToWithdraw(NamedTuple):
    seat: int


class WallOutOfRange(NamedTuple):
    highest: int


class GoldOutOfRange(NamedTuple):
    highest: int


class AgentTwice(NamedTuple):
    agent: str


class TooFewToLeave(NamedTuple):
    players: int
