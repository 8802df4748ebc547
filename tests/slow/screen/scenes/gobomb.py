from companion.engine.commands import ClearCard

DECK = ("left1", "left2", "right1", "burn2", "copy")
ROUND_OF_SIX = ["2 play left2", "3 play burn2", "4 play copy", "5 play right1", "6 play burn1"]
TOKENS = ["1 set explosions 1", "3 set explosions 1", "2 set shrapnel 1", "4 set shrapnel 1"]
MANY_TOKENS = ["1 set explosions 4", "1 set shrapnel 3", "2 set shrapnel 1"]


def _start(ui, players, moves=(), **house_rules):
    """Starts a game whose pieces are laid out."""
    ui.start("gobomb", players, moves, **house_rules)
    ui.send(ClearCard(ui.table.now.revision))
    ui.settle()


def cards(ui):
    ui.start("gobomb", 4, deck=DECK)
    yield "start"
    _start(ui, 4, [*TOKENS, "set timer 2"], deck=DECK)
    yield "face-down"
    _start(ui, 4, [*TOKENS, "set cards 2", "2 play left1", "3 play burn2"])
    for _ in range(3):
        ui.press(4)
    yield "four"
    ui.play("4 play copy", "1 reveal left2")
    yield "row"
    ui.play("3 play burn2", "4 play left1", "1 play copy", "2 reveal right1")
    yield "aftermath"
    _start(ui, 2, ["2 play burn1"], deck=("left1", "left2", "right2", "burn1", "copy"))
    yield "two"
    ui.play("1 reveal right2")
    yield "two-row"


def crowded(ui):
    _start(ui, 6, [*TOKENS, *ROUND_OF_SIX])
    yield "six"
    ui.tap("left1", rest=False)
    ui.wait(1.9, step=0.05)
    yield "six-resolving"
    ui.rest()
    yield "six-row"
    ui.change(memory_aid=True, table_flat=True)
    _start(ui, 6, [*MANY_TOKENS, "set timer 3", *ROUND_OF_SIX])
    yield "six-flat-with-aid"
    ui.play("1 reveal right1")
    yield "six-flat-aftermath"
    ui.change(table_flat=False)
    _start(ui, 5, ["2 leave", "3 play copy"], mode="blow-up")
    yield "five-blow-up-with-aid"
    ui.play("4 play burn2", "5 play burn2", "1 reveal burn2")
    yield "blow-up-aftermath"
    _start(ui, 3, [*MANY_TOKENS, "2 play copy"])
    yield "three-with-aid"
    _start(ui, 2, [*MANY_TOKENS, "2 play copy"], deck=DECK)
    yield "two-with-aid"


def counting(ui):
    _start(ui, 2, entry="count")
    ui.press(2)
    yield "count-by-button"
    _start(ui, 6, [*TOKENS, "2 holds 4"], entry="count", explosions=3)
    yield "count"
    ui.tap(ui.screen.board.table.panels[4])
    yield "count-holder-chosen"
    ui.play("3 holds 0")
    yield "count-aftermath"


def scoring(ui):
    _start(ui, 6, [*TOKENS, "3 holds 0", "1 score 12"], entry="count", explosions=3)
    ui.tap(ui.screen.board.table.panels[4])
    ui.tap("7")
    yield "scoring"
    ui.play("2 score 3", "3 score 17")
    ui.tap("5")
    ui.tap("4 score 12", rest=False)
    ui.wait(3.2)
    yield "totals"
    ui.wait(2.4)
    yield "winners"
    _start(ui, 2, [*MANY_TOKENS, "1 holds 0"], entry="count")
    ui.send(ClearCard(ui.table.now.revision))
    for key in ("3", "10+", "2", "10+"):
        ui.tap(ui.find(key, within=ui.screen.board.ids.tray))
    yield "scoring-many-tokens"
