"""The frame round any board: the card, the tray, the top bar, and the table's questions."""

import pytest

from companion.clients.screen.boards.card import CARD_HEIGHT, MAIN_SIZE, PAGE_SECONDS, Face
from companion.clients.screen.boards.tray import OfferKey
from companion.clients.screen.draw.painted import Painted
from companion.core.parts.view import Instruction
from companion.engine.commands import REMATCH, Ask, Plan, StartDemo
from companion.games import GAMES
from companion.games.gobomb.state import LIKELY_HAND
from hardware.panel import Status
from tests.games import straws
from tests.slow.screen.driver import Driver
from tests.slow.screen.inspection import faults
from tests.slow.screen.machine import panel_with
from tests.slow.screen.window import Window

WINNING = ["1 set agents engineer general strategist", "1 set gold 25"]
BOX = Status("serial", True, (1, 2, 3, 4, 5, 6))


@pytest.fixture
def wired():
    with Driver(panel=panel_with(BOX)) as ui:
        yield ui


def marked(ui, mark):
    return [str(key.meaning) for key in ui.widgets(OfferKey) if getattr(key, mark)]


def top_bar(ui):
    return [text for text in ui.texts(ui.screen.headline) if text not in ui.names]


def test_both_steps_of_a_turn_stay_at_one_size_and_a_tap_ticks_nothing(ui):
    ui.start("race", 2)
    ui.tap("1 funds")
    ui.tap("1 fire 2")
    ui.tap(ui.screen.card.words)
    sizes = {writing.text: writing.size for writing in ui.screen.card.words.writings}
    assert sizes["Ana: take 2 gold"] == sizes["Bo: remove 2 blocks"] == MAIN_SIZE
    assert {"Ana fires at Bo.", "Ana 2", "Bo 2"} <= set(sizes)


def test_an_undo_gives_totals_only(ui):
    ui.start("race", 2)
    ui.tap("1 fire 2")
    ui.tap("undo")
    assert ui.card == "Undone. Bo should have 4 blocks"


def test_any_number_of_lines_can_be_read_whole_in_the_cards_own_height(ui):
    ui.start("race", 4)
    card = ui.screen.card
    lines = [Instruction(f"Step {n}: " + "take a coin " * (n % 12) + "now", f"Total {n}") for n in range(20)]
    card.show(Face(tuple(lines)))
    ui.settle()
    read = []
    for _page in range(card.words.pages):
        assert (faults(ui), card.height) == ([], CARD_HEIGHT)
        read += [text for text in ui.texts(card) if "/" not in text]
        ui.tap(card.words)
    assert " ".join(read) == " ".join(f"{line.text} {line.total}" for line in lines)
    ui.wait(PAGE_SECONDS)
    assert card.words.page == 1


def test_a_refusal_takes_the_cards_place_for_a_moment_and_a_tap_on_it_plays_nothing(ui):
    ui.start("race", 3)
    ui.tap("1 funds")
    ui.press(2)
    assert (ui.card, faults(ui)) == ("Bo, it is not your turn.", [])
    ui.wait(5)
    assert "Ana: take 2 gold" in ui.card
    ui.tap("1 hire general")
    assert "25" in ui.card
    ui.tap(ui.screen.card.words)
    assert ("Ana: take 2 gold" in ui.card, ui.moves) == (True, ["1 funds"])


@pytest.mark.parametrize("by_button", [False, True])
def test_a_refused_card_can_be_insisted_on_with_one_tap(ui, by_button):
    ui.start("gobomb", 3, ["2 play left1", "3 play copy", "1 reveal right1"], deck=LIKELY_HAND)
    ui.tap("go-on")
    card = f"{ui.game.turn} play " + {1: "right1", 2: "left1", 3: "copy"}[ui.game.turn]
    ui.by_button(ui.game.turn, card) if by_button else ui.tap(card)
    ui.wait(30)
    assert (len(ui.moves), faults(ui)) == (3, [])
    ui.tap("It is in my hand")
    assert ui.moves[3:] == ["set cards 4", card]


def test_the_tray_says_whose_it_is_and_is_one_key_while_the_table_waits(ui):
    ui.start("gobomb", 3)
    tray = ui.screen.tray
    assert (tray.name, [key.text for key in ui.widgets(OfferKey, tray)]) == ("Ana", ["Ana’s card is down"])
    ui.tap("Ana’s card is down")
    assert (ui.texts(tray)[0], ui.moves) == ("Bo", [])
    ui.tap("2 play copy")
    assert (ui.texts(tray)[0], ui.moves) == ("Cy", ["2 play copy"])


