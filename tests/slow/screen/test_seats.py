from companion.clients.screen.screens.menu.seats import HandoverRow
from companion.engine.commands import ClearCard


def hand_over(ui, name, to):
    ui.tap(ui.find(to, within=next(row for row in ui.widgets(HandoverRow) if row.ids.name.text == name)))


def test_a_stand_in_takes_over_in_mid_game_and_hands_the_seat_back(ui):
    ui.start("race", 2, ["1 funds"])
    ui.aim(ClearCard)
    ui.go("seats")
    hand_over(ui, "Ana", "Easy")
    ui.wait(5)
    assert len(ui.moves) == 1
    assert ui.engine.store.load(ui.table.now.id).seats[0].controller == "easy"
    ui.tap("Back to the game")
    ui.wait(5)
    assert [entry.by_stand_in for entry in ui.table.now.entries] == [False, True]
    ui.go("seats")
    hand_over(ui, "Ana", "Person")
    assert ui.table.now.stand_ins == ()


def test_the_game_s_objection_is_the_reason(ui):
    ui.start("gobomb", 3, entry="count")
    ui.go("seats")
    hand_over(ui, "Bo", "Strong")
    assert ui.message.startswith("Stand-ins need every card")
    assert ui.table.now.stand_ins == ()


def test_a_seat_that_is_out_takes_no_stand_in(ui):
    ui.start("race", 3, ["2 leave"])
    ui.go("seats")
    hand_over(ui, "Bo", "Strong")
    assert ui.message == "Bo is out of the game."
