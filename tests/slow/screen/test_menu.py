import pytest

from companion.clients.screen.screens.menu import GapKey, HandoverRow
from companion.storage.history import past_games, unfinished_games
from companion.storage.players import add_player
from tests.games.every_game import EVERY_GAME
from tests.slow.screen.driver import Driver
from tests.slow.screen.inspection import faults


def open_menu(ui, game="race", players=3, moves=(), **house_rules):
    ui.start(game, players, moves, **house_rules)
    ui.tap("menu")


def test_every_page_opens_from_the_menu_and_leads_back_to_the_game(ui):
    open_menu(ui)
    for art, page in [
        ("log", "log"),
        ("hand", "match"),
        ("robot", "seats"),
        ("plus", "latecomer"),
        ("book", "rules"),
        ("sliders", "settings"),
    ]:
        ui.tap(art)
        assert ui.where == page
        ui.tap(
            max((key for key in ui.widgets() if getattr(key, "art", "") == "back"), key=lambda k: k.y - k.x)
        )
    ui.tap("Back to the game")
    assert ui.where == "table"


def test_hints_come_and_go_on_the_table_and_stay_with_the_game(ui):
    open_menu(ui)
    ui.tap("Hints")
    ui.tap("Back to the game")
    assert ui.find("hint")
    assert ui.store.load(ui.live.id).notes["hints"] == "yes"
    ui.tap("menu")
    ui.tap("Hints")
    ui.tap("Back to the game")
    assert "hint" not in [getattr(widget, "art", "") for widget in ui.widgets()]


def test_hints_say_why_they_cannot_be_had(ui):
    open_menu(ui, "gobomb", entry="count")
    ui.tap("Hints")
    assert ui.message == "There are no hints with these house rules."
    assert "hints" not in ui.live.notes


def test_mute_silences_the_buzzer(ui):
    open_menu(ui)
    ui.tap("Mute")
    assert ui.find("Mute").on
    ui.tap("Back to the game")
    ui.hold(1)
    assert ui.moves == ["1 funds"]
    assert not any(heard.value for heard in ui.panel.history if heard.what == "tone")


def test_a_game_put_aside_waits_among_the_unfinished(ui):
    open_menu(ui, moves=["1 funds"])
    ui.tap("Put aside")
    assert (ui.where, ui.live) == ("home", None)
    assert [game.progress.cursor for game in unfinished_games(ui.store)] == [1]


def test_abandoning_asks_first_and_moves_the_game_to_the_history(ui):
    open_menu(ui, moves=["1 funds"])
    ui.tap("Abandon")
    ui.tap("Keep playing")
    assert ui.moves == ["1 funds"]
    ui.tap("Abandon")
    ui.tap("Abandon")
    assert ui.where == "home"
    assert unfinished_games(ui.store) == []
    assert [game.abandoned for game in past_games(ui.store)] == [True]


def test_with_no_game_the_menu_goes_home(ui):
    ui.go("menu")
    assert ui.where == "home"


def hand_over(ui, name, to):
    ui.tap(ui.find(to, within=next(row for row in ui.widgets(HandoverRow) if row.ids.name.text == name)))


def test_a_stand_in_takes_over_in_mid_game_and_hands_the_seat_back(ui):
    ui.start("race", 2)
    ui.play("1 funds")
    ui.go("seats")
    hand_over(ui, "Ana", "Easy")
    ui.wait(5)
    assert len(ui.moves) == 1
    assert ui.store.load(ui.live.id).seats[0].controller == "easy"
    ui.tap("Back to the game")
    ui.wait(5)
    assert [entry.by_stand_in for entry in ui.live.entries] == [False, True]
    ui.go("seats")
    hand_over(ui, "Ana", "Person")
    assert ui.live.stand_ins == ()


def test_the_game_s_objection_is_the_reason(ui):
    ui.start("gobomb", 3, entry="count")
    ui.go("seats")
    hand_over(ui, "Bo", "Strong")
    assert ui.message.startswith("Stand-ins need every card")
    assert ui.live.stand_ins == ()


def test_a_seat_that_is_out_takes_no_stand_in(ui):
    ui.start("race", 3, ["2 leave"])
    ui.go("seats")
    hand_over(ui, "Bo", "Strong")
    assert ui.message == "Bo is out of the game."


def gap(ui, *names):
    return next(key for key in ui.widgets(GapKey) if tuple(name for name, _seat in key.neighbours) == names)


@pytest.mark.parametrize(
    ("game", "moves", "renumbered"),
    [
        ("race", ["1 fire 3", "1 funds"], ["1 fire 4", "1 funds"]),
        ("gobomb", ["2 play left1", "3 play left1"], ["3 play left1", "4 play left1"]),
    ],
)
def test_a_latecomer_is_seated_by_name_in_three_taps(ui, game, moves, renumbered):
    add_player(ui.store, "Gus", 4, 4)
    open_menu(ui, game, moves=moves)
    ui.tap("Add a player")
    ui.tap("Gus")
    ui.tap(gap(ui, "Ana", "Bo"))
    assert (ui.where, ui.live.setup.players) == ("table", ("Ana", "Gus", "Bo", "Cy"))
    assert (ui.moves, ui.game.seats_in) == ([*renumbered, "2 join"], (1, 2, 3, 4))
    assert {"Gus", "Cy"} <= set(ui.texts())
    assert "arrives: 2" in ui.engine.record()


def test_a_latecomer_needs_no_name_or_can_type_one(ui):
    open_menu(ui, players=2)
    ui.tap("Add a player")
    ui.tap(gap(ui, "Bo", "Ana"))
    for key in ("menu", "Add a player", "Add a name", "New player", "J", "o", "Save"):
        ui.tap(key)
    assert ui.find("Jo").chosen
    ui.tap(gap(ui, "Ana", "Bo"))
    assert tuple(ui.live.setup.players) == ("Ana", "Jo", "Bo", "Player 4")


@pytest.mark.parametrize("game", ["race", "gobomb"])
def test_someone_who_left_is_back_in_two_taps(ui, game):
    open_menu(ui, game, moves=["2 leave"])
    ui.tap("Add a player")
    ui.tap("Bo is back")
    assert (ui.where, ui.moves, len(ui.live.seats)) == ("table", ["2 leave", "2 join"], 3)


def test_a_full_table_says_so(ui):
    open_menu(ui, players=4)
    ui.tap("Add a player")
    assert "This game has room for 4 players." in ui.texts()
    ui.tap(gap(ui, "Ana", "Bo"))
    assert (ui.where, ui.moves) == ("latecomer", [])


def test_someone_who_is_too_late_gets_a_seat_in_the_next_game(ui):
    open_menu(ui, "gobomb", moves=["1 set explosions 1"])
    ui.tap("Add a player")
    assert any("is for the next game" in text for text in ui.texts())
    ui.tap(gap(ui, "Cy", "Ana"))
    assert (len(ui.live.seats), ui.message) == (3, "A newcomer has a seat in the next game.")
    assert any("Waiting for the next game: A newcomer." in text for text in ui.texts())


def test_a_game_that_has_only_rules_and_words_gets_joining_and_every_page_of_the_menu():
    with Driver(games=EVERY_GAME) as ui:
        assert not faults(ui)
        ui.tap("straws")
        ui.press(1, 2)
        assert not faults(ui)
        ui.tap("Start")
        ui.play("1 take 2")
        for page in ("Game log", "Match the table", "Seats", "Add a player", "Rules"):
            ui.go("menu")
            ui.tap(page)
            assert not faults(ui)
        assert (ui.where, ui.message) == ("menu", "This game has no rules page.")