def test_a_second_question_is_asked_on_the_tray_and_can_be_left(ui):
    ui.start("race", 2, ["2 set wall 0", "2 set agents general"])
    ui.tap("1 fire 2")
    assert (ui.app.shell.sheet, faults(ui)) == (None, [])
    ui.tap("Cancel")
    ui.tap("1 fire 2")
    ui.tap("1 fire 2 take general")
    assert (ui.moves[2:], bool(ui.find("1 funds"))) == (["1 fire 2 take general"], True)


def test_a_rematch_is_one_line_and_the_key_of_the_set_up_picture(ui):
    ui.start("race", 2, [*WINNING, "1 hire treasurer"])
    ui.choose(REMATCH)
    assert ui.card == "Set up again, and put the agents back in the middle"
    ui.tap("Set-up")
    ui.hold(ui.game.turn)
    assert (ui.where, ui.moves) == ("setup_picture", [])
    ui.tap("back")
    ui.hold(ui.game.turn)
    assert (ui.where, len(ui.moves)) == ("table", 1)


def test_the_winning_moves_instruction_is_shown_before_the_result(ui):
    ui.start("race", 2, WINNING)
    ui.tap("1 hire treasurer", rest=False)
    ui.wait(ui.live.ends - ui.clock.now + 1)
    assert "Ana: pay 25 gold, take the Treasurer" in ui.card
    ui.wait(2)
    assert ui.where == "result"


def test_a_stop_is_said_large_with_its_forecast_and_marked_on_its_key(wired):
    ui = wired
    ui.start("race", 3)
    assert (top_bar(ui), marked(ui, "highlight")) == (["Funds", "+2 gold"], ["1 funds"])
    ui.press(1)
    assert (top_bar(ui), marked(ui, "highlight")) == (["Fire at Bo", "−2 wall"], ["1 fire 2"])
    assert max(writing.size for writing in ui.screen.headline.writings) >= MAIN_SIZE


def test_the_ring_fills_during_a_hold_and_empties_if_it_is_let_go(wired):
    ui, filled = wired, []
    ui.start("race", 2)
    ui.panel.push(1)
    for _ in range(5):
        ui.wait(0.1, step=0.05)
        filled.append(ui.screen.headline.held)
    assert filled == sorted(set(filled))
    assert (filled[0], filled[-1] > 0.7) == (0, True)
    ui.panel.release(1)
    ui.wait(0.2)
    assert (ui.screen.headline.held, ui.moves) == (0, [])


def test_whoever_holds_is_shown_their_own_stop_though_another_stepped_since(wired):
    ui = wired
    ui.start("race", 2, ["1 funds", "1 build"])
    ui.press(2, 1)
    assert top_bar(ui)[0] == "Undo"
    ui.panel.push(2)
    ui.wait(0.3, step=0.05)
    assert top_bar(ui)[0] == "Fire at Ana"


def test_a_step_repaints_only_the_top_bar_and_the_two_keys(wired, monkeypatch):
    ui, painted, paint = wired, [], Painted._paint_now
    ui.start("race", 4)
    ui.press(1)
    monkeypatch.setattr(Painted, "_paint_now", lambda widget: painted.append(widget) or paint(widget))
    ui.press(1)
    assert set(painted) == {ui.screen.headline.__self__, ui.find("1 fire 2"), ui.find("1 fire 4")}


def test_a_number_key_steps_and_a_long_one_plays_once_though_it_repeats(ui):
    ui.start("race", 2)
    for seconds in (0.1, 2):
        for _ in range(round(seconds * 10)):
            Window.dispatch("on_key_down", ord("1"), 30, "1", [])
            ui.wait(0.1)
        Window.dispatch("on_key_up", ord("1"), 30)
        ui.rest()
    assert ui.moves == ["1 fire 2"]


def test_colour_keys_are_marked_only_for_a_player_with_a_handset():
    with Driver(panel=panel_with(BOX._replace(keys=(1,)))) as ui:
        ui.start("race", 3)
        keys = {key.colour_key: str(key.meaning) for key in ui.widgets(OfferKey) if key.colour_key}
        assert keys == {1: "1 fire 2", 2: "1 fire 3", 3: "1 funds", 4: "1 build"}
        ui.play("1 funds", "1 build")
        assert marked(ui, "colour_key") == []


