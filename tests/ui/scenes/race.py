"""Race's board for each number of players, with as much on it as can be."""

MID_GAME = """
1 set agents treasurer; 1 set gold 12; 1 set wall 6; 1 set compass 2
2 set agents treasurer; 2 set gold 20; 2 set turn
3 set agents engineer general; 3 set gold 5; 3 set wall 0
4 set gold 18; 4 set wall 2; 4 set compass 2; 2 fire 3
"""
CROWDED = """
1 set agents strategist engineer treasurer; 1 set gold 999; 1 volley; 1 funds
2 set agents general; 2 guard; 1 set turn; 1 set compass 3; 2 set compass 1
3 set agents general engineer; 3 set wall 0; 3 set compass 2
"""


def spelled(script):
    return [move.strip() for move in script.replace("\n", ";").split(";") if move.strip()]


def four_players(ui):
    ui.start("race", 4, spelled(MID_GAME))
    yield "4"
    ui.start("race", 4, spelled(f"{CROWDED}; 4 leave"))
    yield "4-crowded"
    ui.change(table_flat=True)
    yield "4-flat"


def three_players(ui):
    ui.start("race", 3, spelled(CROWDED))
    yield "3"
    ui.play("1 set agents strategist")
    ui.tap("1 fire 3")
    yield "capture"


def two_players(ui):
    moves = "1 set agents general engineer; 1 guard; 2 set agents treasurer; 2 set gold 22"
    ui.start("race", 2, spelled(moves))
    yield "2"
