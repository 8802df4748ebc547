import pytest

from companion.engine.commands import StartLesson
from companion.games import GAMES
from companion.parts.guide import guide_of
from companion.store.history import all_games
from tests.ui.driver import Driver
from tests.ui.inspection import faults


def begin(ui, key):
    ui.send(StartLesson(key))
    return guide_of(GAMES[key]).lesson()


def watch(ui):
    """Let the others play, until the coach speaks."""
    for _second in range(60):
        if ui.screen.stage.text:
            return
        ui.wait(1)
    pytest.fail("the lesson is stuck")


def follow_the_ring(ui):
    watch(ui)
    ui.tap(ui.screen.ring.control())
    if ui.app.shell.sheet is not None:
        ui.tap(ui.screen.ring.control())


@pytest.mark.parametrize("language", ["en", "pt_BR"])
@pytest.mark.parametrize("key", GAMES)
def test_each_lesson_is_played_through_by_touch_and_stores_nothing(key, language):
    with Driver(language=language) as ui:
        lesson = begin(ui, key)
        for step in lesson.steps:
            watch(ui)
            assert step.text in ui.texts()
            assert not faults(ui)
            follow_the_ring(ui)
        assert ui.moves == [move for step in lesson.steps for move in (*step.scripted, step.move)]
        assert lesson.ending in ui.texts()
        assert not faults(ui)
        ui.tap("check")
        assert (ui.where, ui.table.now, all_games(ui.engine.store)) == ("home", None, [])


def test_another_legal_move_is_refused_kindly(ui):
    begin(ui, "race")
    ui.tap("1 build")
    assert ui.moves == []
    assert ui.message.startswith("That would be fine in a game. For now, try this: Ana")


def test_the_others_move_one_at_a_time_and_cannot_be_played_for(ui):
    lesson = begin(ui, "race")
    follow_the_ring(ui)
    follow_the_ring(ui)
    ui.tap("2 build", rest=False)
    assert ui.message.startswith("The others play by themselves")
    counts = []
    while not ui.screen.stage.text:
        counts.append(len(ui.moves))
        ui.wait(1)
    assert set(counts) >= set(range(2, 2 + len(lesson.steps[2].scripted)))


def test_undo_goes_back_a_step_even_while_the_others_play(ui):
    lesson = begin(ui, "race")
    follow_the_ring(ui)
    follow_the_ring(ui)
    ui.wait(2)
    ui.tap("Undo")
    ui.wait(10)
    assert (ui.moves, lesson.steps[1].text in ui.texts()) == (["1 funds"], True)
    ui.tap("redo")
    watch(ui)
    assert lesson.steps[2].text in ui.texts()


def test_the_buttons_work_in_a_lesson(ui):
    ui.change(button_order=(3, 2, 1, 4, 5, 6))
    begin(ui, "race")
    assert "Or press your button" in ui.texts()
    ui.press(3)
    assert ui.moves == ["1 funds"]
    ui.tap("close")
    begin(ui, "gobomb")
    ui.press(2)
    ui.press(2, hold=1)
    assert ui.moves == ["2 play left1"]


def test_a_lesson_goes_on_after_its_screen_is_built_again(ui):
    begin(ui, "race")
    follow_the_ring(ui)
    follow_the_ring(ui)
    ui.change(language="pt_BR")
    watch(ui)
    assert guide_of(GAMES["race"]).lesson().steps[2].text in ui.texts()
    assert str(ui.screen.ring.control().meaning) == "1 fire 2"


def test_the_turn_clock_does_not_hurry_a_learner(ui):
    ui.change(turn_clock=10)
    begin(ui, "gobomb")
    follow_the_ring(ui)
    ui.wait(12)
    assert ui.app.view.game.seconds_left is None


def test_an_unfinished_game_is_still_there_after_a_lesson_left_halfway(ui):
    ui.start("race", 2, ["1 funds"])
    game_id = ui.table.now.id
    ui.app.restart_at("home")
    begin(ui, "race")
    follow_the_ring(ui)
    follow_the_ring(ui)
    ui.tap("close")
    assert ui.engine.store.current() == game_id
    ui.tap("Continue Race to the Boom")
    ui.wait(5)
    ui.tap("1 build")
    assert (ui.table.now.id, ui.moves) == (game_id, ["1 funds", "1 build"])
