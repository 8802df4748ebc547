"""What holds for every touch, on any screen."""

import pytest

from companion.clients.screen.widgets.badge import Badge
from companion.engine.commands import Ask
from tests.slow.screen.driver import Finger
from tests.slow.screen.inspection import faults


def badge(ui, button):
    return next(each for each in ui.widgets(Badge) if each.button == button)


def spot_of(widget):
    return widget.to_window(*widget.center)


def test_a_second_tap_on_the_same_spot_is_dropped_for_300_ms_and_seen_to_be(ui):
    ui.start("race", 2, ["1 funds", "1 build", "2 funds"])
    undo = ui.find("undo")
    ui.tap(undo, rest=False)
    ui.wait(0.29)
    ui.tap(undo, rest=False)
    assert (len(ui.moves), ui.app.shell.overlay.dropped) == (2, 0)
    ui.wait(0.02)
    ui.tap(undo)
    assert len(ui.moves) == 1


def test_a_double_tap_is_never_the_next_players_card_and_a_deliberate_tap_always_is(ui):
    ui.start("gobomb", 5)
    ui.tap("go-on")
    spot = spot_of(ui.find("2 play left1"))
    for pause in (0.2, 0.3, 0.5, 0.5):
        ui.tap(spot, rest=False)
        ui.wait(pause)
    assert ui.moves == ["2 play left1", "3 play left1", "4 play left1"]


def test_a_double_tap_does_not_act_on_the_next_screen(ui):
    spot = spot_of(ui.find("race"))
    ui.glance()
    ui.tap(spot, rest=False)
    ui.wait(0.2)
    ui.tap(spot)
    assert (ui.where, ui.lobby.seats) == ("seating", ())


@pytest.mark.parametrize(("pause", "counts"), [(0.2, False), (0.3, True)])
def test_a_touch_on_a_key_that_has_only_just_become_another_players_is_dropped(ui, pause, counts):
    ui.start("gobomb", 4, ["2 play left1"])
    ui.rest()
    spot = spot_of(ui.find("3 play copy"))
    ui.attempt("3 play left1")
    ui.wait(pause)
    ui.tap(spot)
    assert ("4 play copy" in ui.moves) == counts


@pytest.mark.parametrize(("pause", "counts"), [(0.2, False), (0.3, True)])
def test_a_touch_on_a_question_that_has_only_just_appeared_is_dropped(ui, pause, counts):
    ui.start("race", 2)
    ui.rest()
    ui.phone().do(Ask, "backup")
    ui.wait(pause)
    ui.tap(spot_of(ui.find("Allow")))
    assert (ui.view.question is None) == counts


def test_a_message_on_a_page_lies_over_its_title_and_a_long_one_gets_a_sheet(ui):
    ui.app.go("settings")
    ui.app.say("That is not possible.")
    ui.settle()
    assert (ui.texts(ui.app.shell.toast), ui.app.shell.sheet, faults(ui)) == (
        ["That is not possible."],
        None,
        [],
    )
    ui.app.say(long := "That is not possible. " * 20)
    ui.settle()
    assert (long in ui.texts(), faults(ui)) == (True, [])


def test_a_tap_on_the_cards_only_skips_a_round_that_is_resolving(ui):
    ui.start("gobomb", 4, ["2 play left1", "3 play left1", "4 play left2"])
    ui.rest()
    spot = spot_of(ui.find("1 reveal left2"))
    ui.tap(spot, rest=False)
    ui.wait(0.5)
    ui.tap(spot, rest=False)
    assert (len(ui.moves), ui.screen.animator.running) == (4, False)


def test_undo_takes_back_what_it_named_when_the_finger_landed_or_nothing(ui):
    ui.start("race", 2, ["1 funds", "1 fire 2"])
    ui.rest()
    ui.panel.push(2)
    ui.wait(0.4)
    finger = Finger(*spot_of(ui.find("undo"))).land()
    ui.wait(0.25)
    finger.lift()
    ui.settle()
    assert (ui.moves[-1], ui.app.shell.overlay.dropped) == ("2 funds", 0)


def test_a_touch_that_waited_behind_a_slow_frame_does_not_land_on_a_newer_position(ui):
    ui.start("gobomb", 4)
    ui.tap("go-on")
    finger = Finger(*spot_of(ui.find("2 play copy")))
    ui.clock.now += 0.2
    ui.play("2 play left1")
    finger.land().lift(finger.time_start + 0.1)
    ui.settle()
    assert ui.moves == ["2 play left1"]


@pytest.mark.parametrize("device", ["mouse", "touchscreen"])
def test_a_short_tap_across_a_slow_frame_is_no_long_press(ui, device):
    ui.start("race", 2)
    ui.rest()
    finger = Finger(*spot_of(ui.find("1 funds")))
    finger.device = device
    finger.land()
    ui.wait(0.9, step=0.9)
    finger.lift(ui.clock.now if device == "mouse" else finger.time_start + 0.1)
    ui.settle()
    assert (ui.moves, ui.message) == (["1 funds"], "")


