from companion.core.language import _
from companion.games import GAMES
from companion.storage.model import plain_seats


def house_rules(ui):
    for key, game in GAMES.items():
        ui.join(key, **game.quick)
        ui.press(1, 2)
        ui.go("house_rules")
        yield f"house-rules-{key}"
    ui.screen.ids.pager.turn(1)
    yield "house-rules-more"
    ui.screen.ids.pager.turn(-1)
    ui.settle()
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
    ui.change(count_on="screen")
    for key, game in GAMES.items():
        ui.go("setup_picture", game=game)
        yield f"spread-{key}-on-screen"


def rules(ui):
    ui.go("rules", game=GAMES["race"], page=2)
    yield "rules-race"
    ui.go("rules", game=GAMES["gobomb"], page=2)
    yield "rules-gobomb"
    ui.start("gobomb", 3, deck=("left1", "left1", "right2", "burn2", "copy"), explosions=3, fresh_hands="yes")
    for page, name in ((0, "house"), (3, "box")):
        ui.go("rules", game=GAMES["gobomb"], page=page)
        yield f"rules-gobomb-{name}"
    ui.start("race", 3, funds=3, free_pass="yes")
    ui.go("rules", game=GAMES["race"], page=2)
    yield "rules-race-house"
