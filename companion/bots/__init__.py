"""Stand-ins for any game: their levels, the tasks that they are set, and search. Internal."""

from importlib import import_module
from random import Random
from typing import Any, NamedTuple

from companion.core.parts.standin import Budget, Decision, StandIn

EASY, STRONG = LEVELS = ("easy", "strong")
"""A stand-in's level, as a seat's `controller`."""


class ThinkingTask(NamedTuple):
    """A choice for a stand-in to make. `part` is the module name of its game's `standin` part."""

    part: str
    view: object
    level: str
    seconds: float
    seed: int


def answer(question: ThinkingTask) -> Decision:
    budget = Budget(question.seconds)
    standin: StandIn[Any, Any] = import_module(question.part)
    return standin.choose(question.view, question.level, budget, Random(question.seed))
