"""The menu and its pages."""

from companion.core.language import _
from companion.engine.commands import PutAside
from companion.storage.players import add_player

RICH = ["1 set gold 999", "1 set agents engineer general treasurer", "1 set wall 0"]
ROUND = [f"{seat} play burn2" for seat in range(2, 7)] + ["1 reveal copy"]


def a_race(ui):
    ui.start("race", 4, [*RICH, "1 funds", "1 defend 3", "2 fire 1", "2 build", "3 fire 4", "3 funds"])
    ui.go("menu")
    yield "menu"
    ui.tap("close")
    yield "abandon"
    ui.go("match")
    yield "match-race"
    ui.go("log")
    ui.tap("3")
    yield "log-race"
    ui.tap("9")
    ui.tap("change 6")
    yield "change-race"
    ui.tap(_("Before it"))
    yield "insert-race"
    ui.tap(_("Instead of it"))
    ui.tap("2 build")
    ui.app.say("")
    yield "log-changed"
    ui.screen.ids.pager.turn(-1)
    ui.settle()
    ui.tap("change 2")
    yield "change-correction"


def six_with_a_bomb(ui):
    ui.start("gobomb", 6, ["2 set shrapnel 2", *ROUND, *ROUND[:3]])
    ui.go("log")
    ui.tap("4")
    yield "log-gobomb"
    ui.tap("change 4")
    yield "change-gobomb"
    ui.go("match")
    ui.tap(ui.screen.ids.leave)
    yield "match-gobomb"
    ui.go("seats")
    yield "seats"
    for look, name in enumerate(("Wilhelmina", "Maximilian", "Gus", "Hal", "Ida")):
        add_player(ui.store, name, look, look)
    ui.go("latecomer")
    yield "latecomer"


def counting(ui):
    ui.start("gobomb", 6, ["3 holds 4", "5 holds 1"], entry="count")
    ui.go("log")
    yield "log-counting"
    ui.tap("change 1")
    yield "change-counting"


def unfinished(ui):
    ui.go("games")
    yield "no-games"
    setups = [("race", 2), ("gobomb", 6), ("race", 4)] * 2
    for game, players in setups:
        ui.start(game, players)
    ui.send(PutAside())
    ui.app.restart_at("home")
    ui.settle()
    ui.go("games")
    yield "games"
    ui.tap(max(ui.screen.ids.rows.children, key=lambda row: len(row.summary.seats)).ids.delete)
    yield "delete"
