"""One random tap or press."""

from tests.slow.screen.window import Window  # isort: skip

from companion.clients.screen.widgets.key import Tappable

WAYS_OUT = ("home", "back", "close", "exit", "menu")


def poke(ui, dice, tried):
    roll, targets = dice.random(), list(ui.widgets(Tappable))
    if roll < 0.12:
        ui.press(dice.randint(1, 6), seconds=dice.choice([0.01, 0.06, 0.7]))
    elif roll < 0.2 or not targets:
        ui.tap((dice.randrange(Window.width), dice.randrange(Window.height)), rest=False)
    else:
        # Mostly what can be done, and seldom the way out, so that games get somewhere.
        weights = [0.1 if key.why else 0.15 if getattr(key, "art", "") in WAYS_OUT else 1 for key in targets]
        key = dice.choices(targets, weights)[0]
        ui.tap(tuple(key.to_window(*key.center)), hold=0.6 * (roll > 0.97), rest=False)
    tried[ui.where] += 1
    ui.wait(dice.choice([0.05, 0.35, 0.75, 0.75, 3]), step=1)
