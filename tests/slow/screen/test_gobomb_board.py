from importlib.resources import files
from itertools import pairwise

import pytest

from companion.clients.screen.draw.painted import Art
from companion.core.move import Move
from companion.engine.commands import OfferHints, Play
from companion.games.gobomb.screen.aftermath import Aftermath
from companion.games.gobomb.screen.panel import AWAITED, ENTERED
from companion.games.gobomb.screen.row import RowAsList
from companion.games.gobomb.screen.sprites import Blast
from companion.games.gobomb.view import FACE_DOWN

DECK = ("left1", "left2", "right1", "burn2", "copy")
ROUND = ["2 play left1", "3 play burn2", "1 reveal left1"]
TWO_BLASTS = ["1 holds 0", "2 holds 0"]


def panel(ui, seat):
    return ui.screen.board.table.panels[seat]


def timer(ui):
    return ui.screen.board.table.dial.timer


def holders(ui):
    return [seat for seat, place in ui.screen.board.table.panels.items() if place.boomy]


def slots(ui):
    return [place.slot for place in ui.screen.board.table.panels.values()]


def tap_keys(ui, *keys):
    for key in keys:
        ui.tap(ui.find(key, within=ui.screen.board.ids.tray))


def pass_the_aftermath(ui):
    for aftermath in list(ui.widgets(Aftermath)):
        ui.tap(aftermath)


def start_scoring(ui):
    ui.start("gobomb", 3, TWO_BLASTS, entry="count", explosions=2)
    pass_the_aftermath(ui)


