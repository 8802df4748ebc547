from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.bots import search
from companion.bots.search import Judge, averages, best_plan, ranked_plans
from companion.core.move import Move
from tests.bots.support import steps


class Pile:
    """Take 1 to 3 from a pile, and whoever takes the last wins. A state is (pile, seat to act)."""

    def __init__(self, players):
        self.players = players

    def turn(self, state):
        return state[1] if state[0] else None

    def legal(self, state):
        return [Move(state[1], "take", (count,)) for count in (1, 2, 3) if count <= state[0]]

    def apply(self, state, move):
        left = state[0] - move.args[0]
        return (left, state[1] % self.players + 1 if left else state[1]), ()

    def no_idea(self, state):
        seats = range(1, self.players + 1)
        return tuple(1 / self.players if state[0] else float(seat == state[1]) for seat in seats)


@pytest.mark.parametrize("pile", [1, 2, 3, 5, 10, 15, 21])
def test_it_solves_a_game_of_which_it_knows_only_the_rules(pile):
    game = Pile(2)
    plan = best_plan(game, Judge(game.legal, game.no_idea, lambda _: 3), (pile, 1), steps(10_000), Random(0))
    assert plan == (Move(1, "take", (pile % 4,)),)


def test_with_no_time_it_still_takes_a_win():
    game = Pile(3)
    judge = Judge(game.legal, game.no_idea, lambda _: 3)
    assert best_plan(game, judge, (2, 1), steps(0), Random(0)) == (Move(1, "take", (2,)),)
    assert len(ranked_plans(game, judge, (2, 1), Random(0))) == 2


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(players=st.integers(2, 4), depth=st.integers(1, 6), seed=st.integers())
def test_pruning_and_memory_never_change_the_answer(players, depth, seed):
    game = Pile(players)

    @cache
    def guess(state):
        dice = Random(f"{seed} {state}")
        odds = [dice.random() ** 3 for _ in range(players)]
        return tuple(each / sum(odds) for each in odds)

    def plainly(state, turns):
        if not turns:
            return guess(state)
        outcomes = [plainly(game.apply(state, move)[0], turns - 1) for move in game.legal(state)]
        return max(outcomes, key=lambda chances: chances[state[1] - 1])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "DEEPEST", depth)
        (move,) = best_plan(game, Judge(game.legal, guess, lambda _: 3), (40, 1), steps(10**6), Random(0))
    assert plainly(game.apply((40, 1), move)[0], depth - 1) == plainly((40, 1), depth)


def test_averages_cover_as_many_worlds_as_there_is_time_for():
    def worth(option, world):
        return option * world

    assert averages([1, 2], [1, 2, 6], worth, steps(99)) == {1: 3, 2: 6}
    assert averages([1, 2], [1, 2, 6], worth, steps(0)) == {1: 1, 2: 2}
