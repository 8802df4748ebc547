import cmath
import math

import pytest

from companion.core.move import Move
from companion.games.race import guide
from companion.ui.draw.painted import Art
from companion.ui.draw.scale import px
from companion.ui.widgets.key import Tappable
from kv import theme
from tests.games.race.play import DEFENCELESS, example_game
from tests.ui.scenes.race import CROWDED, spelled
from tests.ui.window import Window


def start(ui, script="", players=4, **more):
    ui.start("race", players, spelled(script), **more)


def piece(ui, seat, name):
    return ui.screen.board.panels[seat].ids[name]


def make(ui, spelling):
    """One tap, or for a shot that could capture, two."""
    ui.tap(spelling.partition(" take ")[0])
    if ui.app.shell.sheet is not None:
        ui.tap(spelling)


def flying(ui):
    return [child for child in ui.screen.board.children if isinstance(child, Art) and child.opacity]


def test_a_whole_game_by_touch(ui):
    start(ui, start_gold=20, funds=4)
    game = example_game().line()[1:]
    for position in game[:-1]:
        make(ui, str(position.move))
        shown = [(piece(ui, seat, "wall").blocks, piece(ui, seat, "purse").gold) for seat in (1, 2, 3, 4)]
        assert shown == [(nation.wall, nation.gold) for nation in position.state.nations]
    make(ui, str(game[-1].move))
    assert (ui.state, ui.where) == (game[-1].state, "result")


def test_a_held_agent_is_in_its_players_full_colour_on_anyones_turn(ui):
    ui.start("race", 4, ["1 set agents treasurer", "3 set agents treasurer"])
    pixels = ui.pixels()
    for seat in (1, 3):
        tile = piece(ui, seat, "treasurer")
        x, y = map(round, tile.to_window(tile.x + px(5), tile.center_y))
        at = 4 * (y * Window.system_size[0] + x)
        colour = theme.PLAYER_COLOURS[seat - 1]
        assert list(pixels[at : at + 3]) == pytest.approx([255 * part for part in colour[:3]], abs=2)
    assert [ui.texts(piece(ui, seat, "treasurer")) for seat in (1, 2, 3)] == [["Use"], ["25"], []]


@pytest.mark.parametrize(
    ("moves", "note"),
    [
        (["1 set agents general"], "agents at risk"),
        (["1 set agents general", "1 guard"], "breached"),
        (["1 set agents engineer general strategist", "1 set gold 25", "1 hire treasurer"], "breached"),
    ],
    ids=["open to a shot", "guarded", "winner"],
)
def test_agents_are_at_risk_only_where_a_shot_could_take_one(ui, moves, note):
    ui.start("race", 2, ["1 set wall 0"])
    board = ui.screen.board
    ui.play(*moves)
    assert board.panels[1].ids.wall.note == note


def test_the_lesson_can_be_played_on_the_board(ui):
    start(ui, players=3, start_gold=16)
    for step in guide.lesson().steps:
        ui.play(*step.scripted)
        make(ui, step.move)
    assert ui.state.winner == 1


@pytest.mark.parametrize("script", ["", "1 funds", CROWDED, f"{CROWDED}; 1 fire 4", f"{CROWDED}; 4 leave"])
def test_exactly_what_is_allowed_is_lit(ui, script):
    start(ui, script)
    lit = {key.meaning for key in ui.widgets(Tappable, ui.screen.board) if key.meaning and not key.why}
    assert lit == {move for move in ui.table.now.game.rules.legal(ui.state) if "take" not in move.args}


def test_a_dimmed_key_says_why_and_changes_nothing(ui):
    start(ui)
    ui.tap("1 fire 3")
    assert ("Cy is too far away" in ui.message, ui.moves) == (True, [])


def test_a_long_press_explains_everything_on_a_panel(ui):
    start(ui, CROWDED)
    before = ui.moves
    for key in list(ui.widgets(Tappable, ui.screen.board.panels[1])):
        ui.tap(key, hold=0.6)
        assert key.help
        assert ui.message.startswith(key.help)
    assert ui.moves == before


