"""Merging players, and games that do not replay."""

from companion.storage.players import add_player
from companion.storage.standings import standings
from tests.storage.evenings import failing_rule, start, won_by


def games_played(ui):
    return {standing.name: standing.games for standing in standings(ui.engine.store)}


def tap_all(ui, *keys):
    for key in keys:
        ui.tap(key)


def test_a_merge_is_asked_about_and_can_be_undone(ui):
    for name in ("Dan", "Dani", "Dani"):
        won_by(ui.engine.store, 1, name, "Bo")
    add_player(ui.engine.store, "Dan", 0, 0)
    apart = games_played(ui)
    tap_all(ui, "Players", "Dan", "i", "Save")
    assert any("Dani already has 2 games" in text for text in ui.texts())
    ui.tap("Keep apart")
    assert (ui.where, games_played(ui)) == ("player", apart)
    tap_all(ui, "Save", "Merge")
    assert games_played(ui) == {"Dani": 3, "Bo": 3}
    tap_all(ui, "Dani", "Unmerge", "Undo")
    assert games_played(ui) == apart
    ui.tap("Dan")
    assert "Unmerge" not in ui.texts()


def test_a_game_that_does_not_replay_is_marked_and_opens_once_it_does(ui):
    store = ui.engine.store
    won_by(store, 2)
    game_id = start(store, moves=6)
    with failing_rule():
        for screen in ("history", "games", "home"):
            ui.go(screen)
            assert any("Does not replay" in text for text in ui.texts())
        ui.tap("Continue Race to the Boom")
        assert any("does not replay" in text for text in ui.texts())
        ui.tap("OK")
    ui.tap("Continue Race to the Boom")
    assert (ui.live.id, ui.live.position.number) == (game_id, 6)
