import pytest

from companion.clients.screen.screens.home import GameCard
from companion.clients.screen.screens.seating import Place
from companion.clients.screen.widgets.key import Key
from companion.core.parts.guide import guide_of
from companion.engine.commands import OpenLobby, PutAside
from companion.games.gobomb.state import LIKELY_HAND
from companion.storage.history import unfinished_games
from companion.storage.players import add_player, saved_players
from hardware.panel import NoPanel
from tests.slow.screen.driver import Driver
from tests.slow.screen.window import Window


def place(ui, number):
    return next(each for each in ui.widgets(Place) if each.number == number)


def cover(ui, key):
    return next(card for card in ui.widgets(GameCard) if card.game.key == key)


def save_players(ui, *names):
    for look, name in enumerate(names):
        add_player(ui.store, name, look, look)


def test_from_home_to_the_first_move_is_two_inputs_and_one_for_each_player(ui):
    ui.tap("race")
    for button in (5, 2, 3):
        ui.press(button)
    assert [light for light, level in ui.panel.lights.items() if level] == [2, 3, 5]
    ui.tap("Start")
    ui.hold(2)
    assert [seat.button for seat in ui.live.seats] == [2, 3, 5]
    assert ui.live.setup.players == ("Player 1", "Player 2", "Player 3")
    assert ui.moves == ["1 funds"]


def test_with_no_panel_players_join_by_touch_and_a_second_tap_leaves():
    with Driver(panel=lambda clock: NoPanel()) as ui:
        ui.tap("gobomb")
        for number in (1, 2, 3, 2):
            ui.tap(place(ui, number))
        ui.tap("Start")
        ui.tap("Skip")
        assert (ui.where, len(ui.live.seats)) == ("table", 2)


def test_seats_follow_the_buttons_clockwise_order(ui):
    ui.change(button_order=(4, 1, 6, 2, 3, 5))
    ui.tap("race")
    for button in (1, 2, 4):
        ui.press(button)
    ui.tap("Start")
    assert [seat.button for seat in ui.live.seats] == [4, 1, 2]


def test_too_few_and_too_many_are_told_so(ui):
    ui.tap("race")
    ui.tap("Start", rest=False)
    assert ui.message == "At least 2 players must join first."
    for button in range(1, 6):
        ui.press(button)
    assert ui.message == "This game has room for 4 players."


def test_a_saved_player_joins_with_one_tap_or_names_whoever_pressed(ui):
    save_players(ui, "Ana", "Bo", "Cy")
    ui.tap("race")
    ui.press(4)
    ui.tap("Cy")
    ui.tap("Bo")
    ui.press(3)
    ui.tap("Start")
    seats = ui.live.seats
    assert ui.live.setup.players == ("Bo", "Player 2", "Cy")
    assert [(seat.button, seat.colour) for seat in seats] == [(1, 1), (3, 3), (4, 2)]


def test_a_stand_in_takes_a_place_and_plays(ui):
    ui.tap("race")
    ui.tap(place(ui, 1).ids.who)
    ui.press(2)
    ui.tap("Start")
    ui.tap("Let Bolt play")
    ui.wait(10)
    assert (ui.live.turn, len(ui.moves)) == (2, 2)


def test_who_starts_comes_from_the_groups_last_game_and_can_be_overruled(ui):
    save_players(ui, "Ana", "Bo", "Cy")
    ui.start("race", 3, ["1 set agents general"])
    ui.play("3 set agents engineer general strategist treasurer")
    ui.send(PutAside())
    ui.app.restart_at("home")
    ui.settle()
    ui.tap("race")
    for name in ("Bo", "Cy", "Ana"):
        ui.tap(name)
    ui.tap("Start")
    assert ui.live.setup.first == 1
    ui.send(PutAside())
    ui.settle()
    ui.tap("race")
    for name in ("Cy", "Ana", "Bo"):
        ui.tap(name)
    assert [each.name for each in ui.widgets(Place) if "starts" in ui.texts(each)] == ["Bo"]
    ui.tap("More choices")
    assert any("fewest agents" in text for text in ui.texts())
    ui.tap("Bo")
    ui.tap("back")
    ui.tap("Start")
    assert ui.live.setup.first == 1


def test_a_new_game_leaves_the_unfinished_one_to_continue(ui):
    ui.start("race", 2, ["1 funds"])
    ui.send(PutAside())
    ui.settle()
    ui.tap("Continue Race to the Boom")
    assert (ui.where, ui.moves) == ("table", ["1 funds"])