@pytest.mark.parametrize(
    ("script", "forecast"),
    [
        ("", "−2 wall"),
        ("2 set wall 0; 2 set gold 1", "+1 gold"),
        ("2 set wall 0", "no effect"),
        ("2 set compass 1", "blocked"),
        (DEFENCELESS, "capture"),
        ("2 set agents general; 2 set turn; 2 guard; 1 set turn", "guarded"),
    ],
)
def test_fire_says_what_the_shot_would_do(ui, script, forecast):
    start(ui, script)
    assert ui.find("1 fire 2").detail == forecast


def test_a_capture_can_be_declined_or_put_off(ui):
    start(ui, DEFENCELESS)
    ui.tap("1 fire 2")
    ui.tap((5, 5))
    assert (ui.app.shell.sheet, ui.state.turn.done) == (None, ())
    ui.tap("1 fire 2")
    ui.tap("None")
    assert ui.moves[-1] == "1 fire 2"


def test_withdrawing_on_another_s_turn_and_passing(ui):
    start(ui, CROWDED)
    ui.tap("2 withdraw")
    ui.tap("1 pass")
    assert ui.moves[-2:] == ["2 withdraw", "1 pass"]


def test_a_double_tap_on_the_last_action_is_not_the_next_player_s_shot(ui):
    start(ui, "1 build")
    key = ui.find("1 funds")
    ui.tap(key, rest=False)
    ui.wait(0.2)
    assert key.meaning == Move(2, "fire", (1,))
    ui.tap(key)
    assert ui.moves == ["1 build", "1 funds"]


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("players", [3, 4])
def test_every_compass_points_into_its_player_s_panel(ui, players, flat):
    start(ui, players=players)
    ui.change(table_flat=flat)
    panels = ui.screen.board.panels
    for seat in panels:
        for target in set(panels) - {seat}:
            ui.play(f"{seat} set compass {target}")
            assert last_panel_on_the_way(piece(ui, seat, "compass"), panels) == target


def last_panel_on_the_way(compass, panels):
    """A compass on a panel's edge may point across a corner of a third one."""
    step = cmath.rect(5, -math.radians(compass.bearing))
    way = (complex(*compass.spot()) + step * steps for steps in range(200))
    return [seat for at in way for seat, panel in panels.items() if panel.collide_point(at.real, at.imag)][-1]


def test_on_a_flat_table_the_far_panels_face_their_seats_and_take_touches(ui):
    start(ui)
    ui.change(table_flat=True)
    assert [seat for seat, panel in ui.screen.board.panels.items() if panel.turned] == [1, 2]
    ui.tap("1 fire 2")
    assert ui.moves == ["1 fire 2"]


def test_the_wall_stands_until_the_ball_lands(ui):
    start(ui, "2 set wall 1; 2 set gold 5")
    ui.tap("1 fire 2", rest=False)
    ui.wait(0.15)
    assert (piece(ui, 2, "wall").blocks, [sprite.art for sprite in flying(ui)]) == (1, ["circle"])
    ui.wait(0.25, step=0.05)
    assert (piece(ui, 2, "wall").blocks, [sprite.art for sprite in flying(ui)]) == (0, ["block"])
    ui.wait(0.8, step=0.05)
    assert (piece(ui, 1, "purse").gold, [sprite.art for sprite in flying(ui)]) == (0, ["coin"])
    ui.rest()
    assert (piece(ui, 1, "purse").gold, flying(ui)) == (1, [])


def test_with_reduced_motion_nothing_flies(ui):
    start(ui)
    ui.change(reduced_motion=True)
    ui.tap("1 fire 2", rest=False)
    for _ in range(8):
        assert flying(ui) == []
        ui.wait(0.1)
    assert piece(ui, 2, "wall").blocks == 2


def test_undo_in_mid_flight_leaves_the_board_as_it_was(ui):
    start(ui)
    ui.tap("1 fire 2", rest=False)
    ui.wait(0.4, step=0.1)
    ui.tap("undo")
    assert (piece(ui, 2, "wall").blocks, piece(ui, 2, "wall").jolt, flying(ui)) == (4, 0, [])


def test_defend_names_a_player_only_where_the_name_fits(ui):
    ui.names = ("Ana", "Bo", "Player 3")
    ui.start("race", 3)
    assert [ui.find(f"1 defend {seat}").detail for seat in (2, 3)] == ["from Bo", "their shots"]
