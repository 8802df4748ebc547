import cmath
import math

import pytest

from companion.clients.screen.boards.tray import OfferKey
from companion.clients.screen.draw.painted import Art
from companion.clients.screen.widgets.key import Tappable
from companion.core.parts.view import final_offers
from companion.storage.model import plain_seats
from tests.games.race.play import DEFENCELESS, example_game
from tests.slow.screen.scenes.race import CROWDED, spelled
from tests.slow.screen.window import Window


def start(ui, script="", players=4, **more):
    """Starts with the real pieces laid out, so that the card lies over no panel."""
    ui.start("race", players, spelled(script), **more)
    while ui.app.view.game.card.steps:
        ui.tap(ui.screen.card.face)


def shown(ui, seat):
    return ui.screen.board.panels[seat].nation


def make(ui, spelling):
    """One tap, or for a shot that could capture, two."""
    if spelling.endswith("withdraw") and ui.app.view.game.card.steps:
        ui.tap(ui.screen.card.face)
    ui.tap(spelling.partition(" take ")[0])
    if ui.app.shell.sheet is not None:
        ui.tap(spelling)


def flying(ui):
    return [child.art for child in ui.screen.board.children if isinstance(child, Art) and child.opacity]


@pytest.mark.parametrize("flat", [False, True])
def test_a_whole_game_by_touch_with_every_key_always_in_its_place(ui, flat):
    ui.change(table_flat=flat)
    start(ui, start_gold=20, funds=4)
    tray = ui.screen.board.ids.tray
    places = {name: tuple(key.center) for name, key in tray.keys.items()}
    game = example_game().line()[1:]
    for position in game[:-1]:
        make(ui, str(position.move))
        for seat, nation in enumerate(position.state.nations, 1):
            assert {str(nation.wall), str(nation.gold)} <= set(ui.texts(ui.screen.board.panels[seat]))
        assert {name: tuple(key.center) for name, key in tray.keys.items()} == places
    make(ui, str(game[-1].move))
    assert (ui.state, ui.where) == (game[-1].state, "result")


@pytest.mark.parametrize("script", ["", "1 funds", CROWDED, f"{CROWDED}; 1 fire 4", f"{CROWDED}; 4 leave"])
def test_exactly_what_is_allowed_is_lit(ui, script):
    start(ui, script)
    lit = final_offers(key.offer for key in ui.widgets(OfferKey) if not key.why)
    assert {offer.move for offer in lit} == set(ui.table.now.game.rules.legal(ui.state))


def test_a_dimmed_key_says_why_and_changes_nothing(ui):
    start(ui)
    ui.tap("1 hire general")
    assert (ui.message, ui.moves) == ("The General costs 25 gold, and Ana has 0.", [])


def test_a_long_press_explains_everything_on_the_board(ui):
    start(ui, CROWDED)
    before = ui.moves
    for key in list(ui.widgets(Tappable, ui.screen.board)):
        ui.tap(key, hold=0.6)
        assert key.help
        assert ui.message.startswith(key.help)
    assert ui.moves == before


def test_a_capture_can_be_cancelled_or_declined(ui):
    start(ui, DEFENCELESS)
    ui.tap("1 fire 2")
    ui.tap("Cancel")
    assert (ui.app.shell.sheet, ui.state.turn.done) == (None, ())
    ui.tap("1 fire 2")
    ui.tap("only fire")
    assert ui.moves[-1] == "1 fire 2"


def test_withdraw_is_on_its_owners_panel_and_pass_is_there_only_when_it_can_be_played(ui):
    start(ui, CROWDED)
    panels = ui.screen.board.panels
    assert [ui.texts(panels[seat].standing) for seat in (1, 2)] == [
        ["Volley", "Withdraw"],
        ["Guard", "Withdraw"],
    ]
    ui.tap(ui.find("Withdraw", panels[2]))
    ui.tap("Pass")
    assert ui.moves[-2:] == ["2 withdraw", "1 pass"]
    assert not {"Pass", "Withdraw"} & set(ui.texts())


def test_can_win_comes_and_goes_with_the_gold_for_it(ui):
    start(ui, "2 set agents engineer general strategist; 2 set gold 23; 2 set wall 0")
    assert "can win" in ui.texts(ui.screen.board.panels[2])
    ui.tap("1 fire 2")
    assert "can win" not in ui.texts()


def test_a_double_tap_on_the_last_action_is_not_the_next_players_move(ui):
    start(ui, "1 build")
    key = ui.find("1 funds")
    ui.tap(key, rest=False)
    ui.wait(0.2)
    assert str(key.meaning) == "2 funds"
    ui.tap(key)
    assert ui.moves == ["1 build", "1 funds"]


