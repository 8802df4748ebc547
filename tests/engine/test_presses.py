from random import Random

from companion.feedback.patterns import TICK_PITCHES


def test_a_press_is_funds_and_then_build(evening):
    evening.start("race", 2)
    evening.press(1)
    evening.press(1)
    assert evening.moves == ["1 funds", "1 build"]


def test_the_light_answers_before_the_table_has_heard(evening):
    evening.start("race", 2)
    before = evening.box.lights[1]
    evening.box.push(1)
    assert evening.box.lights[1] != before
    assert evening.box.tone
    assert evening.moves == []


def test_two_quick_presses_during_a_slow_save_are_two_actions(evening):
    evening.start("race", 2)
    for _ in range(3):
        evening.box.push(1)
        evening.clock.now += 0.06
        evening.box.release(1)
        evening.clock.now += 0.06
    evening.wait(0.1)
    assert evening.moves == ["1 funds", "1 build"]


def test_a_press_out_of_turn_blinks_dimly_and_changes_nothing(evening):
    evening.start("race", 2)
    evening.press(2)
    assert (evening.moves, evening.tones(), max(evening.levels(2))) == ([], [165], 50)
    assert evening.refusals[0].why == "Bo, it is not your turn."


def test_a_hold_taxes_and_a_press_then_acts_on_release(evening):
    evening.start("race", 2, ["1 set agents treasurer", "2 set agents treasurer"])
    evening.hold(1)
    evening.box.push(2)
    evening.wait(0.3)
    assert evening.moves[2:] == ["1 tax"]
    evening.box.release(2)
    evening.wait(0.1)
    assert evening.moves[2:] == ["1 tax", "2 funds"]


def test_a_hold_that_outlasts_its_position_does_nothing(evening):
    evening.start("race", 2, ["1 set agents treasurer"], free_pass="yes")
    evening.box.push(1)
    evening.wait(0.2)
    evening.play("1 funds")
    evening.wait(1)
    evening.box.release(1)
    evening.wait(0.1)
    assert evening.moves[1:] == ["1 funds"]


def test_a_release_after_the_turn_has_come_round_again_does_nothing(evening):
    evening.start("race", 2, free_pass="yes")
    evening.box.push(1)
    evening.wait(0.1)
    evening.play("1 pass", "2 pass")
    evening.box.release(1)
    evening.wait(0.1)
    assert evening.moves == ["1 pass", "2 pass"]


def test_a_press_at_the_same_instant_as_the_turns_last_is_out_of_turn(evening):
    evening.start("race", 2, ["1 funds"])
    evening.box.push(1)
    evening.wait(0.01)
    evening.box.push(2)
    evening.wait(0.2)
    assert evening.moves == ["1 funds", "1 build"]


def test_a_stuck_button_moves_once_all_evening(evening):
    evening.start("race", 2)
    evening.box.push(1)
    evening.wait(1)
    evening.play("1 build", "2 funds", "2 build")
    evening.wait(30)
    assert len(evening.moves) == 4


def test_everyone_mashing_only_moves_for_whoever_pressed_in_their_turn(evening):
    evening.start("race", 4)
    dice, in_turn = Random(1), []
    for _ in range(600):
        button = dice.randint(1, 6)
        if dice.random() < 0.5:
            evening.box.release(button)
        else:
            if not evening.arcade.fingers.is_down(button) and button == evening.table.now.turn:
                in_turn.append(button)
            evening.box.push(button)
        evening.wait(dice.choice([0, 0.01, 0.05]))
    presses = iter(in_turn)
    assert len(evening.moves) > 8
    assert all(int(move[0]) in presses for move in evening.moves)


def test_presses_step_through_the_cards_and_a_hold_plays_one(evening):
    evening.start("gobomb", 3)
    evening.press(2)
    evening.press(2)
    evening.hold(2)
    assert evening.moves == ["2 play left2"]


def test_a_count_ticks_down_belongs_to_its_presser_and_is_entered_by_a_hold(evening):
    evening.start("gobomb", 3, entry="count")
    evening.press(2)
    evening.press(3)
    evening.press(2)
    evening.wait(0.5)
    evening.hold(2)
    evening.wait(2)
    assert evening.moves == ["2 holds 2"]
    assert [tone for tone in evening.tones() if tone in TICK_PITCHES] == [TICK_PITCHES[3], TICK_PITCHES[2]]


def test_after_two_quiet_seconds_another_player_takes_the_count_over(evening):
    evening.start("gobomb", 3, entry="count")
    evening.press(2)
    evening.press(2)
    evening.wait(2)
    evening.press(3)
    evening.hold(3)
    assert evening.moves == ["3 holds 3"]


def test_undo_clears_a_count_before_it_takes_a_move_back(evening):
    evening.start("gobomb", 3, ["1 holds 3"], entry="count")
    evening.press(2)
    evening.table.undo()
    assert (evening.table.now.draft, evening.moves) == (None, ["1 holds 3"])


def test_buttons_do_nothing_during_an_explosion_and_only_then(evening):
    evening.start("gobomb", 2, ["1 holds 1"], entry="count")
    evening.press(1)
    evening.hold(1)
    evening.press(2)
    assert (evening.table.now.draft, evening.moves[-1]) == (None, "1 holds 0")
    evening.wait(2)
    evening.press(2)
    assert evening.table.now.draft.seat == 2


def test_a_press_during_the_countdown_does_not_wake_the_buttons_for_the_explosion(evening):
    evening.start("gobomb", 3, ["2 play burn2", "3 play burn2"])
    evening.play("1 reveal burn1")
    script = evening.table.now
    evening.press(2)
    highlight = evening.table.now.draft
    evening.wait(script.ends - evening.clock() - 1.5)
    evening.press(2)
    evening.hold(2)
    assert (evening.table.now.draft, evening.moves[-1]) == (highlight, "1 reveal burn1")
    evening.wait(1)
    evening.hold(2)
    assert evening.moves[-1] == "2 play left1"


def test_undo_ends_an_explosion_for_the_buttons_too(evening):
    evening.start("gobomb", 2, ["1 holds 1"], entry="count")
    evening.press(1)
    evening.hold(1)
    evening.table.undo()
    evening.press(2)
    assert evening.table.now.draft.seat == 2
