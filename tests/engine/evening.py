"""An engine without threads or screen, on a clock that is moved by hand."""

from functools import partial
from itertools import pairwise

from companion.clients.buttons.arcade import Arcade
from companion.core.move import Move
from companion.engine.engine import Engine
from companion.engine.view.model import Viewer
from companion.games import GAMES
from companion.storage.store import Store
from hardware.mock import MockPanel
from tests.engine.players import Players
from tests.hardware.support import FakeClock

NAMES = ("Ana", "Bo", "Cy", "Dai", "Eve", "Fox")
STEP = 0.01


class Evening(Players):
    """`box` is what the players touch and see, by default the panel. `seen` samples it as time passes."""

    def __init__(self, folder=None, panel=None, box=None, games=GAMES, clock=None):
        self.clock = clock or FakeClock()
        self.panel = panel or MockPanel(self.clock)
        self.box = box or self.panel
        self.store = Store.open(folder, games) if folder else Store.in_memory(games)
        self.engine = Engine(self.store, games, self.clock)
        self.arcade = Arcade(self.engine, self.panel)
        self.refusals = []
        self.seen = []
        self.engine.on_refusal.append(self.refusals.append)
        self.engine.subscribe(partial(setattr, self, "view"), Viewer())
        self.arcade.open()
        self.settle()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        self.arcade.close()
        self.engine.close()

    def settle(self):
        self.engine.worker.run_due()

    def tick(self):
        self.arcade.fingers.tick()
        self.settle()
        self.arcade.player.tick()

    def watch(self, viewer):
        """Returns the list that this viewer's views go into."""
        views = []
        self.engine.subscribe(views.append, viewer)
        self.settle()
        return views

    @property
    def lit(self):
        return [light for light, level in self.box.lights.items() if level]

    def start(self, game, players, moves=(), **house_rules):
        rules = {name.replace("_", "-"): value for name, value in house_rules.items()}
        self.table.start(
            self.engine.games[game].setup(NAMES[:players], rules), moves=[*map(Move.from_spelling, moves)]
        )
        self.wait(0.1)
        self.seen.clear()

    def wait(self, seconds):
        for _ in range(round(seconds / STEP)):
            self.tick()
            self.seen.append((self.box.tone, dict(self.box.lights)))
            self.clock.now += STEP
        self.tick()

    def press(self, button, seconds=0.06):
        self.box.push(button)
        self.wait(seconds)
        self.box.release(button)
        self.wait(0.06)

    def hold(self, button):
        self.press(button, 0.62)

    def tones(self):
        """Each note heard, once."""
        heard = [0, *(tone for tone, _ in self.seen)]
        return [tone for before, tone in pairwise(heard) if tone and tone != before]

    def levels(self, light):
        return [lights[light] for _, lights in self.seen]
