import pytest

from companion.core.parts.story import stories_of
from companion.engine.view.model import Purpose
from companion.games import GAMES
from companion.storage.history import past_games
from companion.storage.model import Seat
from tests.slow.screen.past_games import example, finish


def test_the_winning_move_leads_to_the_winners_and_their_story(ui):
    (last,) = finish(ui, "race", but=1)
    ui.tap(str(last))
    (winner,) = ui.table.now.winners
    story = stories_of(GAMES["race"]).story(ui.table.now.position, ui.table.now.names)
    assert ui.where == "result"
    assert {f"{ui.names[winner - 1]} wins!", story.chart.title, story.honours[0].title} <= set(ui.texts())


@pytest.mark.parametrize("game", GAMES)
def test_undo_names_the_last_move_and_goes_back_into_the_game(ui, game):
    finish(ui, game)
    assert ui.app.view.game.undo in ui.texts()
    ui.tap("Undo")
    assert (ui.where, len(ui.moves)) == ("table", example(game).position.number - 1)


def test_a_rematch_is_one_tap_and_starts_with_whoever_the_rules_say(ui):
    finish(ui, "race", hints=True)
    end = ui.table.now
    starter, why = stories_of(end.game).next_starter(end.position, end.names)
    assert why in ui.texts()
    assert why.startswith(end.names[starter])
    assert "starts" in why
    ui.tap("Rematch")
    now = ui.table.now
    assert (ui.where, ui.moves, now.turn, now.notes) == ("table", [], starter, {"hints": "yes"})
    assert (now.seats, now.setup.players) == (end.seats, end.setup.players)
    assert now.setup.house_rules == end.setup.house_rules
    assert [game.id for game in past_games(ui.engine.store)] == [end.id]


def test_the_table_can_be_changed_before_a_rematch(ui):
    finish(ui, "gobomb")
    seats = (Seat(0, 0, 1), Seat(1, 1, 3), Seat(2, 2, 4), Seat(3, 3, 6))
    ui.table.seat(seats)
    ui.settle()
    ui.tap("Change")
    ui.tap("Ana starts")
    ui.tap(ui.screen.ids.start)
    ui.tap("Skip")
    assert (ui.table.now.seats, ui.table.now.setup.first) == (seats, 2)


def test_home_clears_the_table(ui):
    finish(ui, "gobomb")
    ui.tap("Home")
    assert (ui.where, ui.table.now) == ("home", None)


def test_a_game_that_is_not_kept_only_shows(ui):
    finish(ui, "race", purpose=Purpose.DEMO)
    assert ui.where == "result"
    assert not {"Rematch", "Undo", "Change"} & set(ui.texts())


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_confetti_falls_unless_motion_is_reduced_and_then_lies_still(ui, reduced_motion):
    ui.change(reduced_motion=reduced_motion)
    finish(ui, "race")
    assert (ui.screen.ids.confetti.fallen == 1) == reduced_motion
    ui.wait(3)
    assert ui.screen.ids.confetti.fallen == 1
