"""Whatever the learner chooses, a lesson goes on and can be won."""

from itertools import combinations_with_replacement
from random import Random

import pytest
from companion.core.parts.lesson import LEARNER, PLAYERS
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.move import Move
from companion.engine.commands import ClearCard, Play, Redo, Refusal, StartLesson, Undo
from companion.engine.lobby.plan import remember_rules
from companion.games import GAMES
from companion.games.gobomb.guide import lesson as go_bomb_lesson
from companion.games.gobomb.guide.rivals import winning_moves
from companion.games.gobomb.state import CARDS
from tests.engine.evening import Evening

BOXES = [
    {"deck": deck, "copy": copy}
    for deck in ("any", *combinations_with_replacement(CARDS, 5))
    for copy in ("first", "previous")
]
TERMS = {
    "race": {"agent": "engineer", "gold": "gold-1", "wall": "wall-1", "compass": "compass-1"},
    "gobomb": {"Boomy": "seat-2", "timer": "timer", "arrow": "left1", "flame": "burn2", "Copy": "copy"},
}


def own_moves(evening):
    now = evening.table.now
    scores = [Move(LEARNER, "score", (total,)) for total in (0, 99)] if now.game.key == "gobomb" else []
    moves = [*now.game.rules.legal(now.state), *scores]
    return [move for move in moves if move.seat == LEARNER and not now.game.rules.check(now.state, move)]


def let_time_pass(evening):
    evening.clock.now += 30
    evening.settle()


def follow_the_coach(evening, dice):
    """Reads all, and makes any suggested move. Gives what was said."""
    said = []
    for _step in range(300):
        lesson = evening.view.game.lesson
        said += [lesson] * bool(lesson.text)
        if lesson.over:
            return said
        if lesson.reading:
            evening.aim(ClearCard)
        elif lesson.text:
            evening.play(str(dice.choice(lesson.suggested or own_moves(evening)[:1])))
        else:
            let_time_pass(evening)
    pytest.fail(f"the lesson does not end: {evening.moves}")


def wander(evening, dice):
    """Does anything that a learner can, in or out of turn, and read or unread."""
    chance, moves = dice.random(), own_moves(evening)
    if chance < 0.06:
        evening.aim(Undo if chance < 0.04 else Redo)
    elif chance < 0.7 and moves:
        evening.play(str(dice.choice(moves)))
    elif evening.view.game.lesson.reading:
        evening.aim(ClearCard)
    else:
        let_time_pass(evening)


@pytest.mark.parametrize("key", GAMES)
@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(seed=st.integers(0, 2**32))
def test_no_move_of_the_learners_is_refused_and_the_coach_still_leads_to_a_win(key, seed):
    dice = Random(seed)
    with Evening() as evening:
        if key == "gobomb":
            remember_rules(evening.store, GAMES[key], dice.choice([*BOXES, *BOXES[:2] * 200]))
        evening.send(StartLesson(key))
        for _step in range(dice.randint(0, 80 if key == "race" else 40)):
            wander(evening, dice)
            assert evening.view.game.winners in ((), (LEARNER,))
        follow_the_coach(evening, dice)
        assert (evening.view.game.winners, evening.refusals) == ((LEARNER,), [])


def test_go_bomb_can_be_won_with_every_box_that_there_could_be():
    game = GAMES["gobomb"]
    for box in BOXES:
        setup = game.setup(PLAYERS, go_bomb_lesson.house_rules(box))._replace(first=go_bomb_lesson.FIRST)
        opening = game.opening(setup)
        assert winning_moves(opening.after(game.rules, go_bomb_lesson.reply(opening)).state), box


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_a_thing_is_shown_when_it_is_first_named(evening, key, seed):
    evening.send(StartLesson(key))
    said = follow_the_coach(evening, Random(seed))
    for term, part in TERMS[key].items():
        assert part in next(lesson for lesson in said if term in lesson.text).shows, term


def test_go_bomb_shows_the_cards_of_this_box_and_no_other_house_rule(evening):
    deck = ("left1", "left1", "right2", "burn1", "burn2")
    remember_rules(evening.store, GAMES["gobomb"], {"deck": deck, "mode": "blow-up", "entry": "count"})
    evening.send(StartLesson("gobomb"))
    assert [offer.id for offer in evening.view.game.offers] == list(dict.fromkeys(deck))
    said = follow_the_coach(evening, Random(1))
    assert deck in [lesson.art for lesson in said]
    assert not any("Copy" in lesson.text for lesson in said)


@pytest.mark.parametrize(("key", "piece"), [("race", "blocks and agents to move"), ("gobomb", "time cards")])
@pytest.mark.parametrize("count_on", ["table", "screen"])
def test_pieces_that_stay_in_the_box_are_not_mentioned(evening, key, piece, count_on):
    evening.change(count_on=count_on)
    evening.send(StartLesson(key))
    said = follow_the_coach(evening, Random(1))
    assert any(piece in lesson.text for lesson in said) == (count_on == "table")


def test_a_lost_go_bomb_goes_back_to_a_choice_that_can_win(evening):
    for seed in range(50):
        evening.send(StartLesson("gobomb"))
        said = follow_the_coach(evening, Random(seed))
        if lost := [number for number, lesson in enumerate(said) if lesson.text.startswith("Ouch!")]:
            assert said[lost[0] + 1].text == "Try again! A ringed card can still win."
            assert evening.view.game.winners == (LEARNER,)
            return
    pytest.fail("no choice ever loses")


def test_the_rivals_cannot_be_played_for_and_wait_for_a_remark(evening):
    evening.send(StartLesson("gobomb"))
    let_time_pass(evening)
    answer = evening.aim(Play, Move(3, "play", ("left1",)))
    assert (answer, evening.moves) == (
        Refusal("illegal", "It is not your turn yet. Tap Next to go on.", 3),
        [],
    )
