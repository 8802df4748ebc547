"""What holds for every touch, on any screen."""

import pytest
from kivy.base import EventLoop

from companion.engine.lobby.plan import Plan
from companion.ui.widgets.badge import Badge
from tests.ui.driver import Finger
from tests.ui.window import Window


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
    assert (len(ui.moves), ui.app.shell.veil.dropped) == (2, 0)
    ui.wait(0.02)
    ui.tap(undo)
    assert len(ui.moves) == 1


def test_a_double_tap_is_never_the_next_players_card(ui):
    ui.start("gobomb", 4)
    spot = spot_of(ui.find("2 play copy"))
    ui.tap(spot, rest=False)
    ui.wait(0.69)
    ui.tap(spot, rest=False)
    assert ui.moves == ["2 play copy"]
    ui.wait(0.02)
    ui.tap(spot)
    assert ui.moves == ["2 play copy", "3 play copy"]


def test_a_double_tap_does_not_act_on_the_next_screen(ui):
    spot = spot_of(ui.find("race"))
    ui.tap(spot, rest=False)
    ui.wait(0.4)
    ui.tap(spot)
    assert (ui.where, "Player 1" in ui.texts()) == ("seating", False)


def test_a_tap_during_an_animation_cuts_it_short_and_counts(ui):
    ui.start("race", 2, ["1 funds"])
    ui.tap("1 fire 2", rest=False)
    ui.wait(0.1)
    ui.tap("undo", rest=False)
    assert ui.moves == ["1 funds"]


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
    ui.tap(badge(ui, 1))
    Window.dispatch("on_key_down", ord("1"), 30, "1", [])
    Window.dispatch("on_key_up", ord("1"), 30)
    ui.rest()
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
    assert ui.app.shell.veil.darkness > 0.5
    ui.tap("1 funds")
    assert (ui.app.shell.veil.darkness, ui.moves) == (0, [])


def test_a_button_wakes_the_screen_and_still_counts(ui):
    ui.start("race", 2)
    ui.wait(301, step=10)
    ui.press(1)
    assert (ui.app.shell.veil.darkness, ui.moves) == (0, ["1 funds"])


def test_a_button_makes_no_move_while_the_table_is_out_of_view(ui):
    ui.start("race", 2)
    ui.tap("menu")
    ui.press(1)
    assert ui.moves == []


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_touch_lands_where_it_should_on_a_turned_screen(ui, rotation):
    ui.go("seating", plan=Plan(ui.engine.games["race"], ui.engine.games["race"].setup(()).house_rules))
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
    finger = Finger(*spot_of(ui.find("7")))
    EventLoop.post_dispatch_input("begin", finger)
    ui.screen.ids.pager.page = 0
    EventLoop.post_dispatch_input("end", finger)
    ui.settle()
    assert len(ui.moves) == 8
