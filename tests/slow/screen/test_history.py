import gc

from companion.clients.screen.screens.history import PastGameRow, StandingRow
from companion.engine.commands import PutAside
from companion.storage.history import count_past_games, summary_of
from companion.storage.players import add_player, change_player
from tests.slow.screen.driver import Driver
from tests.slow.screen.machine import finish_background
from tests.slow.screen.past_games import example, finish, store_a_season, store_past

FOUR = ("Ana", "Bo", "Cy", "Dai")


def listed_games(ui):
    return [row.summary.id for row in sorted(ui.widgets(PastGameRow), key=lambda row: -row.y)]


def test_with_no_games_both_screens_say_what_will_come(ui):
    ui.go("history")
    assert "No games yet" in ui.texts()
    ui.tap("Standings")
    assert "No standings yet" in ui.texts()


def test_a_row_gives_date_length_players_and_result(ui):
    store_past(ui, "race", FOUR, day=7, abandoned_after=9)
    ui.go("history")
    assert {"7 Mar 2025 • 9 moves in 2 min", "Abandoned", *FOUR} <= set(ui.texts())


def test_pages_run_from_the_newest_and_replay_no_game(ui, monkeypatch):
    newest_first = store_a_season(ui)[::-1]
    monkeypatch.setattr(ui.engine.store, "load_with_end", None)
    ui.go("history")
    assert listed_games(ui) == newest_first[:6]
    ui.tap("next")
    assert listed_games(ui) == newest_first[6:]


def test_a_long_history_is_leapt_through(ui):
    newest_first = [store_past(ui, "race", FOUR, abandoned_after=1) for _game in range(120)][::-1]
    ui.go("history")
    ui.tap("leap-on")
    assert listed_games(ui) == newest_first[12:18]


def test_deleting_asks_first_and_returns_to_a_page_that_exists(ui):
    oldest, *_others = store_a_season(ui, 7)
    ui.go("history")
    ui.tap("next")
    for answer, left in (("Keep it", 7), ("Delete", 6)):
        if ui.where == "history":
            ui.tap(oldest)
        ui.tap("bin")
        ui.tap(answer)
        assert count_past_games(ui.engine.store) == left
    assert len(listed_games(ui)) == 6


def test_stepping_through_a_past_game_leaves_the_one_on_the_table_alone(ui):
    game_id = store_past(ui, "race", FOUR)
    ui.start("gobomb", 3, ["2 play left1"])
    ui.go("review", game_id=game_id)
    assert "built the bomb" in ui.texts()
    ui.tap("Moves")
    line, (board,) = example("race").position.line(), ui.screen.ids.stage.children
    for key, number in (("next", 1), ("leap-on", 11), ("last", -1), ("leap-back", -11), ("first", 0)):
        ui.tap(key)
        assert board.view.moves == line[number].number
        move = line[number].move
        assert move is None or ui.engine.games["race"].words.move(move, board.view.names) in ui.texts()
    assert (ui.moves, ui.message) == (["2 play left1"], "")


def test_a_review_uses_todays_names_and_keeps_its_place(ui):
    store = ui.engine.store
    game_id = store_past(ui, "gobomb", FOUR)
    change_player(store, add_player(store, "Bo", 1, 1)._replace(name="Bonnie"))
    ui.go("review", game_id=game_id)
    ui.tap("Moves")
    gc.collect()  # As the app does soon after a new screen. The board must not have let go of its parts.
    ui.tap("leap-on")
    ui.tap("Result")
    assert {"Bonnie", "Who held Boomy"} <= set(ui.texts())
    ui.change(language="pt_BR")
    assert (ui.screen.number, ui.screen.telling) == (10, True)


def test_a_game_abandoned_at_once_still_has_a_story(ui):
    for game in ui.engine.games:
        ui.start(game, 2)
        game_id = ui.live.id
        ui.send(PutAside("abandon"))
        ui.settle()
        ui.go("review", game_id=game_id)
        assert {"Ana", "Bo"} <= set(ui.texts())


def test_a_win_can_still_be_undone_after_a_restart(tmp_path):
    with Driver(tmp_path) as ui:
        finish(ui, "race")
        game_id, moves = ui.live.id, ui.moves
    with Driver(tmp_path) as ui:
        for key in ("History", game_id, "restart", "Undo"):
            ui.tap(key)
    with Driver(tmp_path) as ui:
        assert (ui.where, ui.moves, count_past_games(ui.engine.store)) == ("table", moves[:-1], 0)


