"""Whatever the learner chooses, the lesson goes on and can be won."""

from random import Random

import pytest

from companion.core.parts.guide import LEARNER
from companion.games.race import GAME, lesson, rules


def taught(dice, strays=0):
    """Each position with its coaching. The learner's first `strays` moves are any at all."""
    position = GAME.opening(GAME.setup(lesson.PLAYERS))
    while True:
        coaching = lesson.coach(position, False, False)
        yield position, coaching
        if position.state.winner:
            return
        assert position.number < 200
        own = [move for move in rules.legal(position.state) if move.seat == LEARNER]
        move = lesson.reply(position)
        if strays and own and (move is None or dice.random() < 0.3):
            move, strays = dice.choice(own), strays - 1
        position = position.after(rules, move or dice.choice(coaching.suggested or own))


@pytest.mark.parametrize("seed", range(4))
def test_ten_choices_and_no_next_key_teach_every_kind_of_move(seed):
    steps = list(taught(Random(seed)))
    moves = [move for move in steps[-1][0].moves() if move.seat == LEARNER and not move.is_correction]
    assert " ".join(move.verb for move in moves) == "funds build fire defend volley hire fire fire guard hire"
    assert moves[7].args == (2, "take", "general")
    assert not any(coaching.waits for _position, coaching in steps)
    said = " ".join(coaching.text for _position, coaching in steps)
    assert all(words in said for words in ("hold your button", "Press", "neighbours", "only one action"))


def test_a_learner_who_strays_still_wins():
    for seed in range(75):
        *_, (end, _coaching) = taught(Random(seed), strays=seed % 25)
        assert end.state.winner == LEARNER


@pytest.mark.parametrize(
    ("term", "part"),
    [("agent", "engineer"), ("gold", "gold-1"), ("wall", "wall-1"), ("compass", "compass-1")],
)
def test_a_thing_is_shown_when_it_is_first_named(term, part):
    assert part in next(coaching for _position, coaching in taught(Random(0)) if term in coaching.text).shows


@pytest.mark.parametrize("on_screen", [False, True])
def test_pieces_that_stay_in_the_box_are_not_mentioned(on_screen):
    *_, (end, _coaching) = taught(Random(0))
    assert ("blocks" in lesson.coach(end, False, on_screen).text) != on_screen
