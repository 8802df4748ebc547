"""A press steps, and a hold plays."""

from random import Random

import pytest

from companion.bots import EASY
from companion.core.rules import Move
from companion.engine.commands import (
    REMATCH,
    UNDO,
    Answer,
    Button,
    Gesture,
    NewGame,
    OpenLobby,
    Play,
    PutAside,
    Sit,
    Start,
)
from tests.games.every_game import EVERY_GAME, random_game, random_setup
from tests.harness import Evening

DECK = ("left1", "left2", "right1", "burn2", "copy")
WON = ["1 set agents general treasurer engineer", "1 set gold 20", "1 hire strategist"]


def gesture(evening, seat, kind, key=0):
    """Skips the panel and the passing of time."""
    button = evening.live.seats[seat - 1].button
    return evening.send(Button(button, kind, evening.revision, evening.clock.now, key))


def stops(evening, seat):
    """Presses once round, and gives each stop's move or id."""
    if evening.highlight(seat) is None and gesture(evening, seat, Gesture.PRESS):
        return []
    found = []
    while (offer := evening.highlight(seat)) and str(offer.move or offer.id) not in found:
        found.append(str(offer.move or offer.id))
        gesture(evening, seat, Gesture.PRESS)
    return found


@pytest.mark.parametrize("key", EVERY_GAME)
def test_every_legal_move_is_a_stop_that_a_hold_plays_and_no_press_plays_a_move(key):
    game, played = EVERY_GAME[key], 0
    for seed in range(30):
        dice = Random(seed)
        setup = random_setup(game, dice)
        if setup.house_rules.get("entry") == "count":
            continue
        position = random_game(game, setup, dice, dice.randint(0, 40), corrections=0.3)
        with Evening(games=EVERY_GAME) as evening:
            evening.send(NewGame(setup, moves=tuple(position.moves())))
            if evening.game.wait:
                gesture(evening, evening.game.acting, Gesture.PRESS)
            before, legal = evening.moves, set(map(str, game.rules.legal(evening.state)))
            reached = {stop for seat in evening.game.seats_in for stop in stops(evening, seat)}
            assert legal <= reached, seed
            assert evening.moves == before, seed
            if legal:
                move = dice.choice(sorted(legal))
                seat = int(move.split()[0])
                while str(evening.highlight(seat).move) != move:
                    gesture(evening, seat, Gesture.PRESS)
                gesture(evening, seat, Gesture.HOLD)
                assert evening.moves[len(before)] == move, seed
                played += 1
    assert played >= 5


def test_the_first_stop_is_highlighted_and_presses_go_round(evening):
    evening.start("race", 2)
    assert stops(evening, 1) == ["1 funds", "1 fire 2", "1 build"]
    evening.hold(1)
    assert (evening.moves, stops(evening, 1)) == (["1 funds"], ["1 fire 2", "1 build", UNDO])


def test_a_move_that_wins_comes_first_and_a_useless_one_last(evening):
    evening.start("race", 2, [*WON[:2], "1 set wall 6"])
    found = stops(evening, 1)
    assert (found[0], found[-2:]) == ("1 hire strategist", ["1 build", "1 fortify"])


def test_the_light_answers_before_the_table_has_heard_and_the_step_comes_on_release(evening):
    evening.start("race", 2)
    before = evening.box.lights[1]
    evening.box.push(1)
    assert (evening.box.lights[1] != before, bool(evening.box.tone)) == (True, True)
    evening.wait(0.3)
    assert evening.highlight(1).id == "funds"
    evening.box.release(1)
    evening.wait(0.1)
    assert evening.highlight(1).id == "fire-left"


def test_a_press_out_of_turn_blinks_dimly_and_changes_nothing(evening):
    evening.start("race", 2)
    evening.press(2)
    assert (evening.moves, evening.tones(), max(evening.levels(2))) == ([], [165], 50)
    assert evening.refusals[0].why == "Bo, it is not your turn."


def test_a_jammed_button_plays_once_all_evening(evening):
    evening.start("race", 2)
    evening.box.push(1)
    evening.wait(1)
    evening.play("1 build", "2 funds", "2 build")
    evening.wait(30, step=0.5)
    assert len(evening.moves) == 4


