"""A held button's stops, on both boards."""

from tests.slow.screen.scenes.race import MID_GAME, spelled


def race(ui):
    ui.change(buttons="every")
    ui.start("race", 4, [*spelled(MID_GAME)[:-1], "3 set gold 0"], free_pass="yes")
    yield "race-before"
    for name, move in (("capture", "2 fire 3 take engineer"), ("fire", "2 fire 1"), ("defend", "2 defend 4")):
        ui.aim_to(2, move)
        yield name
    ui.aim_to(2, None)
    yield "nothing"


def go_bomb(ui):
    ui.change(buttons="every")
    ui.start("gobomb", 6, ["2 play burn1"])
    yield "gobomb-before"
    ui.aim_to(3, "3 play left2")
    yield "card"


def pages(ui):
    ui.change(buttons="every")
    ui.start("race", 2, ["1 set agents engineer treasurer general", "1 set gold 20"])
    ui.play("1 hire strategist")
    yield "result"
    ui.go("settings", group="play")
    yield "settings"
    ui.go("hardware")
    ui.panel.push(2)
    ui.wait(0.7)
    yield "hardware"
