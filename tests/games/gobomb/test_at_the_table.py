"""Go Bomb! on the whole engine, by buttons and keys."""

import pytest

from companion.bots import EASY
from companion.engine import commands
from companion.games.gobomb.state import LIKELY_HAND, LIVE_FUSE
from tests.harness import Evening


@pytest.fixture
def evening():
    with Evening() as made:
        yield made


def test_the_holders_press_only_says_that_the_card_is_down(evening):
    evening.start("gobomb", 3)
    assert (evening.game.acting, evening.game.wait.label) == (1, "Ana’s card is down")
    evening.press(1)
    assert (evening.game.acting, evening.game.highlights, evening.moves, evening.refusals) == (2, (), [], [])
    evening.hold(2)
    assert evening.moves == []


def test_a_colour_key_plays_its_card_and_the_holders_never_seals(evening):
    evening.start("gobomb", 2, deck=LIKELY_HAND)
    for button, key in ((1, 2), (2, 4), (1, 3)):
        evening.key_press(button, key)
    assert evening.moves == ["2 play burn2", "1 reveal right1"]


def test_a_refused_card_is_played_by_saying_that_it_is_in_the_hand(evening):
    evening.start("gobomb", 2, ("2 play left1", "1 reveal left1"), deck=LIKELY_HAND)
    evening.by_button(2, "left1")
    assert evening.highlight(2).label == "It is in my hand"
    evening.hold(2)
    assert evening.moves[2:] == ["set cards 4", "2 play left1"]


def test_with_no_known_deck_only_a_players_own_phone_asks_about_a_card_played_twice(evening):
    evening.start("gobomb", 2, ("2 play left1", "1 reveal left1"))
    assert evening.phone(2).choose("left1").why == "You have already played Left 1."
    assert evening.choose("left1") is None


def test_tokens_are_scored_from_each_seat_and_any_button_serves_a_stand_in(evening):
    blast = ("2 play burn2", "3 play left1", "1 reveal burn1")
    evening.start("gobomb", 3, blast, {3: EASY}, explosions=1)
    evening.press(2, 2, 2, 2)
    evening.hold(2)
    evening.press(1)
    evening.hold(1)
    assert evening.moves[3:] == ["2 score 4", "3 score 1"]


def test_dealt_totals_come_with_the_last_explosion_and_one_undo_passes_over_them(evening):
    evening.start("gobomb", 2, ("2 play burn2",), explosions=1, tokens="dealt")
    evening.play("1 reveal burn2")
    assert evening.game.winners
    assert [beat.cue.name for beat in evening.game.beats if beat.cue][-4:] == [
        "explosion",
        "deal",
        "deal",
        "win",
    ]
    evening.undo()
    assert evening.moves == ["2 play burn2"]


def test_the_clock_starts_when_the_card_is_down_and_boomy_jumps_to_whoever_it_catches(evening):
    evening.start("gobomb", 3, ("fuse 6",), **LIVE_FUSE)
    evening.wait(20, step=0.5)
    evening.press(1, 2)
    evening.wait(7.5, step=0.5)
    assert evening.moves == ["fuse 6"]
    evening.wait(1, step=0.5)
    assert (evening.moves[1:], evening.highlight(2).id) == (["2 late"], "left1")
    evening.hold(2)
    evening.play("3 play left1", "1 reveal left1")
    assert evening.game.board.holder == 2


def test_no_clock_runs_while_a_table_whose_first_holder_is_a_stand_in_is_being_set_up(evening):
    evening.start("gobomb", 3, stand_ins={1: EASY}, **LIVE_FUSE)
    evening.wait(20, step=0.5)
    assert "2 late" not in evening.moves


def seconds_to_learn(evening, lesson):
    """Takes a lesson by button, reading each text and then stepping to the last ringed card."""
    evening.send(commands.StartLesson("gobomb", lesson))
    began = evening.clock()
    while not (game := evening.game).lesson.over:
        assert evening.clock() < began + 400
        coaching = game.lesson.coaching
        if evening.clock() < game.ends or not (game.wait or coaching.suggested):
            evening.wait(0.5, step=0.5)
            continue
        evening.wait(len(coaching.text.split()) / 3.5, step=0.25)
        if game.wait:
            evening.press(1)
            continue
        while (offer := evening.highlight(game.acting)) is None or offer.move != coaching.suggested[0]:
            evening.press(1, seconds=0.3)
        evening.hold(1)
    return evening.game.ends - began


@pytest.mark.parametrize(("lesson", "longest"), [(0, 180), (1, 60)])
def test_a_lesson_is_won_by_button_in_the_time_that_it_promises(evening, lesson, longest):
    assert seconds_to_learn(evening, lesson) < longest
    assert (evening.game.winners, evening.refusals) == ((1,), [])