def test_the_badge_is_the_players_button_and_its_key_is_marked(ui):
    start(ui)
    assert [str(key.meaning) for key in ui.widgets(OfferKey) if key.by_press] == ["1 funds"]
    assert any("Press: Funds" in text for text in ui.texts(ui.screen.card))
    ui.tap(ui.screen.board.panels[1].badge, hold=0.1)
    assert ui.moves == ["1 funds"]
    assert [str(key.meaning) for key in ui.widgets(OfferKey) if key.by_press] == ["1 build"]


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("players", [3, 4])
def test_panels_are_equal_and_every_compass_points_into_its_players(ui, players, flat):
    ui.change(table_flat=flat)
    start(ui, players=players)
    panels = ui.screen.board.panels
    assert len({tuple(panel.size) for panel in panels.values()}) == 1
    for seat in panels:
        for target in set(panels) - {seat}:
            ui.play(f"{seat} set compass {target}")
            assert last_panel_on_the_way(panels[seat], panels) == target


def last_panel_on_the_way(start, panels):
    """A compass on a panel's edge may point across a corner of a third one."""
    step = cmath.rect(5, -math.radians(start.bearing))
    way = (complex(*start.spot(start.compass_place)) + step * steps for steps in range(200))
    return [seat for at in way for seat, panel in panels.items() if panel.collide_point(at.real, at.imag)][-1]


def test_a_flat_screen_turns_between_turns_and_each_panel_keeps_its_side(ui):
    ui.change(table_flat=True)
    start(ui, "2 set turn")
    panels = ui.screen.board.panels
    assert (Window.rotation, panels[1].x > panels[2].x, panels[1].y < panels[4].y) == (180, True, True)
    ui.tap("2 funds")
    ui.tap("2 fire 3", rest=False)
    ui.wait(0.3)
    assert Window.rotation == 180
    ui.rest()
    assert (Window.rotation, panels[1].x < panels[2].x, panels[1].y > panels[4].y) == (0, True, True)


def test_a_flat_screen_does_not_turn_from_under_a_run_of_undos(ui):
    ui.change(table_flat=True)
    start(ui, "2 set turn; 2 funds; 2 build; 3 funds")
    for _ in range(3):
        ui.tap("undo")
        assert Window.rotation == 0
    ui.wait(2)
    assert Window.rotation == 180
    ui.change(table_flat=False)
    assert Window.rotation == 0


def test_a_flat_screen_faces_the_next_person_while_stand_ins_play(ui):
    ui.change(table_flat=True)
    ui.engine.stand_ins.seconds = 60
    first, second, *near = plain_seats(4)
    ui.start("race", 4, seats=(*(seat._replace(controller="easy") for seat in (first, second)), *near))
    assert (ui.state.turn.seat, Window.rotation) == (1, 0)


def test_the_wall_stands_until_the_ball_lands(ui):
    start(ui, "2 set wall 1; 2 set gold 5")
    ui.tap("1 fire 2", rest=False)
    ui.wait(0.15)
    assert (shown(ui, 2).wall, flying(ui), ui.texts(ui.screen.card)) == (1, ["circle"], [])
    ui.wait(0.25, step=0.05)
    assert (shown(ui, 2).wall, flying(ui)) == (0, ["block"])
    ui.wait(0.8, step=0.05)
    assert (shown(ui, 1).gold, flying(ui)) == (0, ["coin"])
    ui.rest()
    assert (shown(ui, 1).gold, flying(ui)) == (1, [])


def test_with_reduced_motion_nothing_flies(ui):
    start(ui)
    ui.change(reduced_motion=True)
    ui.tap("1 fire 2", rest=False)
    for _ in range(8):
        assert flying(ui) == []
        ui.wait(0.1)
    assert shown(ui, 2).wall == 2


def test_undo_in_mid_flight_leaves_the_board_as_it_was(ui):
    start(ui)
    ui.tap("1 fire 2", rest=False)
    ui.wait(0.4, step=0.1)
    ui.tap("undo")
    assert (shown(ui, 2).wall, ui.screen.board.panels[2].jolt, flying(ui)) == (4, 0, [])


def test_a_name_that_does_not_fit_a_key_gives_way_to_the_shape(ui):
    ui.names = ("Ana", "Bo", "Bartholomew")
    start(ui, players=3)
    assert [ui.texts(ui.find(f"1 fire {seat}"))[0] for seat in (2, 3)] == ["Fire at Bo", "Fire at ■"]
    assert [ui.texts(ui.find(f"1 defend {seat}"))[1] for seat in (2, 3)] == ["from Bo", "from ■"]