def test_an_abandoned_game_can_be_played_on(ui):
    ui.start("race", 2, ["1 funds"])
    game_id = ui.live.id
    ui.send(PutAside("abandon"))
    ui.settle()
    for key in ("History", game_id, "restart", "1 build"):
        ui.tap(key)
    assert (ui.moves, count_past_games(ui.engine.store)) == (["1 funds", "1 build"], 0)


def test_a_game_that_has_gone_is_said_to_have_gone(ui):
    ui.go("history")
    ui.go("review", game_id="gone")
    assert (ui.where, ui.message) == ("history", "That game is no longer in the history.")


def test_standings_count_wins_streaks_and_head_to_head_for_all_games_or_one(ui):
    for game in ("race", "race", "gobomb"):
        (winner,) = example(game).game.rules.winners(example(game).position.state)
        names = ["Bo", "Cy", "Dai"]
        names.insert(winner - 1, "Ana")
        store_past(ui, game, names)
    ui.go("standings")
    assert {"Ana", "100%", "3", "3 – 0"} <= set(ui.texts(ui.screen.ids.record))
    ui.tap("Go Bomb!")
    assert [row.standing.games for row in ui.widgets(StandingRow)] == [1] * 4
    ui.tap("Cy")
    assert {"Cy", "0%", "0 – 1", "0 – 0"} <= set(ui.texts(ui.screen.ids.record))


def test_standings_are_of_tonight_this_year_or_all_time(ui):
    store_past(ui, "race", FOUR)
    finish(ui, "race")
    ui.tap("Home")
    ui.go("standings")
    for period, games in (("Tonight", 1), ("All time", 2), ("This year", 1)):
        ui.tap(period)
        assert {row.standing.games for row in ui.widgets(StandingRow)} == {games}
    ui.tap("Go Bomb!")
    assert "No standings yet" in ui.texts()


def test_a_row_has_the_mode_and_the_scores_but_no_total_of_an_abandoned_game(ui):
    store_past(ui, "gobomb", FOUR, abandoned_after=example("gobomb").position.number - 1)
    store_past(ui, "gobomb", FOUR)
    ui.go("history")
    finished, abandoned = (ui.texts(row) for row in sorted(ui.widgets(PastGameRow), key=lambda row: -row.y))
    scores = [str(player.score) for player in example("gobomb").position.state.players]
    assert ("Points" in finished, list(filter(str.isdecimal, finished))) == (True, scores)
    assert not any(map(str.isdecimal, abandoned))


def test_a_date_is_corrected_once_it_is_saved(ui):
    game_id = store_past(ui, "race", FOUR, day=7)
    ui.go("review", game_id=game_id)
    for key in ("Correct", "Save the date", "year down", "day up"):
        ui.tap(key)
    assert summary_of(ui.store, game_id).setup.date == "2025-03-07T20:00:00"
    ui.tap("Save the date")
    assert (ui.where, ui.screen.title) == ("review", "Race to the Boom • 8 Mar 2024")


def test_a_seat_is_given_to_a_saved_player_a_new_one_or_nobody(ui):
    add_player(ui.store, "Eve", 0, 0)
    game_id = store_past(ui, "race", ("Ana", "Player 2", "Cy", "Dai"))
    ui.go("review", game_id=game_id)
    for key in ("Correct", "Yellow", "Eve", "Cy", "New player", "Z", "Save", "Ana", "Eve"):
        ui.tap(key)
    ui.tap(ui.screen.ids.sitters.children[0].ids.unname)
    assert summary_of(ui.store, game_id).setup.players == ("Eve", "Ana", "Z", "Player 4")
    assert {"Eve", "Ana", "Z", "Pink"} <= set(ui.texts())


def test_a_finished_game_has_its_code_for_bg_stats_and_an_abandoned_one_has_none(ui):
    ui.go("review", game_id=store_past(ui, "race", FOUR, abandoned_after=3))
    assert "BG Stats" not in ui.texts()
    ui.go("review", game_id=(game_id := store_past(ui, "race", FOUR)))
    ui.tap("BG Stats")
    finish_background(ui)
    assert game_id in ui.screen.ids.code.content
