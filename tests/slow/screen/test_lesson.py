import pytest

from companion.engine.commands import StartLesson
from companion.engine.lobby.plan import remember_rules
from companion.games import GAMES
from companion.games.gobomb.state import LIKELY_HAND
from companion.storage.history import all_games
from tests.slow.screen.driver import Driver
from tests.slow.screen.inspection import faults
from tests.slow.screen.learner import by_button, by_touch, listen, taught

HOLD_TO_AIM = "Or hold your button down, and let go when your choice shows."
SHORT_PRESS = "Or give your button a short press."


def read_on(ui):
    while listen(ui).reading:
        ui.tap(ui.screen.coach)
    return listen(ui)


def first_turn(ui):
    ui.send(StartLesson("race"))
    for move in ("1 funds", "1 build"):
        read_on(ui)
        ui.tap(move)


@pytest.mark.parametrize(("language", "count_on", "choice"), [("en", "table", 0), ("pt_BR", "screen", -1)])
@pytest.mark.parametrize("key", GAMES)
def test_each_lesson_is_won_by_touch_in_full_view_and_stores_nothing(key, language, count_on, choice):
    with Driver(language=language) as ui:
        ui.change(count_on=count_on)
        remember_rules(ui.engine.store, GAMES["gobomb"], {"deck": LIKELY_HAND})
        for said in taught(ui, key, by_touch, choice):
            assert said.text in ui.texts()
            assert (faults(ui), ui.screen.coach.tip) == ([], "")
            assert set(said.shows) <= set(ui.screen.board.parts())
            meant, _shaded = ui.screen.parts_in_question()
            assert bool(meant) == bool(said.shows or said.suggested)
            assert not any(widget.collide_widget(ui.screen.coach) for widget, _place in meant)
        assert ui.app.view.game.winners == (1,)
        ui.tap("play")
        assert (ui.where, ui.lobby.key, ui.table.now, all_games(ui.engine.store)) == (
            "seating",
            key,
            None,
            [],
        )


@pytest.mark.parametrize(
    ("key", "buttons", "tips", "touches"),
    [
        ("race", "every", {SHORT_PRESS, HOLD_TO_AIM}, False),
        ("gobomb", "every", {HOLD_TO_AIM}, False),
        (
            "race",
            "common",
            {SHORT_PRESS, "On your button, a press is Funds and a hold is Fast Taxation."},
            True,
        ),
        (
            "gobomb",
            "common",
            {
                "Or press your button to step through the cards.",
                "Hold your button to play Left 1, or press it for the next card.",
            },
            False,
        ),
    ],
)
def test_each_lesson_teaches_press_and_hold_and_is_won_by_button(ui, key, buttons, tips, touches):
    ui.change(buttons=buttons)
    given = {ui.screen.coach.tip for _said in taught(ui, key, by_button)}
    assert tips <= given
    assert ("Your button cannot make this move, so tap the screen." in given) == touches
    assert ui.app.view.game.winners == (1,)


@pytest.mark.parametrize("key", GAMES)
def test_the_tips_for_the_common_buttons_fit_in_portuguese(key):
    with Driver(language="pt_BR") as ui:
        assert [fault for _said in taught(ui, key, by_button) for fault in faults(ui)] == []


def test_any_button_is_the_learners_and_reading_on_makes_no_move(ui):
    ui.send(StartLesson("race"))
    while listen(ui).reading:
        ui.press(5)
    assert ui.moves == []
    ui.press(2)
    assert ui.moves == ["1 funds"]


@pytest.mark.parametrize("buttons", ["common", "every"])
def test_the_rings_make_way_for_the_buttons_own_highlight(ui, buttons):
    ui.change(buttons=buttons)
    ui.send(StartLesson("gobomb"))
    read_on(ui)
    assert len(ui.screen.parts_in_question()[0]) == 3
    if buttons == "every":
        ui.aim_to(1, "1 play left2")
    else:
        ui.press(1)
    assert ui.screen.parts_in_question()[0] == []


def test_the_others_move_one_at_a_time_and_cannot_be_played_for(ui):
    first_turn(ui)
    ui.tap("2 build", rest=False)
    assert ui.message.startswith("The others play by themselves")
    ui.wait(1.5)
    assert (ui.moves[2:], "Bo raises funds" in ui.texts(ui.screen.coach)) == (["2 funds"], True)


def test_undo_goes_back_to_the_learners_choice_even_while_the_others_play(ui):
    first_turn(ui)
    ui.wait(2)
    ui.tap("Undo")
    ui.wait(10)
    assert (ui.moves, listen(ui).text) == (["1 funds"], "Tap Build to make your wall stronger.")
    ui.tap("redo")
    assert listen(ui).text.startswith("That was a cannon!")


def test_a_lesson_goes_on_after_its_screen_is_built_again(ui):
    first_turn(ui)
    ui.change(language="pt_BR")
    assert [str(move) for move in read_on(ui).suggested] == ["1 fire 2", "1 fire 3"]
    assert len(ui.screen.parts_in_question()[0]) == 2


def test_the_turn_clock_does_not_hurry_a_learner(ui):
    ui.change(turn_clock=10)
    ui.send(StartLesson("gobomb"))
    read_on(ui)
    ui.wait(12)
    assert ui.app.view.game.seconds_left is None


def test_an_unfinished_game_is_still_there_after_a_lesson_left_halfway(ui):
    ui.start("race", 2, ["1 funds"])
    game_id = ui.table.now.id
    ui.app.restart_at("home")
    first_turn(ui)
    ui.tap("close")
    assert ui.engine.store.current() == game_id
    ui.tap("Continue Race to the Boom")
    ui.wait(5)
    ui.tap("1 build")
    assert (ui.table.now.id, ui.moves) == (game_id, ["1 funds", "1 build"])
