"""Lessons on the screen: the coach in the card, and what it points at."""

import pytest

from companion.clients.screen.boards.tray import OfferKey
from companion.core.parts.guide import guide_of
from companion.core.parts.view import final_offers
from companion.engine.commands import GO_ON, StartLesson
from companion.games import GAMES
from companion.storage.history import all_games
from tests.slow.screen.driver import Driver
from tests.slow.screen.inspection import faults

LESSONS = [(key, number) for key, game in GAMES.items() for number in range(len(guide_of(game).lessons()))]


def by_touch(ui, move):
    ui.tap(next(key for key in ui.widgets(OfferKey) if key.leads_to(move)) if move else GO_ON)
    if ui.screen.tray.question:
        ui.tap(str(move))


def by_button(ui, move):
    ui.by_button(move.seat, str(move)) if move else ui.press(5)


def go_along(ui, act):
    """Does as the coach suggests, or lets the others make a move."""
    game, made = ui.game, ui.moves
    if game.wait:
        act(ui, None)
    elif ui.live.lesson.reply(ui.live.position) is None:
        legal = [offer.move for offer in final_offers(game.offers) if not offer.why]
        act(ui, (game.lesson.coaching.suggested or legal)[0])
    else:
        while ui.moves == made:
            ui.wait(0.5, step=0.5)
    ui.rest()


@pytest.mark.parametrize(("language", "act"), [("en", by_button), ("pt_BR", by_touch)])
@pytest.mark.parametrize(("key", "number"), LESSONS)
def test_each_lesson_is_finished_in_full_view_and_stores_nothing(key, number, language, act):
    with Driver(language=language) as ui:
        ui.send(StartLesson(key, number))
        for _step in range(100):
            said = ui.game.lesson.coaching
            assert (said.text in ui.card, ui.screen.card.words.pages, faults(ui)) == (True, 1, []), said
            assert len(ui.screen.parts_meant()) == len(said.shows), said
            if not ui.game.wait:
                assert any(each.suggested for each in ui.widgets(OfferKey)) == bool(said.suggested)
            if ui.game.lesson.over:
                break
            go_along(ui, act)
        ui.tap(ui.screen.way_out)
        assert (ui.where, ui.lobby.key, ui.live, all_games(ui.store)) == ("seating", key, None, [])


def test_the_others_cannot_be_played_for(ui):
    ui.send(StartLesson("race"))
    while ui.game.turn == 1:
        go_along(ui, by_touch)
    ui.tap(f"{ui.game.turn} build", rest=False)
    assert ui.card.startswith("The others play by themselves")


def test_a_lesson_goes_on_after_its_screen_is_built_again(ui):
    ui.send(StartLesson("race"))
    go_along(ui, by_touch)
    made = ui.moves
    ui.change(language="pt_BR")
    assert (ui.where, ui.moves, ui.app.view.game.lesson.coaching.text in ui.card) == ("lesson", made, True)


def test_an_unfinished_game_is_still_there_after_a_lesson_left_halfway(ui):
    ui.start("race", 2, ["1 funds"])
    game_id = ui.live.id
    ui.send(StartLesson("race"))
    go_along(ui, by_touch)
    ui.tap("close")
    ui.tap("Continue Race to the Boom")
    ui.tap("1 build")
    assert (ui.live.id, ui.moves) == (game_id, ["1 funds", "1 build"])
