from unittest.mock import patch

from companion.clients.screen.draw import pen
from companion.clients.screen.draw.pen import is_coloured
from companion.engine.commands import ClearCard
from companion.storage.model import Seat

OPENING = ["1 funds", "1 fire 2", "2 funds", "2 build"]


def open_log(ui, moves=OPENING, game="race", players=2, **more):
    ui.start(game, players, moves, **more)
    ui.aim(ClearCard)
    ui.go("log")


def test_the_log_tells_each_move_and_what_it_did(ui):
    open_log(ui, [*OPENING, "1 set gold 7"])
    assert {"The game begins", "Ana fires at Bo", "Bo’s wall falls to 2."} <= set(ui.texts())
    assert "correction" in ui.texts(ui.find("Ana’s gold set to 7"))
    assert ui.texts().count("correction") == 1


def test_a_tap_rewinds_and_another_redoes(ui):
    open_log(ui)
    ui.tap("Ana raises funds")
    assert ui.moves == OPENING[:1]
    assert ui.texts().count("undone") == 3
    assert ui.screen.ids.change.changes == ["Bo: return 2 gold (Bo 0)"]
    ui.tap("Bo builds")
    assert ui.moves == OPENING
    assert all("check" in change for change in ui.screen.ids.change.changes)
    assert "undone" not in ui.texts()


def test_after_several_taps_the_change_is_still_from_where_the_pieces_stand(ui):
    open_log(ui)
    ui.tap("Ana fires at Bo")
    ui.wait(5)
    ui.tap("The game begins")
    net = {"Ana: return 2 gold (Ana 0)", "Bo: return 2 gold (Bo 0)", "Bo: check your wall (Bo 4)"}
    assert set(ui.screen.ids.change.changes) == net


def test_a_total_shows_what_it_counts_in_a_picture_that_is_no_player_s_shape(ui):
    open_log(ui, OPENING[:2])
    with patch.object(pen, "picture", wraps=pen.picture) as drawn:
        ui.tap("The game begins")
    assert {"coin", "block"} <= {call.args[0] for call in drawn.call_args_list}
    assert is_coloured("block")


def test_a_long_game_opens_on_its_newest_moves_and_words_no_others(ui):
    ui.start("race", 2, ["1 funds", "1 build", "2 funds", "2 build"] * 500)
    words = ui.table.now.game.words
    with patch.object(words, "outcome", wraps=words.outcome) as outcome:
        ui.go("log")
    assert {"1994", "2000"} <= set(ui.texts())
    assert outcome.call_count <= 2 * 7 + 1  # the page is read again once the game has paused
    ui.tap("leap-back")
    ui.tap("next")
    ui.tap("1937")
    assert len(ui.moves) == 1937
    ui.go("log")
    assert ui.find("1937").chosen


def test_a_stand_in_s_sealed_card_is_not_told_before_its_reveal_or_after_an_undo(ui):
    seats = (Seat(0, 0, 1, "strong"), Seat(1, 1, 2))
    ui.start("gobomb", 2, seats=seats)
    ui.play("2 play left1")
    (sealed,) = ui.table.now.notes.values()
    ui.go("log")
    assert not any("Ana" in text for text in ui.texts())
    ui.tap("Back to the game")
    ui.wait(4)
    assert ui.moves[1] == sealed
    ui.go("log")
    assert any(text.startswith("Ana reveals") for text in ui.texts())
    ui.tap("1")
    assert sorted(ui.texts(ui.find("Ana’s secret move"))) == ["2", "Ana’s secret move", "undone"]


def test_a_pencil_changes_a_move_and_the_log_says_what_was_dropped_until_it_is_undone(ui):
    open_log(ui)
    ui.tap("change 3")
    ui.tap("Bo builds")
    assert (ui.where, ui.moves) == ("log", [*OPENING[:2], "2 build"])
    assert ui.message.startswith("1 later move could not be kept")
    assert sorted(ui.texts(ui.find("4"))) == ["Bo builds", "dropped"]
    assert ui.screen.ids.change.changes == ["Bo: return 2 gold (Bo 0)"]
    ui.app.say("")
    ui.tap("the change to move 3")
    assert ui.moves == OPENING
