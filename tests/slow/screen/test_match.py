import pytest

from companion.clients.screen.screens.match import StepperRow


def open_match(ui, game="race", players=3, moves=(), **house_rules):
    ui.start(game, players, moves, **house_rules)
    ui.go("match")


def key(ui, label, which):
    return next(row for row in ui.widgets(StepperRow) if row.label == label).ids[which]


def step(ui, label, which, times=1):
    ui.rest()
    for _ in range(times):
        ui.tap(key(ui, label, which), rest=False)
    ui.rest()


def test_steps_of_one_stepper_in_a_row_are_one_move(ui):
    open_match(ui)
    step(ui, "Gold", "leap_up", 2)
    step(ui, "Gold", "up", 3)
    step(ui, "Wall", "down")
    step(ui, "Gold", "down")
    ui.tap("Bo")
    step(ui, "Gold", "up")
    assert ui.moves == ["1 set gold 13", "1 set wall 3", "1 set gold 12", "2 set gold 1"]


def test_an_earlier_visit_s_correction_is_not_overwritten(ui):
    open_match(ui, moves=["1 set gold 5"])
    step(ui, "Gold", "up")
    assert ui.moves == ["1 set gold 5", "1 set gold 6"]


def test_each_quick_tap_counts_while_the_table_is_still_saving(ui, monkeypatch):
    open_match(ui)
    with monkeypatch.context() as slow_disk:
        slow_disk.setattr(ui.engine.worker, "run_due", lambda: None)
        step(ui, "Gold", "up", 4)
        step(ui, "Wall", "up", 4)
        assert ui.moves == []
    ui.settle()
    assert ui.moves == ["1 set gold 4", "1 set wall 6"]
    assert "6" in ui.message


def test_a_race_under_way_is_picked_up(ui):
    open_match(ui)
    ui.tap("Cy")
    ui.tap("General")
    ui.tap("Engineer")
    ui.tap("General")
    ui.tap("Has the turn")
    step(ui, "Compass", "up", 2)
    cy = ui.state.nation(3)
    assert (cy.agents, cy.compass, ui.live.turn) == ({"engineer"}, 2, 3)


def test_go_bomb_under_way_is_picked_up(ui):
    open_match(ui, "gobomb", 4)
    ui.tap("Dai")
    ui.tap("Holds Boomy")
    step(ui, "Explosions", "up", 2)
    step(ui, "Shrapnel", "up")
    step(ui, "Timer", "down", 2)
    step(ui, "Cards in hand", "down")
    assert ui.moves == ["4 set boomy", "4 set explosions 2", "4 set shrapnel 1", "set timer 3", "set cards 4"]


@pytest.mark.parametrize("target", [("Gold", "down"), "Ana leaves"])
def test_what_is_refused_is_dimmed_and_says_why(ui, target):
    open_match(ui, players=2)
    control = ui.find(target) if isinstance(target, str) else key(ui, *target)
    ui.tap(control)
    assert ui.message == control.why != ""
    assert ui.moves == []


def test_a_player_leaves_and_undo_brings_them_back(ui):
    open_match(ui, moves=["1 funds"])
    ui.tap("Ana leaves")
    assert ui.state.seats == (2, 3)
    assert [line.text for line in ui.game.card.totals] == ["Ana should have no pieces on the table"]
    ui.tap("Ana")
    assert ui.message == "Ana is out of the game."
    ui.tap("Undo")
    ui.tap("Undo")
    assert ui.message == "There is no correction to undo."
    assert ui.moves == ["1 funds"]


def test_a_correction_that_wins_leads_to_the_result(ui):
    open_match(ui, moves=["1 set agents engineer general treasurer"])
    ui.tap("Strategist")
    assert (ui.where, ui.live.winners) == ("result", (1,))
