"""Race's board for each number of players, with as much on it as can be."""

from companion.engine.commands import Arrive, Plan

MID_GAME = """
1 set agents engineer treasurer general; 1 set gold 26; 1 set wall 6; 1 defend 2; 2 set turn
2 set agents treasurer; 2 set gold 20; 3 set turn
3 set agents engineer general; 3 set gold 5; 3 set wall 0; 4 set turn
4 set gold 18; 4 set wall 2; 4 defend 3; 2 set turn; 2 fire 3
"""
CROWDED = """
1 set agents strategist engineer treasurer; 1 set gold 999; 1 volley; 1 funds
2 set agents general; 2 guard; 1 set turn; 1 set compass 3; 2 set compass 1
3 set agents general engineer; 3 set wall 0; 3 set compass 2
"""


def spelled(script):
    return [move.strip() for move in script.replace("\n", ";").split(";") if move.strip()]


def four_players(ui):
    ui.start("race", 4, spelled(MID_GAME)[:-1])
    ui.play("2 fire 3")
    yield "4"
    ui.play("2 hire engineer")
    yield "4-next-turn"
    ui.undo()
    ui.undo()
    ui.rest()
    yield "4-undone"
    ui.start("race", 4, spelled(CROWDED))
    ui.play("4 leave")
    yield "4-crowded"
    ui.change(table_flat=True)
    ui.rest()
    yield "4-flat"


def three_players(ui):
    ui.start("race", 3, spelled(CROWDED))
    ui.play("1 set agents strategist")
    ui.tap("1 fire 3")
    yield "capture"
    ui.tap("1 fire 3 take engineer", rest=False)
    yield "in-flight"
    ui.rest()
    yield "captured"
    ui.send(Arrive(1))
    ui.rest()
    yield "latecomer"


def two_players(ui):
    ui.change(count_on="screen")
    moves = "1 set agents general engineer treasurer; 1 set gold 20; 1 guard; 2 set agents treasurer"
    ui.start("race", 2, spelled(moves))
    ui.play("2 funds")
    yield "2"
    ui.play("2 build")
    yield "2-winning"


def every_obstacle(ui):
    moves = spelled("1 set agents engineer treasurer general; 1 set wall 0")
    ui.start("race", 4, moves, funds=10, free_pass="yes")
    ui.change(turn_clock=30)
    ui.send(Plan(hints=True))
    yield "abilities"
    ui.play("1 fortify")
    yield "fortified"
    ui.play("1 set turn", "1 set wall 6", "2 set compass 1")
    yield "resting"
    ui.play("1 guard", "1 set turn", "2 set agents general", "2 set wall 0", "4 set wall 0")
    yield "after-guard"
