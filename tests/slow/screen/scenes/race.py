"""Race's board for each number of players, with as much on it as can be."""

from companion.engine.commands import ClearCard, OfferHints, StartDemo

MID_GAME = """
1 set agents engineer treasurer general; 1 set gold 26; 1 set wall 6; 1 set compass 2
2 set agents treasurer; 2 set gold 20; 2 set turn
3 set agents engineer general; 3 set gold 5; 3 set wall 0
4 set gold 18; 4 set wall 2; 4 set compass 3; 2 fire 3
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
    ui.send(ClearCard(ui.app.view.game.revision))
    ui.play("2 fire 3")
    yield "4"
    ui.play("2 hire engineer")
    yield "4-next-turn"
    ui.start("race", 4, spelled(CROWDED))
    yield "4-set-the-table"
    ui.play("4 leave")
    _clear_the_card(ui)
    yield "4-crowded"
    ui.change(table_flat=True)
    ui.rest()
    yield "4-flat"


def three_players(ui):
    ui.start("race", 3, spelled(CROWDED))
    ui.play("1 set agents strategist")
    _clear_the_card(ui)
    yield "3"
    ui.tap("1 fire 3")
    yield "capture"
    ui.tap("1 fire 3 take engineer", rest=False)
    yield "in-flight"
    ui.rest()
    yield "captured"


def two_players(ui):
    ui.change(count_on="screen")
    moves = "1 set agents general engineer; 1 guard; 2 set agents treasurer; 2 set gold 22"
    ui.start("race", 2, spelled(moves))
    _clear_the_card(ui)
    ui.play("2 funds")
    yield "2"


def every_obstacle(ui):
    ui.start(
        "race", 4, spelled("1 set agents engineer treasurer general; 1 set wall 0"), funds=10, free_pass="yes"
    )
    _clear_the_card(ui)
    yield "abilities"
    ui.play("1 fortify")
    yield "fortified"
    ui.play("1 set turn", "1 set wall 6")
    yield "resting"
    ui.play("1 guard", "1 set turn", "2 set agents general", "2 set wall 0", "4 set wall 0")
    yield "after-guard"
    ui.play("1 set turn", "1 set agents strategist", "1 set gold 0", "1 defend 3")
    yield "defended"


def widest_names(ui):
    """The widest that are short enough to be kept whole."""
    ui.names = tuple(letter + "W" * 11 for letter in "MWGO")
    ui.start("race", 4, spelled(CROWDED))
    ui.change(turn_clock=30)
    ui.send(OfferHints(True))
    yield "wide-set-the-table"
    ui.play("1 set agents strategist", "1 set turn", "2 set turn", "2 funds")
    ui.tap("undo")
    yield "wide-undone"
    ui.play("3 set compass none", "3 set wall 0", "3 set gold 0")
    ui.tap("2 fire 3")
    yield "wide-capture"
    ui.tap("2 fire 3 take engineer", rest=False)
    yield "wide-in-flight"
    ui.rest()
    yield "wide-captured"


def top_bar(ui):
    ui.start("race", 4, ["1 funds", "1 build"])
    ui.change(turn_clock=30)
    ui.send(OfferHints(True))
    ui.tap("undo")
    yield "redo"
    ui.tap("hint")
    yield "hint"
    ui.engine.stand_ins.seconds = 60
    ui.send(StartDemo(("race",), False))
    yield "demo"


def _clear_the_card(ui):
    ui.send(ClearCard(ui.app.view.game.revision))
    ui.rest()