def test_a_hold_that_outlasts_its_position_does_nothing(evening):
    evening.start("race", 2, free_pass="yes")
    evening.box.push(1)
    evening.wait(0.2)
    evening.play("1 pass", "2 pass")
    evening.wait(1)
    assert (evening.moves, evening.refusals[0].kind) == (["1 pass", "2 pass"], "stale")


def test_gestures_made_during_a_slow_save_follow_from_ones_own_move_but_not_from_anothers(evening):
    evening.start("race", 2)
    seen = evening.revision
    for button, kind in ((1, Gesture.HOLD), (1, Gesture.PRESS), (1, Gesture.HOLD), (2, Gesture.HOLD)):
        evening.engine.submit(Button(button, kind, seen, evening.clock.now))
    evening.settle()
    assert (evening.moves, [each.kind for each in evening.refusals]) == (["1 funds", "1 build"], ["stale"])


def test_undo_is_the_last_movers_and_passes_over_stand_ins(evening):
    evening.start("race", 3, stand_ins={2: EASY})
    evening.play("1 funds", "1 build")
    evening.wait(10, step=0.5)
    assert evening.game.turn == 3
    evening.hold(1)
    assert evening.game.turn == 3
    evening.press(1)
    assert (evening.highlight(1).id, UNDO in stops(evening, 3)) == (UNDO, False)
    evening.hold(1)
    assert evening.moves == ["1 funds"]


def test_out_of_turn_a_highlight_lasts_until_anyone_moves(evening):
    evening.start("race", 2, ["1 set agents general", "1 guard"])
    evening.press(1)
    assert (evening.highlight(1).move, evening.highlight(2).id) == (Move(1, "withdraw"), "funds")
    evening.hold(2)
    assert evening.highlight(1) is None


def test_the_result_has_rematch_and_undo_with_nothing_highlighted(evening):
    evening.start("race", 2, WON)
    evening.hold(2)
    assert (evening.game.winners, stops(evening, 2)) == ((1,), [REMATCH, UNDO])
    evening.hold(2)
    assert (evening.moves, evening.game.winners) == ([], ())


def test_the_holders_input_only_says_that_the_card_is_down(evening):
    evening.start("gobomb", 3)
    assert (evening.game.acting, evening.game.wait.label) == (1, "Ana’s card is down")
    evening.hold(1)
    assert (evening.game.acting, evening.game.wait, evening.game.highlights) == (2, None, ())
    evening.hold(2)
    assert evening.moves == []
    evening.press(2, 2)
    evening.hold(2)
    assert evening.moves == ["2 play left2"]


def test_the_next_persons_own_button_needs_no_word_from_the_holder(evening):
    evening.start("gobomb", 3)
    evening.press(2)
    assert (evening.game.acting, evening.game.wait) == (2, None)
    evening.hold(2)
    assert evening.moves == ["2 play left1"]


def test_a_stand_in_waits_for_the_holders_card_as_long_as_it_takes(evening):
    evening.start("gobomb", 3, stand_ins={2: EASY})
    evening.press(3)
    evening.wait(600, step=20)
    assert evening.moves == []
    evening.press(1)
    evening.wait(3, step=0.5)
    assert len(evening.moves) == 1


def test_a_card_refused_for_an_earlier_wrong_entry_is_played_by_a_second_hold(evening):
    evening.start("gobomb", 2, ["2 play left2", "1 reveal left2"], deck=DECK)
    evening.by_button(2, "2 play left2")
    assert (len(evening.moves), evening.highlight(2).label) == (2, "It is in my hand")
    evening.hold(2)
    assert evening.moves[2:] == ["set cards 4", "2 play left2"]


def test_a_colour_key_is_one_move_and_an_illegal_one_is_refused(evening):
    evening.start("race", 3)
    for button, key in ((2, 3), (1, 3), (1, 3), (1, 2)):
        evening.key_press(button, key)
    assert (evening.moves, len(evening.refusals)) == (["1 funds", "1 fire 3"], 2)


def test_a_colour_key_highlights_a_capture_and_never_seals(evening):
    evening.start("race", 3, ["2 set wall 0", "2 set agents general"])
    evening.key_press(1, 1)
    assert (len(evening.moves), str(evening.highlight(1).move)) == (2, "1 fire 2 take general")
    evening.start("gobomb", 2)
    evening.key_press(1, 2)
    evening.key_press(2, 1)
    assert (evening.moves, evening.game.turn) == (["2 play left1"], 1)


