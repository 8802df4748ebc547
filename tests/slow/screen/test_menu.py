from companion.storage.history import past_games, unfinished_games


def open_menu(ui, game="race", players=3, moves=(), **house_rules):
    ui.start(game, players, moves, **house_rules)
    ui.tap("menu")


def test_every_page_opens_from_the_menu_and_leads_back_to_the_game(ui):
    open_menu(ui)
    for art, page in [
        ("log", "log"),
        ("hand", "match"),
        ("robot", "seats"),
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
    assert ui.screen.offers_hint
    assert ui.engine.store.load(ui.table.now.id).notes["hints"] == "yes"
    ui.tap("menu")
    ui.tap("Hints")
    ui.tap("Back to the game")
    assert not ui.screen.offers_hint


def test_hints_say_why_they_cannot_be_had(ui):
    open_menu(ui, "gobomb", entry="count")
    ui.tap("Hints")
    assert ui.message == "There are no hints with these house rules."
    assert "hints" not in ui.table.now.notes


def test_mute_silences_the_buzzer(ui):
    open_menu(ui)
    ui.tap("Mute")
    assert ui.find("Mute").on
    ui.tap("Back to the game")
    ui.press(1)
    assert ui.moves == ["1 funds"]
    assert not any(heard.value for heard in ui.panel.history if heard.what == "tone")


def test_a_game_put_aside_waits_among_the_unfinished(ui):
    open_menu(ui, moves=["1 funds"])
    ui.tap("Put aside")
    assert (ui.where, ui.table.now) == ("home", None)
    assert [game.progress.cursor for game in unfinished_games(ui.engine.store)] == [1]


def test_abandoning_asks_first_and_moves_the_game_to_the_history(ui):
    open_menu(ui, moves=["1 funds"])
    ui.tap("Abandon")
    ui.tap("Keep playing")
    assert ui.moves == ["1 funds"]
    ui.tap("Abandon")
    ui.tap("Abandon")
    assert ui.where == "home"
    assert unfinished_games(ui.engine.store) == []
    assert [game.abandoned for game in past_games(ui.engine.store)] == [True]


def test_with_no_game_the_menu_goes_home(ui):
    ui.go("menu")
    assert ui.where == "home"
