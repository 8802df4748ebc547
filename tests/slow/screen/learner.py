"""Someone who takes a lesson on the screen, and does as the coach suggests."""

from companion.core.parts.view import final_offers
from companion.engine.commands import StartLesson


def listen(ui):
    """Lets the others play, and gives what the coach then says."""
    for _second in range(60):
        if not ui.screen.coach.watching:
            return ui.screen.coach.lesson
        ui.wait(1)
    raise AssertionError("the lesson is stuck")


def taught(ui, key, act, choice=0):
    """Yields all that the coach says. `act` makes a move, or with None reads on."""
    ui.send(StartLesson(key))
    for _step in range(80):
        said = listen(ui)
        ui.wait(0.4)
        yield said
        if said.over:
            return
        act(ui, None if said.reading else str((said.suggested or _open_moves(ui)[:1])[choice]))
    raise AssertionError("the lesson does not end")


def by_touch(ui, move):
    ui.tap(move.partition(" take ")[0] if move else ui.screen.coach)
    if ui.app.shell.sheet is not None:
        ui.tap(move)


def by_button(ui, move):
    """Touches the screen only for a move that the button cannot make."""
    own = ui.app.view.game.buttons[1]
    if move is None or move == str(own.press_move):
        ui.press(1)
    elif own.aims:
        ui.aim_to(1, move)
        ui.wait(0.1)
        ui.panel.release(1)
        ui.wait(0.1)
        ui.rest()
    elif move == str(own.hold_move):
        ui.press(1, hold=1)
    elif own.press and not own.press_move:
        ui.press(1)
    else:
        by_touch(ui, move)


def _open_moves(ui):
    return [offer.move for offer in final_offers(ui.app.view.game.offers) if not offer.why]
