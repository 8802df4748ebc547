import pytest

from companion.clients.screen.boards.tray import OfferKey
from companion.clients.screen.widgets.badge import Badge
from companion.core.move import Move
from companion.engine.commands import Play
from tests.slow.screen.driver import Finger

SHOT_AT_THE_LAST_AGENT = ["2 set wall 0", "2 set agents general"]


@pytest.fixture
def ui(ui):
    ui.change(buttons="every")
    return ui


def ringed(ui):
    return [str(key.offer.move) for key in ui.widgets(OfferKey) if key.highlighted]


def let_go(ui, button):
    ui.wait(0.1)
    ui.panel.release(button)
    ui.wait(0.06)
    ui.rest()


@pytest.mark.parametrize(
    ("game", "moves", "button", "move", "key", "text"),
    [
        ("race", [], 1, "1 defend 3", "1 defend 3", "Let go to defend against Cy"),
        (
            "race",
            SHOT_AT_THE_LAST_AGENT,
            1,
            "1 fire 2 take general",
            "1 fire 2",
            "Let go to capture Bo’s General",
        ),
        ("gobomb", [], 2, "2 play right1", "2 play right1", "Let go to play Right 1"),
    ],
)
def test_the_card_says_the_stop_and_its_key_is_ringed(ui, game, moves, button, move, key, text):
    ui.start(game, 3, moves)
    ui.aim_to(button, move)
    assert (text in ui.texts(), ringed(ui)) == (True, [key])
    let_go(ui, button)
    assert (ui.moves[-1], text in ui.texts(), ringed(ui)) == (move, False, [])


def test_letting_go_just_as_the_screen_changes_plays_the_stop_that_was_seen(ui):
    ui.start("race", 3)
    ui.panel.push(1)
    ui.wait(1.33, step=0.01)
    assert ringed(ui) == ["1 fire 3"]
    ui.panel.release(1)
    ui.wait(0.1)
    assert ui.moves == ["1 fire 2"]


def test_a_frozen_screen_plays_nothing_and_says_so(ui):
    ui.start("race", 3)
    ui.panel.push(1)
    ui.wait(0.7, step=0.01)
    for _ in range(20):
        ui.time += 0.1
        ui.engine.worker.run_due()
    ui.panel.release(1)
    ui.wait(0.1)
    assert (ui.moves, ui.message) == ([], "That move had not shown yet, so nothing was played. Hold again.")


def test_an_aim_cuts_an_animation_short(ui):
    ui.change(pace="slow")
    ui.start("race", 3)
    ui.aim_to(1, "1 fire 2")
    ui.wait(0.1)
    ui.panel.release(1)
    ui.wait(0.06)
    assert ui.screen.animator.running
    ui.panel.push(1)
    ui.wait(0.6)
    assert ui.time < ui.table.now.ends
    assert not ui.screen.animator.running


def test_a_stuck_button_gives_the_card_back(ui):
    ui.start("race", 2)
    ui.aim_to(1, None)
    assert ui.screen.card.banner.get_root_window()
    ui.wait(3.1)
    assert ui.screen.card.face.get_root_window()


def test_a_press_first_brings_up_a_card_that_waits_behind_an_animation(ui):
    ui.start("gobomb", 3, ["set timer 1", "2 play burn1", "3 play burn1"])
    ui.change(pace="slow")
    ui.aim(Play, Move.from_spelling("1 reveal burn1"))
    assert ui.screen.animator.running
    ui.press(1, rest=False)
    assert (ui.screen.animator.running, ui.app.view.game.card.waits) == (False, True)
    ui.press(1, rest=False)
    assert ui.table.now.ledger.cleared == 1


def test_the_hardware_test_tells_a_press_from_a_hold(ui):
    ui.go("hardware")
    ui.press(2)
    assert any(text.startswith("That was a press") for text in ui.texts())
    ui.panel.push(2)
    ui.wait(0.7)
    assert {"held", "That was a hold: it steps through your moves, and letting go plays one."} <= set(
        ui.texts()
    )


@pytest.mark.parametrize(("game", "button", "move"), [("race", 1, "1 fire 3"), ("gobomb", 2, "2 play left2")])
def test_a_finger_on_the_on_screen_button_aims(ui, game, button, move):
    ui.start(game, 3)
    while ui.app.view.game.card.steps:
        ui.tap(ui.screen.card.face)
    badge = next(each for each in ui.widgets(Badge) if each.button == button)
    finger = Finger(*badge.to_window(*badge.center)).land()
    ui.wait(1.7, step=0.05)
    assert ringed(ui) == [move]
    finger.lift()
    ui.wait(0.2)
    assert ui.moves == [move]


def test_once_a_game_is_chosen_the_screens_follow_the_buttons_to_a_rematch(ui):
    ui.join("gobomb", mode="blow-up")
    for button in (1, 2):
        ui.press(button)
    for where in ("check_cards", "table"):
        ui.press(2, hold=1)
        assert ui.where == where
    first = ui.app.view.game.id
    for button, move in ((2, "2 play burn2"), (1, "1 reveal left1")):
        ui.aim_to(button, move)
        let_go(ui, button)
    ui.wait(1)
    assert ui.where == "result"
    ui.press(1, hold=1)
    assert (ui.where, ui.moves, ui.app.view.game.id != first) == ("table", [], True)