def test_a_name_with_an_accent_is_typed_on_screen_and_takes_the_seat(ui):
    ui.tap("race")
    ui.tap("Add a name")
    for key in ("J", "o", "x", "erase", "áãé", "ã", "abc", "o", "Save"):
        ui.tap(key)
    assert (ui.where, place(ui, 1).name) == ("seating", "João")


@pytest.mark.parametrize("enter", [13, 271], ids=["return", "keypad"])
def test_a_name_from_a_real_keyboard_is_saved_by_enter(ui, enter):
    save_players(ui, "Ana", "Bo", "Cy", "Dai", "Eve", "Fox")
    ui.tap("race")
    ui.tap("More")
    ui.tap("New player")
    Window.dispatch("on_textinput", "Zoë")
    Window.dispatch("on_key_down", enter, 0, None, [])
    ui.settle()
    assert (ui.where, place(ui, 1).name) == ("seating", "Zoë")


def test_renaming_keeps_the_player_and_a_taken_name_is_refused(ui):
    save_players(ui, "Ana", "Anab")
    before = saved_players(ui.store)[0]
    ui.tap("Players")
    for key in ("Ana", "b", "Save"):
        ui.tap(key)
    assert (ui.where, ui.message) == ("player", "There is already a player called Anab.")
    for key in ("i", "Save"):
        ui.tap(key)
    assert saved_players(ui.store)[1] == before._replace(name="Anabi")


@pytest.mark.parametrize("name", ["[b]Bo[/b]", "&bl;", "{0} %s", "\"#1: O'Neil", "Zoë 😀", "李小龙"])
def test_a_name_stays_text_on_screen(name):
    with Driver(names=(name, "Cy")) as ui:
        ui.start("race", 2)
        ui.play("1 funds")
        assert name in ui.texts(ui.screen.board.panels[1])
        assert f"{name}: take 2 gold" in ui.card


def test_a_press_joins_as_soon_as_a_game_is_chosen_and_while_a_name_is_typed(ui):
    ui.send(OpenLobby("race"))
    ui.press(1)
    ui.tap("Add a name")
    ui.press(2)
    assert (ui.where, [seat.button for seat in ui.lobby.seats]) == ("player", [1, 2])


def test_a_second_tap_on_start_while_the_disk_is_slow_makes_no_second_game(ui, monkeypatch):
    ui.tap("race")
    ui.press(1)
    ui.press(2)
    with monkeypatch.context() as slow:
        slow.setattr(ui.engine.worker, "run_due", lambda: None)
        ui.tap("Start")
        ui.tap("Start")
    ui.settle()
    assert (ui.where, len(unfinished_games(ui.store))) == ("table", 1)


def test_race_shows_four_seats_whichever_buttons_take_them(ui):
    ui.tap("race")
    for button in (6, 2, 5, 4):
        assert len(list(ui.widgets(Place))) == 4
        ui.press(button)
    reading_order = [each.name for each in ui.screen.ids.places.children[::-1]]
    assert reading_order == ["Yellow", "Pink", "White", "Orange"]


def test_a_stand_in_moves_up_for_whoever_presses_its_button(ui):
    ui.tap("race")
    ui.tap(place(ui, 1).ids.who)
    ui.press(1)
    assert [(seat.button, seat.controller) for seat in ui.lobby.seats] == [(1, "human"), (2, "easy")]


def test_same_as_last_time_seats_the_last_table_that_fits(ui):
    save_players(ui, "Ana")
    ui.tap("race")
    assert not ui.screen.ids.last_time.width
    ui.press(3)
    ui.tap("Ana")
    ui.press(6)
    ui.tap(place(ui, 1).ids.who)
    ui.tap("Start")
    before = ui.live
    ui.start("gobomb", 5)
    ui.send(PutAside())
    ui.join("race")
    assert ui.find("Same as last time").detail == "Bolt, Ana and White"
    ui.tap("Same as last time")
    assert not ui.screen.ids.last_time.width
    ui.tap("Start")
    assert (ui.live.setup.players, ui.live.seats) == (before.setup.players, before.seats)


