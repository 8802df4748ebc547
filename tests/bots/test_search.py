from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.bots import search
from companion.bots.search import Judge, averages, best_plan, near_best, ranked_plans
from companion.core.rules import Move
from tests.benchmarks.strength.matches import steps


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
@given(players=st.integers(2, 4), depth=st.integers(1, 6), seed=st.integers(), near=st.sampled_from([1, 2]))
def test_pruning_and_memory_lose_no_more_than_the_whims_allow(players, depth, seed, near):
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
        patch.setattr(search, "NEAR_EQUAL", near)
        (move,) = best_plan(game, Judge(game.legal, guess, lambda _: 3), (40, 1), steps(10**6), Random(0))
    chosen, best = plainly(game.apply((40, 1), move)[0], depth - 1)[0], plainly((40, 1), depth)[0]
    assert near * chosen / (1 - chosen) >= best / (1 - best)


def test_near_equal_plans_take_turns_and_a_poor_one_never_does(monkeypatch):
    monkeypatch.setattr(search, "DEEPEST", 1)
    game, hopes = Pile(2), {40: 0.5, 39: 0.5, 38: 0.495, 37: 0.45}
    judge = Judge(game.legal, lambda state: (hopes[state[0]], 1 - hopes[state[0]]), lambda _: 3)
    taken = [best_plan(game, judge, (40, 1), steps(9), Random(seed))[0].args[0] for seed in range(100)]
    assert taken.count(1) > taken.count(2) > taken.count(3) == 0


def test_only_an_option_near_the_best_is_taken():
    assert {near_best({"a": 0.5, "b": 0.495, "c": 0.45}, 1.1, Random(seed)) for seed in range(50)} == {
        "a",
        "b",
    }


def test_averages_cover_as_many_worlds_as_there_is_time_for():
    def worth(option, world):
        return option * world

    assert averages([1, 2], [1, 2, 6], worth, steps(99)) == {1: 3, 2: 6}
    assert averages([1, 2], [1, 2, 6], worth, steps(0)) == {1: 1, 2: 2}
