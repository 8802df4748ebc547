"""A game's `standin` part: how a seat with no person in it chooses its moves."""

import time
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from companion.core.game import Game
from companion.core.rules import Move, Position, State
from companion.core.setup import Names, Value

Knowledge = TypeVar("Knowledge")


class Budget:
    """Time to think, from now."""

    def __init__(self, seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._deadline = clock() + seconds

    @property
    def spent(self) -> bool:
        return self._clock() >= self._deadline


class Decision(NamedTuple):
    """A stand-in's move.

    `grounds` is whatever the game's `reason` needs to say why. It has no words, and is picklable.
    """

    move: Move
    grounds: object = None


class StandIn(Protocol[State, Knowledge]):
    """A game's computer player. Only `choose` runs in the thinking process, and it gets only a view."""

    def objection(self, house_rules: Mapping[str, Value], /) -> str | None:
        """Says why stand-ins cannot play by these house rules, if they cannot."""

    def view(self, position: Position[State], seat: int, /) -> Knowledge:
        """Gives what a player in that seat could know when choosing its next move. Picklable."""

    def choose(self, view: Knowledge, level: str, budget: Budget, chance: Random, /) -> Decision:
        """Chooses a legal move, even with no time at all. The easy level needs next to none."""

    def reason(self, view: Knowledge, choice: Decision, names: Names, /) -> str:
        """Gives one sentence on why, for a hint."""

    def chore(self, state: State, /) -> Move | None:
        """Gives the move that a person would enter when nobody is to act, for a game with no person."""


def standin_of(game: Game) -> StandIn[Any, Any] | None:
    return cast("StandIn[Any, Any] | None", game.optional_module("standin"))