def test_the_turn_clock_burns_down_and_keeps_its_time_through_the_menu(ui):
    ui.change(turn_clock=30)
    ui.start("race", 2)
    ui.wait(10.5)
    assert ui.texts(ui.screen.clock) == ["20"]
    ui.go("menu")
    ui.wait(60)
    ui.app.back()
    ui.settle()
    assert ui.texts(ui.screen.clock) == ["20"]
    ui.wait(30)
    assert (ui.texts(ui.screen.clock), ui.moves) == (["0"], [])


def test_a_games_own_clock_burns_on_the_same_ring(ui):
    ui.start("gobomb", 3, clock=8)
    ui.wait(20)
    ui.tap("go-on", rest=False)
    ui.wait(2, step=0.05)
    assert (ui.screen.clock.seconds, ui.screen.clock.left) == (8, pytest.approx(6, abs=0.11))


@pytest.mark.parametrize("screen", ["table", "menu"])
@pytest.mark.parametrize(("key", "verdict"), [("Allow", "allowed"), ("Refuse", "refused")])
def test_a_phones_question_outlasts_moves_and_stray_touches_and_takes_one_tap(ui, screen, key, verdict):
    ui.start("race", 2)
    phone = ui.phone(2)
    phone.do(Ask, "history")
    ui.play("1 funds", "1 fire 2")
    ui.go(screen)
    ui.rest()
    ui.tap((400, 470))
    assert "Bo’s phone asks for the history" in " ".join(ui.texts())
    ui.tap(key)
    assert (phone.own.question.verdict, ui.app.shell.sheet, ui.where) == (verdict, None, screen)
    assert "asks" not in " ".join(ui.texts())


@pytest.mark.parametrize("key", GAMES)
def test_a_free_button_offers_a_seat_which_a_tap_confirms(ui, key):
    ui.start(key, 2)
    ui.press(3)
    assert (len(ui.game.seats), faults(ui)) == (2, [])
    ui.tap("Take a seat")
    assert (ui.game.seats_in, faults(ui)) == ((1, 2, 3), [])


def test_a_hint_rings_its_key_until_the_move_is_made(ui):
    ui.start("race", 2, WINNING)
    ui.send(Plan(hints=True))
    ui.tap("hint")
    assert (marked(ui, "suggested"), "That wins the game." in ui.card) == (["1 hire treasurer"], True)
    ui.tap("1 build")
    assert (marked(ui, "suggested"), "That wins the game." in ui.card) == ([], False)


def test_redo_moves_neither_the_hint_key_nor_undo(ui):
    ui.start("race", 2, ["1 funds"])
    ui.send(Plan(hints=True))
    before = [tuple(ui.find(key).center) for key in ("hint", "undo")]
    ui.tap("undo")
    assert [tuple(ui.find(key).center) for key in ("hint", "undo")] == before
    ui.tap("redo")
    assert ui.moves == ["1 funds"]


def test_undo_keeps_its_label_beside_the_longest_caption():
    with Driver(names=("Maximilian", "Christophe")) as ui:
        ui.start("race", 2, ["2 set wall 0", "2 set agents strategist", "1 fire 2 take strategist"])
        label, caption = ui.find("undo").writings
        assert (label.text, "Christophe" in " ".join(caption.lines)) == ("Undo", True)


def test_the_demo_says_that_it_is_one_and_offers_its_game(ui):
    ui.send(StartDemo(("gobomb",), True))
    assert "This is a demo" in ui.texts()
    ui.tap("Play now")
    ui.wait(20)
    assert (ui.where, ui.lobby.key) == ("seating", "gobomb")


def test_a_game_with_only_rules_and_words_is_played_from_home_to_its_history():
    with Driver(games={**GAMES, "straws": straws.GAME}) as ui:
        assert faults(ui) == []
        ui.tap("Last Straw")
        ui.press(1, 2)
        ui.tap("Start")
        ui.tap("Blue takes 3")
        assert ({"Straws: 4", "Yellow takes 2"} <= set(ui.texts()), faults(ui)) == (True, [])
        ui.tap("menu")
        ui.tap("back")
        ui.by_button(2, "2 take 2")
        ui.tap("Blue takes 2")
        assert (ui.where, "Blue wins!" in ui.texts()) == ("result", True)
        ui.go("review", game_id=ui.live.id, number=1, telling=False)
        assert ("Straws: 4" in ui.texts(), faults(ui)) == (True, [])
