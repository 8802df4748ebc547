ROUND_OF_SIX = ["2 play left2", "3 play burn2", "4 play copy", "5 play right1", "6 play burn1"]
TOKENS = ["1 set explosions 1", "3 set explosions 1", "2 set shrapnel 1", "4 set shrapnel 1"]


def cards(ui):
    ui.start("gobomb", 4, [*TOKENS, "set timer 3", "set cards 2", "2 play left1", "3 play burn2"])
    for _ in range(3):
        ui.press(4)
    yield "four"
    ui.play("4 play left1", "1 reveal left2")
    yield "after-explosion"
    ui.start("gobomb", 2, ["2 play burn1"], deck=("left1", "left2", "right2", "burn1", "copy"))
    yield "two"


def crowded(ui):
    ui.start("gobomb", 6, [*TOKENS, *ROUND_OF_SIX, "1 reveal left1", "5 play burn2", "6 play right1"])
    yield "six"
    ui.change(memory_aid=True, table_flat=True)
    yield "six-flat-with-aid"
    ui.change(table_flat=False)
    ui.start("gobomb", 5, ["2 leave", "3 play copy"], mode="blow-up")
    yield "five-blow-up-with-aid"
    ui.start("gobomb", 3, ["2 play copy"])
    yield "three-with-aid"


def counting(ui):
    ui.start("gobomb", 6, [*TOKENS, "2 holds 4"], entry="count", explosions=3)
    yield "count"
    ui.tap(ui.screen.board.panels[4])
    yield "count-holder-chosen"
    ui.play("4 holds 0", "1 score 12")
    ui.tap("7")
    yield "scoring"
