from companion.clients.screen.screens.home import UnfinishedRow
from companion.storage.history import unfinished_games


def lay_games(ui, count):
    """Game n has n moves, and the last is still on the table."""
    for moves in range(1, count + 1):
        ui.start("race", 2, [f"1 set gold {gold}" for gold in range(moves)])
    ui.settle()
    ui.go("games")


def row_of(ui, moves):
    return next(row for row in ui.widgets(UnfinishedRow) if row.summary.progress.cursor == moves)


def test_an_old_game_is_resumed_from_the_second_page_and_none_is_lost(ui):
    lay_games(ui, 7)
    ui.tap("next")
    ui.tap(row_of(ui, 2).ids.resume)
    assert (ui.where, len(ui.moves)) == ("table", 2)
    assert len(unfinished_games(ui.engine.store)) == 7


def test_deleting_asks_first_and_an_emptied_page_turns_back(ui):
    lay_games(ui, 6)
    ui.tap("next")
    ui.tap(row_of(ui, 1).ids.delete)
    ui.tap("Keep it")
    assert len(unfinished_games(ui.engine.store)) == 6
    ui.tap(row_of(ui, 1).ids.delete)
    ui.tap("Delete")
    assert sorted(row.summary.progress.cursor for row in ui.widgets(UnfinishedRow)) == [2, 3, 4, 5, 6]


def test_deleting_the_game_on_the_table_clears_the_table(ui):
    lay_games(ui, 1)
    ui.tap("bin")
    ui.tap("Delete")
    assert ui.live is None
    assert (ui.where, unfinished_games(ui.engine.store)) == ("home", [])
