from companion.core.language import _
from companion.engine.commands import PutAside
from companion.storage.players import add_player
from tests.slow.screen.machine import finish_background
from tests.slow.screen.past_games import finish, finish_at_random, store_a_season, store_past


def results(ui):
    finish(ui, "race")
    ui.wait(3)
    yield "result-race"
    finish_at_random(ui, "gobomb", 6, mode="blow-up")
    ui.wait(3)
    yield "result-gobomb-6"
    finish_at_random(ui, "gobomb", 6, fuse="hidden", clock=8, tokens="dealt")
    ui.wait(3)
    yield "result-live-fuse"
    ui.press(2)
    yield "result-stop"
    ui.tap("qr")
    finish_background(ui)
    yield "bg-stats"
    ui.send(PutAside())
    ui.go("history")
    yield "rules-and-scores"
    ui.go("correct_game", game_id=ui.store.last_played())
    yield "correct"


def a_season(ui):
    ui.go("history")
    yield "no-games"
    ui.go("standings")
    yield "no-standings"
    for look, name in enumerate(ui.names[:5]):
        add_player(ui.engine.store, name, look, look)
    race, gobomb, *_rest = store_a_season(ui)
    store_past(ui, "race", ("Gus", "Hal", *ui.names[:2]))
    store_past(ui, "gobomb", [f"{name[:21]} Jr" for name in ui.names[2:]])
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