def test_a_long_press_that_ends_during_a_slow_frame_is_no_tap(ui):
    ui.start("race", 2)
    ui.rest()
    finger = Finger(*spot_of(ui.find("1 funds"))).land()
    ui.clock.now += 0.9
    finger.lift()
    ui.settle()
    assert ("gold" in ui.message, ui.moves) == (True, [])


def test_a_second_finger_that_lands_with_the_waking_one_does_nothing(ui):
    ui.start("race", 2)
    ui.wait(301, step=10)
    fingers = [Finger(*spot_of(ui.find(move))).land() for move in ("1 funds", "1 build")]
    ui.wait(0.1)
    for finger in fingers:
        finger.lift()
    ui.settle()
    assert ui.moves == []


def test_a_finger_that_is_lifted_under_a_question_does_nothing(ui):
    ui.start("race", 2)
    ui.tap("menu")
    finger = Finger(*spot_of(ui.find("Put aside"))).land()
    ui.wait(0.1)
    ui.tap("Abandon", rest=False)
    finger.lift()
    ui.settle()
    assert (ui.where, "Abandon this game?" in ui.texts()) == ("menu", True)


def test_a_tap_during_an_animation_cuts_it_short_and_counts(ui):
    ui.start("race", 2, ["1 funds"])
    ui.tap("1 fire 2", rest=False)
    ui.wait(0.1)
    ui.tap("undo", rest=False)
    assert ui.moves == ["1 funds"]


def test_undo_counts_though_the_skip_that_it_causes_brings_the_wide_key(ui):
    ui.start("gobomb", 3, ["2 play left1", "3 play left1"])
    ui.tap("1 reveal left2", rest=False)
    ui.wait(0.5)
    ui.tap("undo")
    assert ui.moves == ["2 play left1", "3 play left1"]


def test_a_dimmed_key_says_why_and_a_long_press_explains_without_acting(ui):
    ui.start("race", 2)
    ui.tap("undo", rest=False)
    assert ui.message == "There is no move to undo."
    ui.tap("1 funds", hold=0.6, rest=False)
    assert ("gold" in ui.message, ui.moves) == (True, [])


def test_undo_names_what_it_undoes(ui):
    ui.start("race", 2, ["1 fire 2"])
    assert "Ana fires at Bo" in ui.texts(ui.find("undo"))


def test_the_mock_is_on_screen_as_lights_that_can_be_pressed(ui):
    ui.start("race", 2)
    assert (badge(ui, 1).level, badge(ui, 2).level) == (255, 0)
    for hold in (0.7, 0.05, 0.7):
        ui.tap(badge(ui, 1), hold=hold)
    assert ui.moves == ["1 funds", "1 build"]
    assert (badge(ui, 1).level, badge(ui, 2).level) == (0, 255)


def test_ten_seconds_after_the_last_input_even_the_heartbeat_is_still(ui):
    ui.start("gobomb", 3)

    def levels(seconds):
        return {ui.wait(0.1) or badge(ui, 1).level for _ in range(seconds * 10)}

    assert len(levels(3)) > 1
    ui.wait(7)
    assert len(levels(3)) == 1


def test_the_touch_that_wakes_the_screen_does_nothing_else(ui):
    ui.start("race", 2)
    ui.wait(301, step=10)
    assert ui.app.shell.overlay.darkness > 0.5
    ui.tap("1 funds")
    assert (ui.app.shell.overlay.darkness, ui.moves) == (0, [])


def test_a_button_wakes_the_screen_and_still_counts(ui):
    ui.start("race", 2)
    ui.wait(301, step=10)
    ui.hold(1)
    assert (ui.app.shell.overlay.darkness, ui.moves) == (0, ["1 funds"])


def test_a_button_makes_no_move_while_the_table_is_out_of_view(ui):
    ui.start("race", 2)
    ui.tap("menu")
    ui.hold(1)
    assert ui.moves == []


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_touch_lands_where_it_should_on_a_turned_screen(ui, rotation):
    ui.join("race")
    try:
        ui.change(rotation=rotation)
        ui.tap("back")
        assert ui.where == "home"
    finally:
        ui.change(rotation=0)


def test_a_control_folded_to_no_height_takes_no_touch_on_its_line(ui):
    folded = ui.screen.ids.resume
    finger = Finger(*folded.center)
    finger.pos = tuple(folded.center)
    assert (folded.height, folded.on_touch_down(finger)) == (0, False)


def test_a_control_that_goes_from_under_a_finger_is_not_tapped(ui):
    ui.start("race", 2, ["1 funds", "1 build", "2 funds", "2 build"] * 2)
    ui.go("log")
    ui.rest()
    finger = Finger(*spot_of(ui.find("7")))
    finger.land()
    ui.wait(0.1)
    ui.screen.ids.pager.page = 0
    ui.settle()
    finger.lift()
    ui.settle()
    assert len(ui.moves) == 8