def test_a_preset_says_its_length_for_this_table_and_leaves_other_rules_alone(ui):
    ui.join("gobomb", entry="count")
    for button in range(1, 5):
        ui.press(button)
    assert [ui.find(title).detail for title in ("As printed", "Quick", "Blow-up")] == [
        f"about {minutes} min" for minutes in (7, 4, 3)
    ]
    for title, expected in (
        ("Quick", ("points", 3)),
        ("Blow-up", ("blow-up", 5)),
        ("As printed", ("points", 5)),
    ):
        ui.tap(title)
        assert [ui.lobby.house_rules[rule] for rule in ("mode", "explosions", "entry")] == [
            *expected,
            "count",
        ]


def test_joining_shows_only_the_players_the_modes_and_start(ui):
    ui.tap("race")
    keys = {key.text for key in ui.widgets(Key)} - {""}
    assert keys == {"Phones", "More choices", "Stand-in", "Add a name", "As printed", "Quick", "Start"}


def test_a_variant_is_one_tap_says_what_it_is_and_brings_the_rules_that_it_needs(ui):
    ui.join("gobomb", entry="count")
    ui.tap("Live fuse")
    assert [ui.lobby.house_rules[rule] for rule in ("fuse", "clock", "entry")] == ["hidden", 8, "cards"]
    assert any("Our own variant" in text for text in ui.texts())
    ui.tap("Dealt tokens")
    assert [ui.lobby.house_rules[rule] for rule in ("fuse", "clock", "tokens")] == ["open", 0, "dealt"]


def test_where_the_count_is_kept_is_one_key_away_and_remembered(tmp_path):
    with Driver(tmp_path) as ui:
        for key in ("race", "More choices", "The screen"):
            ui.tap(key)
        ui.restart()
        assert ui.app.settings.count_on == "screen"
        ui.start("race", 2, ["1 funds"])
        ui.go("menu")
        ui.tap("Count on screen")
        ui.tap("Back to the game")
        assert ui.card == "Check the table against the screen"


def test_a_game_with_several_lessons_asks_which(ui):
    go_bomb = cover(ui, "gobomb")
    ui.tap(ui.find("Learn to play", go_bomb))
    second = guide_of(go_bomb.game).lessons()[1]
    ui.tap(second.title())
    assert (ui.game.purpose.name, ui.live.lesson.title()) == ("LESSON", second.title())
    ui.send(PutAside())
    ui.tap(ui.find("Learn to play", cover(ui, "race")))
    assert (ui.game.purpose.name, ui.game.key) == ("LESSON", "race")


@pytest.mark.parametrize(("keys", "deck"), [(("Skip",), "any"), (("Next", "Start"), LIKELY_HAND)], ids=str)
def test_the_box_is_asked_about_before_its_first_game_only(ui, keys, deck):
    for expected in ("check_cards", "table"):
        ui.join("gobomb")
        ui.press(1)
        ui.press(2)
        ui.tap("Start")
        assert ui.where == expected
        if expected == "check_cards":
            for key in keys:
                ui.tap(key)
        assert (ui.where, ui.live.setup.house_rules["deck"]) == ("table", deck)


@pytest.mark.parametrize("by_button", [False, True])
def test_a_hold_asks_about_the_box_and_skip_or_a_second_hold_starts(ui, by_button):
    ui.join("gobomb")
    ui.press(1, 2)
    assert "or hold your button" in ui.texts()
    ui.hold(2)
    assert ui.where == "check_cards"
    if by_button:
        ui.hold(2)
    else:
        ui.tap("Skip")
    assert (ui.where, len(ui.live.seats)) == ("table", 2)


def test_going_back_from_the_question_about_the_box_stays_on_joining(ui):
    ui.join("gobomb")
    for button in (1, 2):
        ui.press(button)
    for key in ("Start", "back"):
        ui.tap(key)
    ui.press(3)
    assert (ui.where, len(ui.lobby.seats)) == ("seating", 3)


def test_a_player_with_no_name_is_called_by_colour_until_named_in_mid_game(ui):
    save_players(ui, "Ana")
    ui.tap("race")
    ui.press(2)
    ui.press(4)
    ui.tap("Start")
    assert ui.app.view.game.headline == "Yellow’s turn"
    assert "player: Player 1" in ui.engine.record()
    ui.go("seats")
    for key in ("Pink", "Ana", "Yellow", "Ana"):
        ui.tap(key)
    assert ui.message == "Ana already has a seat."
    for key in ("Yellow", "New player", "B", "o", "Save"):
        ui.tap(key)
    saved = ui.store.load(ui.live.id)
    assert (ui.where, saved.setup.players, saved.seats[1].colour) == ("seats", ("Bo", "Ana"), 3)
    assert ui.app.view.game.headline == "Bo’s turn"