def test_a_key_at_the_same_instant_as_the_turns_last_move_is_not_played(evening):
    evening.start("race", 2, ["1 funds"])
    evening.play("1 build")
    assert gesture(evening, 2, Gesture.KEY, 3).kind == "stale"


def test_totals_are_entered_token_by_token_and_any_button_serves_a_stand_in(evening):
    evening.start("gobomb", 2, ["2 play burn2", "1 reveal burn2"], {2: EASY}, explosions=1)
    evening.press(1, 1, 1)
    evening.hold(1)
    assert (evening.moves[2:], evening.game.acting) == (["1 score 3"], 2)
    evening.press(1)
    evening.hold(1)
    assert (evening.moves[3:], evening.game.winners) == (["2 score 1"], (2,))


def test_a_count_belongs_to_its_presser_for_two_seconds_and_is_entered_by_a_hold(evening):
    evening.start("gobomb", 3, entry="count")
    evening.press(2, 3, 2)
    evening.hold(2)
    evening.wait(2)
    evening.press(2)
    evening.wait(2)
    evening.press(3)
    evening.hold(3)
    assert evening.moves == ["2 holds 2", "3 holds 1"]


def test_undo_clears_a_count_before_it_takes_a_move_back(evening):
    evening.start("gobomb", 3, ["1 holds 3"], entry="count")
    evening.press(2)
    evening.undo()
    assert (evening.live.draft, evening.moves) == (None, ["1 holds 3"])


def test_a_hold_and_a_tap_that_enter_the_same_count_explode_once(evening):
    evening.start("gobomb", 2, ["1 holds 1"], entry="count")
    evening.press(1)
    seen = evening.revision
    evening.hold(1)
    assert evening.send(Play(Move(1, "holds", (0,)), seen)).kind == "stale"
    assert evening.moves == ["1 holds 1", "1 holds 0"]


@pytest.mark.parametrize("ending", ["wait", "undo"])
def test_buttons_do_nothing_during_an_explosion_and_only_then(evening, ending):
    evening.start("gobomb", 2, ["1 holds 1"], entry="count")
    evening.press(1)
    evening.hold(1)
    evening.press(2)
    assert (evening.live.draft, evening.moves[-1]) == (None, "1 holds 0")
    evening.wait(2) if ending == "wait" else evening.undo()
    evening.press(2)
    assert evening.live.draft_seat == 2


def test_returning_players_join_under_their_names_and_a_hold_starts(evening):
    evening.send(OpenLobby("race"))
    evening.send(Sit(2, "Marta"))
    evening.send(Sit(4, "Joel"))
    evening.send(Start())
    evening.start("gobomb", 6)
    evening.send(PutAside("delete"))
    evening.send(OpenLobby("race"))
    evening.press(4, 1, 1)
    evening.hold(2)
    assert evening.view.lobby.setup.players == ("Marta", "Joel")
    evening.hold(2)
    assert (evening.view.lobby, evening.game.setup.players) == (None, ("Marta", "Joel"))


def test_a_free_buttons_press_only_offers_a_seat(evening):
    evening.start("race", 2, ["1 fire 2"])
    evening.press(5, 5)
    assert (len(evening.game.seats), evening.view.question.kind) == (2, "arrival")
    evening.send(Answer(evening.view.question.id, True))
    assert (evening.moves, evening.game.seats[2].button) == (["1 fire 2", "3 join"], 5)
    assert evening.view.question is None


def test_a_stray_press_on_a_free_button_soon_lapses_and_a_full_table_offers_no_seat(evening):
    evening.start("race", 3)
    evening.press(5)
    evening.wait(13, step=1)
    assert evening.view.question is None
    evening.start("race", 4)
    evening.press(5)
    assert (evening.view.question, evening.refusals[-1].why) == (None, "This game has room for 4 players.")


def test_a_free_button_serves_a_stand_in_too_and_any_button_undoes_its_total(evening):
    evening.start("gobomb", 2, ["2 play burn2", "1 reveal burn2"], {1: EASY}, explosions=1)
    evening.press(5)
    evening.hold(5)
    assert (evening.moves[2:], evening.view.question) == (["1 score 1"], None)
    evening.by_button(2, UNDO)
    assert evening.moves[2:] == []
