from unittest.mock import patch

OPENING = ["1 funds", "1 fire 2", "2 funds", "2 build"]


def open_log(ui, moves=OPENING, game="race", players=2, **more):
    ui.start(game, players, moves, **more)
    ui.go("log")


def totals(ui):
    return ui.texts(ui.screen.ids.totals)[1:]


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
    assert totals(ui) == ["Bo should have 0 gold"]
    ui.tap("Bo builds")
    assert ui.moves == OPENING
    assert totals(ui) == ["Bo should have 2 gold"]
    assert "undone" not in ui.texts()


def test_after_several_taps_the_totals_cover_all_that_has_differed(ui):
    open_log(ui)
    ui.tap("Ana fires at Bo")
    ui.wait(5)
    ui.tap("The game begins")
    assert totals(ui) == ["Ana should have 0 gold\nBo 0", "Bo should have 4 blocks"]


def test_a_long_game_opens_on_its_newest_moves_and_words_no_others(ui):
    ui.start("race", 2, ["1 funds", "1 build", "2 funds", "2 build"] * 500)
    words = ui.live.game.words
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
    ui.start("gobomb", 2, stand_ins={1: "strong"})
    ui.play("2 play left1")
    (sealed,) = (note for note in ui.live.notes.values() if note.startswith("1 reveal"))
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
    ui.app.say("")
    assert sorted(ui.texts(ui.find("4"))) == ["Bo builds", "dropped"]
    assert totals(ui) == ["Bo should have 0 gold"]
    ui.tap("the change to move 3")
    assert ui.moves == OPENING


def test_a_forgotten_turn_goes_in_before_the_move_that_skipped_it(ui):
    later = ["3 set turn", "3 funds", "3 fire 2"]
    open_log(ui, ["1 funds", "1 build", *later], players=3)
    for number, move in ((3, "2 funds"), (4, "2 build")):
        for key in (f"change {number}", "Before it", move):
            ui.tap(key)
    assert (ui.where, ui.moves) == ("log", ["1 funds", "1 build", "2 funds", "2 build", *later])
    assert totals(ui) == ["Bo should have 2 gold", "Bo should have 4 blocks"]


def test_a_stand_ins_move_cannot_be_changed_but_one_can_go_before_it(ui):
    ui.start("race", 2, stand_ins={2: "easy"})
    ui.play("1 funds", "1 build")
    ui.wait(10)
    ui.go("log")
    assert (ui.find("change 2").art, ui.find("change 3").art) == ("pencil", "plus")
    ui.tap("change 3")
    assert "Instead of it" not in ui.texts()
