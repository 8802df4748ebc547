"""A whole game with no table and no person: for the demo's record, tests and benchmarks."""

from collections.abc import Callable, Sequence
from random import Random

from companion.core.game import Game
from companion.core.parts import needed
from companion.core.parts.secrets import secrets_of
from companion.core.parts.standin import Budget, standin_of
from companion.core.rules import AnyPosition, Move

Player = Callable[[AnyPosition, int], Move]
"""Gives the move of a seat."""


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
