import pytest

from companion.core.parts.guide import stories_of
from companion.engine.commands import Plan, StartDemo
from companion.games import GAMES
from companion.storage.history import past_games
from companion.storage.model import Seat
from tests.slow.screen.machine import finish_background
from tests.slow.screen.past_games import example, finish, store_past


def test_the_winning_move_leads_to_the_winners_and_their_story(ui):
    (last,) = finish(ui, "race", but=1)
    ui.tap(str(last))
    (winner,) = ui.live.winners
    story = stories_of(GAMES["race"]).story(ui.live.position)
    assert ui.where == "result"
    assert {f"{ui.names[winner - 1]} wins!", story.chart.title, story.honours[0].title} <= set(ui.texts())


@pytest.mark.parametrize("game", GAMES)
def test_undo_names_the_last_move_and_goes_back_into_the_game(ui, game):
    finish(ui, game)
    assert ui.app.view.game.undo in ui.texts()
    ui.tap("Undo")
    assert (ui.where, len(ui.moves)) == ("table", example(game).position.number - 1)


def test_a_rematch_is_one_tap_and_starts_with_whoever_the_rules_say(ui):
    (last,) = finish(ui, "race", but=1)
    ui.send(Plan(hints=True))
    ui.play(str(last))
    end = ui.live
    starter, why = stories_of(end.game).next_starter(end.position, end.names)
    assert why in ui.texts()
    assert why.startswith(end.names[starter])
    assert "starts" in why
    ui.tap("Rematch")
    now = ui.live
    assert (ui.where, ui.moves, now.turn, ui.game.hints) == ("table", [], starter, True)
    assert (now.seats, now.setup.players) == (end.seats, end.setup.players)
    assert now.setup.house_rules == end.setup.house_rules
    assert [game.id for game in past_games(ui.engine.store)] == [end.id]


def test_the_table_can_be_changed_before_a_rematch(ui):
    seats = (Seat(0, 0, 1), Seat(1, 1, 3), Seat(2, 2, 4), Seat(3, 3, 6))
    finish(ui, "gobomb", seats=seats)
    ui.tap("Change")
    ui.send(Plan(pass_the_start=True))
    ui.tap(ui.screen.ids.start)
    ui.tap("Skip")
    assert ([seat[:3] for seat in ui.live.seats], ui.live.setup.first) == ([seat[:3] for seat in seats], 2)


def test_home_clears_the_table(ui):
    finish(ui, "gobomb")
    ui.tap("Home")
    assert (ui.where, ui.live) == ("home", None)


def test_a_game_that_is_not_kept_only_shows(ui):
    ui.send(StartDemo(("gobomb",), repeat=True))
    while not ui.live.winners:
        ui.wait(2, step=2)
    ui.rest()
    assert ui.where == "result"
    assert not {"Rematch", "Undo", "Change", "BG Stats", "Wins tonight"} & set(ui.texts())


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_confetti_falls_unless_motion_is_reduced_and_then_lies_still(ui, reduced_motion):
    ui.change(reduced_motion=reduced_motion)
    finish(ui, "race")
    assert (ui.screen.ids.confetti.fallen == 1) == reduced_motion
    ui.wait(3)
    assert ui.screen.ids.confetti.fallen == 1


def test_the_result_has_tonight_s_wins(ui):
    store_past(ui, "race", ("Gus", "Hal", "Ana", "Bo"))
    for _game in range(2):
        finish(ui, "race")
    winner = ui.names[ui.live.winners[0] - 1]
    texts = ui.texts(ui.screen.ids.tally)
    assert (texts[:3], texts[3::2], "Gus" in texts) == (["Wins tonight", "2", winner], ["0"] * 3, False)


def test_a_button_shows_its_stop_in_place_of_the_tally_and_a_hold_plays_it(ui):
    finish(ui, "race")
    ui.press(1)
    ui.settle()
    assert (ui.texts(ui.screen.ids.stop)[0], "Wins tonight" in ui.texts()) == ("Rematch", False)
    ui.hold(1)
    ui.rest()
    assert (ui.where, ui.moves) == ("table", [])


def test_a_key_still_works_after_a_button_was_pressed_or_the_code_was_shown(ui):
    finish(ui, "race")
    ui.tap("BG Stats")
    finish_background(ui)
    assert ui.screen.ids.code.content == ui.game.result.bg_stats != ""
    ui.tap("back")
    ui.press(1)
    ui.tap("Undo")
    assert ui.where == "table"
