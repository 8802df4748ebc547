import pytest

from companion.clients.screen.screens.hardware import ButtonTile
from companion.core.parts.cues import every_cue
from companion.engine.decide import _rebuttoned
from companion.games import GAMES
from companion.storage.model import Seat
from hardware.panel import Cause, Problem, Status
from hardware.usb_panel import UsbPanel, read_layouts
from hardware.wiring import DEFAULT_TEXT
from tests.hardware.conftest import hidapi  # noqa: F401
from tests.hardware.fake_usb import FakeController
from tests.hardware.support import eventually
from tests.slow.screen.driver import Driver
from tests.slow.screen.machine import THREE_ON_GPIO, panel_with


@pytest.fixture
def wired():
    with Driver(panel=panel_with(THREE_ON_GPIO)) as ui:
        ui.go("hardware")
        yield ui


EVERY_CUE = every_cue(GAMES.values())


def tile(ui, button):
    return next(tile for tile in ui.widgets(ButtonTile) if tile.button == button)


def lit(ui):
    return [light for light, level in ui.panel.lights.items() if level]


def press_clockwise(ui, *buttons):
    ui.tap("Press the buttons clockwise")
    for button in buttons:
        ui.press(button)


def test_each_button_shows_live_with_its_pin_and_its_count(wired):
    wired.press(3)
    wired.panel.push(3)
    wired.settle()
    assert {"GPIO13", "2 presses"} <= set(wired.texts(tile(wired, 3)))
    assert [button for button in range(1, 7) if tile(wired, button).ids.cap.lit] == [3]
    assert "not there" in wired.texts(tile(wired, 4))


def test_an_on_screen_button_counts_and_makes_no_move(ui):
    ui.start("race", 2)
    ui.go("hardware")
    ui.tap(tile(ui, 1).ids.cap, hold=0.1)
    assert (tile(ui, 1).presses, ui.moves) == (1, [])


def test_a_stuck_button_is_named_until_it_is_freed(wired):
    wired.panel.push(2)
    wired.wait(11)
    assert "Button 2 is stuck. Check its switch and its wires." in wired.texts()
    wired.panel.release(2)
    wired.wait(1.1)
    assert not any("stuck" in text for text in wired.texts())


def test_a_light_is_fired_alone_and_the_game_gets_its_own_back(ui):
    ui.start("race", 3)
    ui.go("hardware")
    ui.tap(tile(ui, 2).ids.light)
    assert lit(ui) == [2]
    ui.wait(1.5)
    assert lit(ui) == []
    ui.tap("back")
    assert lit(ui) == [1]


def test_every_cue_plays_and_no_two_alike(wired):
    heard = set()
    for cue in EVERY_CUE:
        wired.panel.history.clear()
        wired.tap(cue.title, rest=False)
        wired.wait(3.5, step=0.02)
        assert {"tone", "light"} <= {each.what for each in wired.panel.history if each.value}, cue
        heard.add(tuple(each.value for each in wired.panel.history if each.what == "tone"))
    assert len(heard) == len(EVERY_CUE)


def test_pressing_clockwise_orders_a_small_box_and_the_game_in_progress(wired):
    wired.start("race", 3)
    wired.go("hardware")
    press_clockwise(wired, 1, 3, 3, 2)
    assert wired.app.settings.button_order == (1, 3, 2, 4, 5, 6)
    assert lit(wired) == []
    wired.tap("back")
    wired.play("1 funds", "1 build")
    wired.hold(3)
    assert wired.moves[-1] == "2 funds"


def test_the_order_can_be_ended_early_or_cancelled(ui):
    ui.go("hardware")
    press_clockwise(ui, 6, 5)
    ui.tap("Cancel")
    assert ui.app.settings.button_order == (1, 2, 3, 4, 5, 6)
    press_clockwise(ui, 4, 2)
    ui.tap("Done")
    assert ui.app.settings.button_order == (4, 2, 1, 3, 5, 6)


@pytest.mark.parametrize(
    ("before", "pressed", "after"),
    [
        ((1, 2, 3), (3, 4, 5, 6, 1, 2), (1, 2, 3)),
        ((1, 2, 3, 4), (4, 5, 6, 1, 3, 2), (1, 3, 2, 4)),
        ((1, 2), (5, 6), (5, 6)),
        ((1, None, 2, 3), (1, 3, 2), (1, None, 3, 2)),
        ((None, None), (2, 1), (None, None)),
    ],
)
def test_as_few_seats_as_possible_change_buttons(before, pressed, after):
    seats = [Seat(0, 0, button) for button in before]
    order = (*pressed, *(button for button in range(1, 7) if button not in pressed))
    assert tuple(seat.button for seat in _rebuttoned(seats, pressed, order)) == after


def test_the_box_is_described_as_it_comes_and_goes(ui):
    ui.go("hardware")
    for status, told in [
        (Status("serial", True, (1, 2), port="COM3"), "USB box on COM3"),
        (
            Status("serial", False, problem=Problem(Cause.BOX_LOST, "COM3")),
            "The button box on COM3 was lost. Plug it in again.",
        ),
    ]:
        ui.panel.status = status
        ui.buttons.status_changed(status)
        ui.settle()
        assert told in ui.texts()


def test_a_colour_key_is_named(ui):
    ui.go("hardware")
    ui.panel.press_key(2, 3)
    ui.settle()
    assert "green key" in ui.texts(tile(ui, 2))


def test_an_unknown_gamepad_is_taught_by_pressing_clockwise(hidapi, tmp_path):  # noqa: F811
    pad = hidapi.plug(FakeController())
    with Driver(panel=lambda clock: UsbPanel(tmp_path, clock)) as ui:
        eventually(lambda: ui.panel.status.untaught)
        ui.go("hardware")
        assert any(text.startswith("Some Pad is new.") for text in ui.texts())
        ui.tap("Press the buttons clockwise")
        eventually(lambda: ui.panel.status.connected)
        for switch in (9, 4):
            ui.wait(0.5)
            pad.push(switch)
            pad.release(switch)
        ui.wait(0.5)
        ui.tap("Done")
        assert "USB buttons: Some Pad" in ui.texts()
    assert [layout.buttons for layout in read_layouts(tmp_path)] == [{8: 1, 3: 2}]


def test_panel_toml_is_created_once_and_never_overwritten(tmp_path):
    with Driver(tmp_path) as ui:
        ui.go("hardware")
        (tmp_path / "panel.new").mkdir()
        ui.tap("Create panel.toml")
        assert ui.message.startswith("panel.toml could not be written")
        (tmp_path / "panel.new").rmdir()
        ui.tap("Create panel.toml")
        assert (tmp_path / "panel.toml").read_text("utf-8") == DEFAULT_TEXT
        ui.tap("Create panel.toml")
        assert ui.message == "There is a panel.toml already."


def test_the_touch_check_passes_only_on_each_corner_in_turn(wired):
    wired.tap("Touch check")
    for spot, words in [
        ((40, 40), "another corner"),
        ((100, 440), "at the cross"),
        ((40, 440), "next"),
        ((760, 440), "next"),
        ((760, 40), "next"),
        ((40, 40), "all four corners"),
    ]:
        wired.tap(spot)
        assert words in " ".join(wired.texts())
    wired.tap("Back")
    assert wired.where == "hardware"


def test_a_touch_check_that_cannot_be_tapped_ends_by_itself(wired):
    wired.tap("Touch check")
    wired.wait(31, step=1)
    assert wired.where == "hardware"
