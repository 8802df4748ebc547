"""What the rules answer to a move: the events that it causes, or a refusal.

Tell events apart by type: as tuples, different ones can be equal.
"""

from enum import Enum, auto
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


class PlayerLeft(NamedTuple):
    seat: int


class PlayerJoined(NamedTuple):
    seat: int


class TurnStarted(NamedTuple):
    seat: int


class OneFromWinning(NamedTuple):
    seat: int


class Won(NamedTuple):
    seat: int


class Why(Enum):
    NOT_A_MOVE = auto()
    GAME_OVER = auto()
    NO_SUCH_SEAT = auto()
    OUT_OF_GAME = auto()
    ALREADY_IN = auto()
    NOT_YOUR_TURN = auto()
    ALREADY_DONE = auto()
    ONLY_SHOTS = auto()
    ONE_BUILD_A_TURN = auto()
    JUST_FORTIFIED = auto()
    TOO_FEW_TO_DEFEND = auto()
    AIMED_AT_SELF = auto()
    NOT_A_NEIGHBOUR = auto()
    UNDER_GUARD = auto()
    COMPASS_IN_THE_WAY = auto()
    NOT_DEFENCELESS = auto()
    CANNOT_CAPTURE_TO_WIN = auto()
    ALREADY_HELD = auto()
    NOT_HELD = auto()
    TOO_POOR = auto()
    ONE_ABILITY_A_TURN = auto()
    JUST_GUARDED = auto()
    FIRST_ACTION_ONLY = auto()
    MUST_ACT = auto()
    NOBODY_STANDING = auto()
    TOO_LATE_TO_WITHDRAW = auto()
    WALL_OUT_OF_RANGE = auto()
    GOLD_OUT_OF_RANGE = auto()
    AGENT_TWICE = auto()
    TOO_FEW_TO_LEAVE = auto()


class Refusal(NamedTuple):
    """A reason, with the seat, the agent or verb, and the number that it is about."""

    why: Why
    seat: int = 0
    word: str = ""
    number: int = 0
