"""People who play by aiming, with nothing but their buttons."""

from companion.core.move import Move

REACTION = 0.35
"""The seconds from a highlight showing to a person acting on it."""


def aim_at(table, button, move, linger=REACTION):
    """Holds until the highlight is on that move, and lets go `linger` seconds later."""
    table.box.push(button)
    while (aim := table.view.game.aim) is None or aim.move != move:
        assert aim is None or aim.move or aim.seat != move.seat, f"{move} is not a stop"
        assert table.refusals == []
        table.wait(0.01)
    table.wait(linger)
    table.box.release(button)
    table.wait(0.07)


def make(table, move):
    """Makes any move with one press or one hold."""
    move = Move.from_spelling(move) if isinstance(move, str) else move
    button = table.view.game.seats[move.seat - 1].button
    if table.view.game.buttons[move.seat].press_move == move:
        table.press(button)
    else:
        aim_at(table, button, move)
    assert table.table.now.position.move == move


def stops_of(table, button):
    """Holds through every stop to Nothing, lets go, and gives the stops as the view showed them."""
    stops = {}
    table.box.push(button)
    for _ in range(400):
        table.wait(0.1)
        if aim := table.view.game.aim:
            stops[aim.number] = aim
            if aim.move is None:
                break
    table.box.release(button)
    table.wait(0.1)
    return list(stops.values())


def wait_for_beats(table):
    table.wait(max(0.0, table.view.game.ends - table.clock()) + 0.05)
