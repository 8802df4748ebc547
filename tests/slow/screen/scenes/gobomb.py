"""Go Bomb!'s board for each number of players, in each mode, and after slips."""

from companion.bots import EASY
from companion.engine.commands import GO_ON
from companion.games.gobomb.state import LIKELY_HAND, LIVE_FUSE

ROUND_OF_SIX = ["2 play left2", "3 play burn2", "4 play copy", "5 play right1", "6 play burn1"]
TOKENS = ["1 set explosions 1", "3 set explosions 1", "2 set shrapnel 1", "4 set shrapnel 1"]
MANY_TOKENS = ["1 set explosions 3", "1 set shrapnel 3", "2 set shrapnel 1"]


def cards(ui):
    ui.start("gobomb", 4, [*TOKENS, "set cards 3"], deck=LIKELY_HAND)
    yield "face-down"
    ui.play("2 play left1", "3 play burn2")
    ui.press(4, 4, 4)
    yield "four"
    ui.play("4 play copy", "1 reveal left2")
    yield "round"
    ui.play("3 play left1", "4 play left2", "1 play copy", "2 reveal burn2")
    yield "explosion"
    ui.undo()
    ui.rest()
    yield "undone"
    ui.start("gobomb", 3, ["2 play left1", "3 play left1", "1 reveal left1"], deck=LIKELY_HAND)
    ui.choose(GO_ON)
    ui.tap("left1")
    yield "in-my-hand"
    ui.tap(ui.screen.board.panels[3])
    yield "missed-round"
    ui.start("gobomb", 2, [*MANY_TOKENS, "2 play burn2"], deck=("left1", "left2", "right2", "burn2", "copy"))
    yield "two"


def crowded(ui):
    ui.start("gobomb", 6, [*MANY_TOKENS, "set timer 5", *ROUND_OF_SIX], {5: EASY})
    yield "six"
    ui.play("1 reveal burn1")
    yield "six-explosion"
    ui.change(memory_aid=True, table_flat=True)
    ui.choose(GO_ON)
    ui.rest()
    yield "six-flat-with-aid"
    ui.change(table_flat=False)
    ui.start("gobomb", 5, ["2 leave", "3 play copy", "4 play burn2", "5 play burn2"], mode="blow-up")
    ui.play("1 reveal burn2")
    yield "blow-up"
    ui.start("gobomb", 3, [*MANY_TOKENS, "2 play right1"])
    yield "three-with-aid"


def live_fuse(ui):
    ui.start("gobomb", 4, ["fuse 6"], **LIVE_FUSE, explosions=2)
    ui.play("2 play left1")
    ui.wait(3)
    yield "clock"
    ui.wait(6)
    yield "late"
    ui.play("3 play burn2", "4 play right1", "1 reveal left2")
    yield "jumped"
    ui.play("4 play burn2", "1 play burn1", "2 play copy", "3 reveal left1")
    yield "fuse-exploded"


def scoring(ui):
    ui.start("gobomb", 6, [*TOKENS, "2 holds 4"], entry="count", explosions=3)
    yield "count"
    ui.tap(ui.screen.board.panels[3])
    yield "count-holder-chosen"
    ui.play("3 holds 0", "1 score 12", "2 score 3", "3 score 17")
    ui.tap(ui.find("7", within=ui.screen.tray))
    yield "scoring"
    ui.tap("4 score 12", rest=False)
    ui.wait(3.2)
    yield "totals"
    ui.start("gobomb", 3, ["1 holds 0", "2 holds 0", "1 holds 0", "1 holds 0"], entry="count", tokens="dealt")
    ui.attempt("3 holds 0")
    ui.change(reduced_motion=True)
    ui.wait(ui.live.ends - ui.clock.now - 4.3)
    yield "dealt"
