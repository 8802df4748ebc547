"""The games that the benchmarks play."""

from functools import cache
from random import Random
from typing import NamedTuple

from companion.bots import EASY, STRONG, ThinkingTask, play_out, stand_in
from companion.core.parts.standin import Budget, standin_of
from companion.core.rules import Move
from companion.games import GAMES

PLAYERS = ("Ana", "Bo", "Cy", "Dai")
RACE, GO_BOMB = GAMES["race"], GAMES["gobomb"]


class Sight(NamedTuple):
    """What is on screen. `taps` has where to tap for each move, and `colour_keys` the keys that make one."""

    screen: str
    moves: int = 0
    turn: int | None = None
    waits: bool = False
    taps: dict | None = None
    colour_keys: list | None = None
    clock: tuple | None = None


@cache
def whole_game(game, seed):
    """The moves of a game between four easy stand-ins."""
    easy = stand_in(game, EASY, Random(seed), lambda: Budget(0))
    return play_out(game, game.opening(game.setup(PLAYERS)), [easy] * len(PLAYERS)).moves()


def last_round(timer):
    """A round of Go Bomb! up to its reveal, and the reveal, which burns the timer down to an explosion."""
    cards = [Move(seat, "play", ("burn2",)) for seat in (2, 3, 4)]
    return [Move(None, "set timer", (timer,)), *cards], Move(1, "reveal", ("burn2",))


def hard_question(seconds):
    """Race's opening takes a strong stand-in all its time. In Go Bomb! it is done within one tick."""
    standin = standin_of(RACE)
    return ThinkingTask(
        standin.__name__, standin.view(RACE.opening(RACE.setup(PLAYERS)), 1), STRONG, seconds, 0
    )
