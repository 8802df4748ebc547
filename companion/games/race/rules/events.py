"""What a move can make happen. Tell them apart by type: as tuples, different ones can be equal."""

from typing import NamedTuple


class GoldRaised(NamedTuple):
    seat: int
    gold: int


class WallBuilt(NamedTuple):
    """`blocks` is 0 on a full wall."""

    seat: int
    blocks: int


class CompassPointed(NamedTuple):
    seat: int
    target: int


class CompassPutAway(NamedTuple):
    seat: int


class ShotStopped(NamedTuple):
    attacker: int
    target: int


class WallHit(NamedTuple):
    """A shot has landed. `blocks` is 0 if there was no wall to hit."""

    attacker: int
    target: int
    blocks: int


class WallBreached(NamedTuple):
    attacker: int
    target: int


class GoldTaken(NamedTuple):
    attacker: int
    target: int
    gold: int


class AgentCaptured(NamedTuple):
    attacker: int
    target: int
    agent: str


class AgentHired(NamedTuple):
    seat: int
    agent: str
    price: int


class AbilityUsed(NamedTuple):
    seat: int
    agent: str


class AgentSteppedBack(NamedTuple):
    seat: int
    agent: str


class VolleyCancelled(NamedTuple):
    seat: int


class Passed(NamedTuple):
    seat: int


class Corrected(NamedTuple):
    seat: int


class PlayerLeft(NamedTuple):
    seat: int


class TurnStarted(NamedTuple):
    seat: int


class OneFromWinning(NamedTuple):
    seat: int


class Won(NamedTuple):
    seat: int
