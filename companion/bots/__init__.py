"""Stand-ins for any game: their levels, one choice as a task, and a whole game with no table. Internal."""

from collections.abc import Callable, Sequence
from importlib import import_module
from random import Random
from typing import Any, NamedTuple

from companion.core.game import Game
from companion.core.parts import needed
from companion.core.parts.secrets import secrets_of
from companion.core.parts.standin import Budget, Decision, StandIn, standin_of
from companion.core.rules import AnyPosition, Move

EASY, STRONG = LEVELS = ("easy", "strong")
"""A stand-in's level, as a seat's `controller`."""

Player = Callable[[AnyPosition, int], Move]
"""Gives the move of a seat."""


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


def stand_in(game: Game, level: str, chance: Random, budget: Callable[[], Budget]) -> Player:
    standin = needed(standin_of(game))
    return lambda position, seat: standin.choose(standin.view(position, seat), level, budget(), chance).move


def play_out(game: Game, position: AnyPosition, players: Sequence[Player], secret: str = "") -> AnyPosition:
    """Plays to the end. `players` is by seat, and the table's draws come from `secret`."""
    standin, secrets = needed(standin_of(game)), secrets_of(game)
    while not game.rules.winners(position.state):
        seat = game.rules.turn(position.state)
        move = secrets.due(position, lambda name: Random(f"{secret} {name}")) if secrets else None
        if move is None:
            move = standin.chore(position.state) if seat is None else players[seat - 1](position, seat)
        if move is None:
            raise ValueError("this game cannot go on without a person")
        position = position.after(game.rules, move)
    return position
