from importlib.resources import files

import pytest

from companion.games.gobomb.screen.sprites import Blast
from companion.ui.draw.painted import Art
from companion.ui.widgets.bars import BETWEEN, Instructions

DECK = ("left1", "left2", "right1", "burn2", "copy")
ROUND = ["2 play left1", "3 play burn2", "1 reveal left1"]


def panel(ui, seat):
    return ui.screen.board.panels[seat]


def timer(ui):
    return ui.screen.board.ids.dial.timer


def holders(ui):
    return [seat for seat, place in ui.screen.board.panels.items() if place.boomy]


def type_total(ui, seat, total):
    ui.tap(panel(ui, seat))
    for digit in str(total):
        ui.tap(ui.find(digit, within=ui.screen.board.ids.tray))
    ui.tap("check")


def test_the_example_game_is_played_to_its_winner_by_touch(ui):
    record = files("companion.games.gobomb").joinpath("examples", "gobomb.txt").read_text("utf-8")
    moves = record.partition("\n\n")[2].splitlines()
    ui.start("gobomb", 4)
    for move in moves:
        seat, verb, detail = move.split()
        if verb == "score":
            type_total(ui, int(seat), detail)
        else:
            ui.tap(detail)
    assert ui.moves == moves
    assert (ui.where, ui.table.now.winners) == ("result", (2,))


@pytest.mark.parametrize("flat", [False, True])
def test_a_counted_blow_up_of_six_takes_two_taps_a_round(ui, flat):
    ui.change(table_flat=flat)
    ui.start("gobomb", 6, mode="blow-up", entry="count")
    rounds = [(2, 5), (2, 0), (6, 0), (1, 0), (3, 0), (4, 0)]
    for seat, left in rounds:
        ui.tap(panel(ui, seat))
        ui.tap(f"{seat} holds {left}")
    assert ui.moves == [f"{seat} holds {left}" for seat, left in rounds]
    assert (ui.where, ui.table.now.winners) == ("result", (5,))


def test_a_count_needs_its_holder_first(ui):
    ui.start("gobomb", 3, entry="count")
    ui.tap("1 holds 2")
    assert (ui.moves, ui.message) == ([], "First tap who ended up with Boomy")


def test_presses_count_down_on_screen_until_a_touch_takes_over(ui):
    ui.start("gobomb", 3, entry="count")
    ui.press(3)
    ui.press(3)
    assert (holders(ui), timer(ui)) == ([3], 2)
    ui.tap(panel(ui, 2))
    assert (holders(ui), timer(ui)) == ([2], 4)
    ui.tap("2 holds 3")
    assert ui.moves == ["2 holds 3"]


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_round_is_shown_card_by_card_and_the_ending_last(ui, reduced_motion):
    ui.change(reduced_motion=reduced_motion)
    ui.start("gobomb", 3, ["set timer 3", *ROUND[:2]])
    ui.tap(ROUND[2], rest=False)
    seen, flew = [], False
    while not any(ui.widgets(Blast)):
        assert panel(ui, 3).tokens == (0, 0)
        assert not any("draw" in text for text in ui.texts())
        flew |= any(ui.widgets(Art, ui.screen.board))
        seen += [(seat, timer(ui)) for seat in holders(ui)]
        ui.wait(0.04)
    assert list(dict.fromkeys(seen)) == [(1, 3), (1, 2), (2, 2), (3, 2), (3, 1), (3, 0)]
    assert flew != reduced_motion
    ui.rest()
    assert (panel(ui, 3).tokens, panel(ui, 1).tokens, timer(ui)) == ((1, 0), (0, 1), 4)


def test_undo_in_mid_hop_puts_everything_back(ui):
    ui.start("gobomb", 3, ROUND[:2])
    before = ui.texts(ui.screen.board)
    ui.tap(ROUND[2], rest=False)
    ui.wait(0.8, step=0.05)
    ui.tap("undo")
    assert (ui.texts(ui.screen.board), holders(ui)) == (before, [1])


def test_a_double_tap_is_not_the_next_players_card(ui):
    ui.start("gobomb", 3)
    ui.tap("burn1", rest=False)
    ui.wait(0.2)
    ui.tap("burn1")
    assert ui.moves == ["2 play burn1"]


def test_played_cards_are_secret_without_the_memory_aid(ui):
    ui.start("gobomb", 3, ROUND, deck=DECK)
    assert (ui.find("left1").why, panel(ui, 1).hand) == ("", None)
    ui.tap("left1")
    assert (ui.moves, ui.message) == (ROUND, "Ana has already played Left 1.")
    ui.change(memory_aid=True)
    assert ui.find("left1").why
    assert panel(ui, 1).hand == ("left2", "right1", "burn2", "copy")


def test_the_call_to_take_cards_back_stays_until_the_next_card(ui):
    ui.start("gobomb", 3, ["set cards 2", *ROUND[:2]])
    ui.tap(ROUND[2])
    assert "Take your cards back!" in ui.texts()
    ui.tap("copy")
    assert "Take your cards back!" not in ui.texts()


def test_totals_are_typed_in_any_order_and_can_be_mended(ui):
    ui.start("gobomb", 3, ["1 holds 0"], entry="count", explosions=1)
    ui.tap("check")
    assert ui.message == "Type a total first."
    ui.tap(panel(ui, 2))
    for key in ("4", "7", "9", "erase", "5", "check"):
        ui.tap(ui.find(key, within=ui.screen.board.ids.tray))
    assert ui.moves == ["1 holds 0", "2 score 45"]


def test_a_long_press_explains_a_card_and_plays_nothing(ui):
    ui.start("gobomb", 3, copy="previous")
    ui.tap("copy", hold=0.6)
    assert ui.moves == []
    assert ui.message.startswith("Copy: Acts as the nearest card before it")


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_panels_lie_clockwise(ui, players, flat):
    ui.change(table_flat=flat)
    ui.start("gobomb", players)
    board = ui.screen.board
    x, y = board.ids.dial.center
    spokes = [(place.center_x - x, place.center_y - y) for place in board.panels.values()]
    for (x1, y1), (x2, y2) in zip(spokes, spokes[1:] + spokes[:1], strict=True):
        assert x1 * y2 - y1 * x2 < 0


def test_the_instructions_after_an_explosion_break_between_two_of_them(ui):
    ui.start("gobomb", 3)
    ui.play("2 play burn2", "3 play burn2", "1 reveal burn2")
    (bar,) = ui.widgets(Instructions)
    rows = ui.texts(bar)[-1].split("\n")
    assert len(rows) == 2
    assert [line for row in rows for line in row.split(BETWEEN)] == ui.table.now.instructions()