def test_the_example_game_is_played_to_its_winner_by_touch(ui):
    record = files("companion.games.gobomb").joinpath("examples", "gobomb.txt").read_text("utf-8")
    moves = record.partition("\n\n")[2].splitlines()
    ui.start("gobomb", 4)
    for move in moves:
        pass_the_aftermath(ui)
        seat, verb, detail = move.split()
        if verb == "score":
            ui.tap(panel(ui, int(seat)))
            tap_keys(ui, *["10+"] * (int(detail) // 10), detail[-1], "check")
        else:
            ui.tap(detail)
    assert ui.moves == moves
    assert (ui.where, ui.table.now.winners) == ("result", (2,))


@pytest.mark.parametrize("flat", [False, True])
def test_a_counted_blow_up_of_six_is_played_by_touch(ui, flat):
    ui.change(table_flat=flat)
    ui.start("gobomb", 6, mode="blow-up", entry="count")
    rounds = [(2, 5), (2, 0), (6, 0), (1, 0), (3, 0), (4, 0)]
    for seat, left in rounds:
        pass_the_aftermath(ui)
        ui.tap(panel(ui, seat))
        ui.tap(f"{seat} holds {left}")
    assert ui.moves == [f"{seat} holds {left}" for seat, left in rounds]
    assert (ui.where, ui.table.now.winners) == ("result", (5,))


def test_a_count_needs_its_holder_first_and_its_keys_stay_put(ui):
    ui.start("gobomb", 3, entry="count")
    place = tuple(ui.find("1 holds 1").pos)
    ui.tap("1 holds 2")
    assert (ui.moves, ui.message) == ([], "First tap who ended up with Boomy")
    ui.play("1 holds 2")
    assert tuple(ui.find("1 holds 1").pos) == place
    assert ui.find("1 holds 2").why == "The fuse always burns, so the timer is now below 2."


def test_presses_count_down_on_screen_until_a_touch_takes_over(ui):
    ui.start("gobomb", 3, entry="count")
    ui.press(3)
    ui.press(3)
    assert (holders(ui), timer(ui)) == ([3], 2)
    assert ui.find("3 holds 2").ring
    assert any("Hold: Enter 2" in text for text in ui.texts())
    ui.tap(panel(ui, 2))
    assert (holders(ui), timer(ui)) == ([2], 4)
    assert "Bo has Boomy. Now tap the timer" in ui.texts()
    ui.tap("2 holds 3")
    assert ui.moves == ["2 holds 3"]


def test_a_button_rings_its_card_and_says_what_a_hold_would_do(ui):
    ui.start("gobomb", 3)
    ui.tap(panel(ui, 2).children[0], hold=0.06)
    assert [card for card in DECK if ui.find(card).ring] == ["left1"]
    assert any("Press: Next card" in text and "Hold: Left 1" in text for text in ui.texts())


def test_the_face_down_card_has_its_moment_and_takes_no_tap(ui):
    ui.start("gobomb", 3)
    assert (slots(ui), panel(ui, 1).chosen) == ([AWAITED, "", ""], True)
    assert "Ana has Boomy" in ui.texts()
    ui.tap("left1")
    assert (slots(ui), panel(ui, 3).chosen) == ([FACE_DOWN, "left1", ""], True)


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_round_is_shown_card_by_card_and_the_ending_last(ui, reduced_motion):
    ui.change(reduced_motion=reduced_motion)
    ui.start("gobomb", 3, ["set timer 3", *ROUND[:2]])
    ui.tap(ROUND[2], rest=False)
    seen, said, flew = [], [], False
    while not any(ui.widgets(Blast)):
        assert (panel(ui, 3).tokens, panel(ui, 1).tokens) == ((0, 0), (0, 0))
        assert not any("draw" in text or "BOOM" in text for text in ui.texts())
        assert "Explosion 1 of 5" in ui.texts()
        flew |= any(ui.widgets(Art, ui.screen.board))
        seen += [(seat, timer(ui)) for seat in holders(ui)]
        said += ui.texts(ui.screen.board.ids.card)
        ui.wait(0.03)
    assert list(dict.fromkeys(seen)) == [(1, 3), (1, 2), (2, 2), (3, 2), (3, 1), (3, 0)]
    acts = ["The fuse burns.", "Ana’s Left 1 acts.", "Bo’s Left 1 acts.", "Cy’s Burn 2 acts."]
    assert list(dict.fromkeys(said)) == acts
    assert flew != reduced_motion


def test_the_aftermath_waits_for_a_tap(ui):
    ui.start("gobomb", 3, ["set timer 3", *ROUND[:2]])
    ui.tap(ROUND[2])
    ui.wait(60, step=10)
    shown = {"BOOM! Cy had Boomy", "draws an explosion token", "draws a shrapnel token", "timer 0"}
    assert shown <= set(ui.texts())
    pass_the_aftermath(ui)
    assert (panel(ui, 3).tokens, panel(ui, 1).tokens, timer(ui), holders(ui)) == ((1, 0), (0, 1), 4, [3])
    assert "Cy has Boomy" in ui.texts()


@pytest.mark.parametrize("button", [1, 2, 3])
def test_a_press_ends_the_aftermath_but_not_before_it_is_seen(ui, button):
    ui.start("gobomb", 3, ["set timer 3", *ROUND[:2]])
    ui.tap(ROUND[2], rest=False)
    ui.wait(0.5)
    ui.press(button)
    assert any(ui.widgets(Aftermath))
    ui.press(button)
    assert not any(ui.widgets(Aftermath))


def test_a_round_plays_on_through_a_view_that_only_notes_something(ui):
    ui.start("gobomb", 3, ROUND[:2])
    ui.tap(ROUND[2], rest=False)
    ui.send(OfferHints(True))
    ui.rest()
    assert (holders(ui), timer(ui)) == ([3], 1)


def test_a_move_ends_the_aftermath_too(ui):
    ui.start("gobomb", 3, ["set timer 3", *ROUND[:2]])
    ui.play(ROUND[2], "1 play copy")
    assert not any(ui.widgets(Aftermath))
    assert slots(ui) == ["copy", "", FACE_DOWN]


def test_the_row_stays_with_what_each_card_did_until_the_next_card(ui):
    ui.start("gobomb", 3, ["2 play copy", "3 play burn2"])
    ui.tap("1 reveal left1")
    (row,) = ui.widgets(RowAsList)
    assert ui.texts(row) == ["timer 3", "Boomy to Bo", "Boomy to Cy", "timer 1"]
    ui.tap("copy")
    assert not any(ui.widgets(RowAsList))


def test_a_reveal_that_follows_the_last_card_at_once_shows_the_whole_row(ui):
    ui.start("gobomb", 3, ["set timer 3", ROUND[0]])
    for move in ROUND[1:]:
        ui.engine.submit(Play(Move.from_spelling(move), ui.table.now.revision))
        ui.engine.worker.run_due()
    ui.settle()
    assert (slots(ui), holders(ui), timer(ui)) == (["left1", "left1", "burn2"], [1], 3)
    ui.rest()
    assert any(ui.widgets(Aftermath))


def test_undo_in_mid_hop_puts_everything_back(ui):
    ui.start("gobomb", 3, ROUND[:2])
    before = ui.texts(ui.screen.board.table), slots(ui)
    ui.tap(ROUND[2], rest=False)
    ui.wait(0.8, step=0.05)
    ui.tap("undo")
    assert ((ui.texts(ui.screen.board.table), slots(ui)), holders(ui)) == (before, [1])


def test_a_double_tap_is_not_the_next_players_card(ui):
    ui.start("gobomb", 3)
    ui.tap("burn1", rest=False)
    ui.wait(0.2)
    ui.tap("burn1")
    assert ui.moves == ["2 play burn1"]


def test_played_cards_are_secret_without_the_memory_aid(ui):
    ui.start("gobomb", 3, ROUND, deck=DECK)
    key = ui.find("left1")
    assert (key.why, key.muted, panel(ui, 1).hand) == ("", False, ())
    ui.tap("left1")
    assert (ui.moves, ui.message) == (ROUND, "Ana has already played Left 1.")
    ui.change(memory_aid=True)
    assert ui.find("left1").why
    assert [held.card for held in panel(ui, 1).hand if held.played] == ["left1"]


def test_the_steps_after_a_round_cover_no_panel(ui):
    ui.start("gobomb", 3, ["set cards 2", *ROUND[:2]])
    ui.tap(ROUND[2])
    assert any("take your cards back" in text for text in ui.texts())
    assert ui.screen.board.ids.card.face.top <= panel(ui, 3).y


def test_token_values_are_added_up_and_the_total_is_hidden_once_entered(ui):
    start_scoring(ui)
    tap_keys(ui, "check")
    assert ui.message == "Tap a token’s number first."
    ui.tap(panel(ui, 2))
    tap_keys(ui, "4", "9", "erase", "10+", "3")
    assert {"4", "13", "= 17"} <= set(ui.texts(ui.screen.board.table))
    tap_keys(ui, "check")
    assert (ui.moves[-1], panel(ui, 2).slot) == ("2 score 17", ENTERED)
    assert not any("17" in text for text in ui.texts())


def test_a_total_from_elsewhere_leaves_the_one_being_typed(ui):
    start_scoring(ui)
    ui.tap(panel(ui, 2))
    tap_keys(ui, "4")
    ui.play("3 score 5")
    tap_keys(ui, "2", "check")
    assert ui.moves[-1] == "2 score 6"


@pytest.mark.parametrize("players", [2, 3, 6])
def test_the_numbers_of_both_kinds_of_token_are_one_size(ui, players):
    ui.start("gobomb", players, ["2 set explosions 2", "2 set shrapnel 2"])
    first, second = (writing.size for writing in panel(ui, 2).writings if writing.text == "2")
    assert first == second


def test_no_total_can_pass_99(ui):
    start_scoring(ui)
    tap_keys(ui, *["10+"] * 10, "9", "1", "check")
    assert ui.moves[-1] == "1 score 99"


def test_totals_are_revealed_from_worst_to_best(ui):
    start_scoring(ui)
    ui.play("1 score 14", "2 score 31")
    tap_keys(ui, "10+", "10+", "2")
    ui.tap("check", rest=False)
    seen = []
    while ui.where == "table":
        seen.append(tuple(total for total in ("31", "22", "14") if total in " ".join(ui.texts())))
        ui.wait(0.4)
    assert list(dict.fromkeys(seen)) == [(), ("31",), ("31", "22"), ("31", "22", "14")]
    assert ui.where == "result"


def test_a_long_press_explains_a_card_and_plays_nothing(ui):
    ui.start("gobomb", 3, copy="previous")
    ui.tap("copy", hold=0.6)
    assert ui.moves == []
    assert ui.message.startswith("Copy: Acts as the nearest card before it")


def test_on_a_flat_table_the_words_turn_to_whoever_must_act_and_the_keys_stay(ui):
    ui.change(table_flat=True)
    ui.start("gobomb", 4, ["set timer 1"])
    board, turned = ui.screen.board, []
    place = ui.find("burn1").to_window(*ui.find("burn1").center)
    for _ in range(4):
        turned.append(board.ids.card.turned)
        ui.tap(place, rest=len(turned) < 4)
    assert turned == [True, False, False, True]
    while not (blasts := list(ui.widgets(Blast))):
        ui.wait(0.2)
    assert blasts[0].parent.turned
    ui.rest()
    assert board.aftermath.parent.turned


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_panels_are_equal_and_lie_clockwise(ui, players):
    ui.start("gobomb", players)
    table = ui.screen.board.table
    spokes = [
        (place.center_x - table.center_x, place.center_y - table.center_y) for place in table.panels.values()
    ]
    for (x1, y1), (x2, y2) in pairwise(spokes):
        assert x1 * y2 - y1 * x2 < 0
    assert len({(round(place.width), round(place.height)) for place in table.panels.values()}) == 1
