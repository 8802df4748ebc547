from companion.core.house_rules import defaults
from companion.core.language import _
from companion.engine.lobby.plan import Plan
from companion.games import GAMES
from companion.store.model import plain_seats


def house_rules(ui):
    for key, game in GAMES.items():
        ui.go("house_rules", plan=Plan(game, {**defaults(game.rules.HOUSE_RULES), **game.quick}))
        yield f"house-rules-{key}"
    ui.tap(_("Check your box"))
    yield "box-hand"
    ui.tap(_("Next"))
    yield "box-copy"


def spreads(ui):
    for key, game in GAMES.items():
        most = game.players[-1]
        ui.go(
            "setup_picture", game=game, setup=game.setup(ui.names[:most], game.quick), seats=plain_seats(most)
        )
        yield f"spread-{key}"


def rules(ui):
    ui.go("rules", game=GAMES["race"], page=2)
    yield "rules-race"
    ui.go("rules", game=GAMES["gobomb"], page=2)
    yield "rules-gobomb"


def lessons(ui):
    for key, game in GAMES.items():
        ui.go("lesson", game=game)
        ui.wait(1)
        yield f"lesson-{key}"
        ui.tap("close")
