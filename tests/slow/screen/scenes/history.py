from companion.core.language import _
from companion.storage.players import add_player
from tests.slow.screen.past_games import finish, finish_at_random, store_a_season, store_past


def results(ui):
    finish(ui, "race")
    ui.wait(3)
    yield "result-race"
    finish_at_random(ui, "gobomb", 6, mode="blow-up")
    ui.wait(3)
    yield "result-gobomb-6"


def a_season(ui):
    ui.go("history")
    yield "no-games"
    for look, name in enumerate(ui.names[:5]):
        add_player(ui.engine.store, name, look, look)
    race, gobomb, *_rest = store_a_season(ui)
    store_past(ui, "race", ("Gus", "Hal", *ui.names[:2]))
    store_past(ui, "race", ui.names[:4], abandoned_after=9)
    ui.go("history")
    yield "games"
    ui.go("standings")
    yield "standings"
    ui.go("review", game_id=race, number=98, telling=False)
    yield "review-race"
    ui.go("review", game_id=gobomb, number=16, telling=False)
    yield "review-gobomb"
    ui.tap(_("Result"))
    yield "story"
