import cmath
import math

import pytest

from companion.clients.screen.boards.tray import OfferKey
from companion.clients.screen.draw.painted import Art
from companion.core.parts.view import final_offers
from tests.games.race.play import DEFENCELESS, example_game
from tests.slow.screen.inspection import faults
from tests.slow.screen.scenes.race import CROWDED, spelled
from tests.slow.screen.window import Window


def start(ui, script="", players=4, **more):
    ui.start("race", players, spelled(script), **more)


def shown(ui, seat):
    return ui.screen.board.panels[seat].nation


def make(ui, spelling):
    """One tap, or for a shot that could capture, two."""
    ui.tap(spelling.partition(" take ")[0])
    if ui.where == "table" and ui.screen.board.ids.tray.question:
        ui.tap(spelling)


def flying(ui):
    pieces = (child for child in ui.screen.board.children if isinstance(child, Art) and not child.moving)
    return [piece.art for piece in pieces if piece.opacity]


def test_a_whole_game_by_touch_with_the_keys_for_gold_and_wall_always_in_their_places(ui):
    ui.change(table_flat=True)
    start(ui, start_gold=20, funds=4)
    board = ui.screen.board

    def places():
        return [tuple(board.ids.offers.keys[name].center) for name in ("funds", "build")]

    first, game = places(), example_game().line()[1:]
    for position in game[:-1]:
        make(ui, str(position.move))
        for seat, nation in enumerate(position.state.nations, 1):
            assert {str(nation.wall), str(nation.gold)} <= set(ui.texts(board.panels[seat]))
        assert places() == first
    make(ui, str(game[-1].move))
    assert (ui.state, ui.where) == (game[-1].state, "result")


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("players", [3, 4])
def test_a_fire_key_lies_on_the_side_of_its_target(ui, players, flat):
    ui.change(table_flat=flat)
    start(ui, players=players)
    for seat in range(1, players + 1):
        ui.play(f"{seat} set turn")
        ui.wait(2)
        shots = sorted(
            (key for key in ui.widgets(OfferKey) if key.offer.move.verb == "fire"), key=lambda key: key.x
        )
        west, east = (ui.screen.board.panels[key.offer.target].x for key in shots)
        assert west < east


@pytest.mark.parametrize("script", ["", "1 funds", CROWDED, f"{CROWDED}; 1 fire 4", f"{CROWDED}; 4 leave"])
def test_exactly_what_is_allowed_is_lit(ui, script):
    start(ui, script)
    lit = final_offers(key.offer for key in ui.widgets(OfferKey) if not key.why)
    assert {offer.move for offer in lit} == set(ui.live.game.rules.legal(ui.state))


def test_a_dimmed_key_says_why_and_changes_nothing(ui):
    start(ui)
    ui.tap("1 hire general")
    assert (ui.message, ui.moves) == ("The General costs 25 gold, and Ana has 0.", [])


def test_a_long_press_explains_everything_on_the_board(ui):
    start(ui, CROWDED)
    before = ui.moves
    for key in [*ui.widgets(OfferKey), *ui.screen.board.panels.values()]:
        ui.tap(key, hold=0.6)
        assert key.help
        assert ui.message.startswith(key.help)
    assert ui.moves == before


def test_a_capture_can_be_cancelled_or_declined(ui):
    start(ui, DEFENCELESS)
    ui.tap("1 fire 2")
    ui.tap("Cancel")
    assert (ui.screen.board.ids.tray.question, ui.state.turn.done) == ("", ())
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
    biggest = max((each for widget in ui.widgets() for each in widget.writings), key=lambda each: each.size)
    assert biggest.text == "CAN WIN"
    assert biggest in ui.screen.board.panels[2].writings
    ui.tap("1 fire 2")
    assert "CAN WIN" not in ui.texts()


def test_what_was_lost_since_ones_last_turn_stays_until_the_next_is_over(ui):
    start(ui, "1 set gold 5; 1 set wall 0; 1 funds; 1 build")
    panel = ui.screen.board.panels[1]
    ui.play("2 fire 1", "2 funds", "3 funds", "3 build", "4 fire 1", "4 funds", "1 defend 2")
    ui.undo()
    assert ui.texts(panel).count("−2") == 2
    ui.play("1 defend 2", "1 fire 2")
    assert "−2" not in ui.texts(panel)


def test_an_undo_rings_the_totals_that_differ_until_a_whole_turn_has_passed(ui):
    start(ui, "2 set wall 0; 2 set gold 5; 1 fire 2")
    ui.undo()
    ui.play("1 build", "1 defend 2")
    rings = {seat: panel.rings for seat, panel in ui.screen.board.panels.items()}
    assert rings == {1: ("gold",), 2: ("gold",), 3: (), 4: ()}
    assert "Ana should have 0 gold · Bo 5" in ui.card
    ui.play("2 funds")
    assert not any(panel.rings for panel in ui.screen.board.panels.values())


def test_a_double_tap_on_the_last_action_is_not_the_next_players_move(ui):
    start(ui, "1 build")
    key = ui.find("1 funds")
    ui.tap(key, rest=False)
    ui.wait(0.2)
    assert str(key.meaning) == "2 funds"
    ui.tap(key)
    assert ui.moves == ["1 build", "1 funds"]


def test_the_badge_is_the_players_button(ui):
    start(ui)
    badge = ui.screen.board.panels[1].badge
    ui.tap(badge, hold=0.1)
    assert [str(key.meaning) for key in ui.widgets(OfferKey) if key.highlight] == ["1 fire 2"]
    ui.tap(badge, hold=0.7)
    assert ui.moves == ["1 fire 2"]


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
    way = (complex(*start.point_of(start.places.compass)) + step * steps for steps in range(200))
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
    ui.start("race", 4, stand_ins={1: "easy", 2: "easy"})
    assert (ui.state.turn.seat, Window.rotation) == (1, 0)


def test_the_wall_stands_until_the_ball_lands(ui):
    start(ui, "2 set wall 1; 2 set gold 5")
    ui.tap("1 fire 2", rest=False)
    ui.wait(0.15)
    assert (shown(ui, 2).wall, flying(ui)) == (1, ["circle"])
    assert "gold" not in ui.card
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


def test_names_of_ten_letters_are_whole_on_the_keys_and_the_panels(ui):
    ui.names = ("Wilhelmina", "Mohammadou", "Maximilian", "Montgomery")
    start(ui, "2 set gold 108; 2 set agents engineer general treasurer")
    for verb in ("fire", "defend"):
        assert [ui.texts(ui.find(f"1 {verb} {seat}"))[-1] for seat in (2, 4)] == ["Mohammadou", "Montgomery"]
    assert all(name in ui.texts(ui.screen.board.panels[seat]) for seat, name in enumerate(ui.names, 1))
    assert not faults(ui)
