"""An engine without threads or screen, on a clock that is moved by hand."""

from itertools import pairwise

from companion.core.move import Move
from companion.engine.engine import Engine
from companion.games import GAMES
from companion.store.store import Store
from hardware.mock import MockPanel
from tests.hardware.support import FakeClock

NAMES = ("Ana", "Bo", "Cy", "Dai", "Eve", "Fox")
STEP = 0.01


class Evening:
    """`box` is what the players touch and see, by default the panel. `seen` samples it as time passes."""

    def __init__(self, folder=None, panel=None, box=None):
        self.clock = FakeClock()
        self.panel = panel or MockPanel(self.clock)
        self.box = box or self.panel
        self.store = Store.open(folder, GAMES) if folder else Store.in_memory(GAMES)
        self.engine = Engine(self.store, GAMES, self.panel, self.clock)
        self.table = self.engine.table
        self.rebuffs = []
        self.seen = []
        self.table.on_rebuff.append(self.rebuffs.append)
        self.engine.open()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.engine.close()

    @property
    def moves(self):
        return [str(move) for move in self.table.now.position.moves()]

    @property
    def lit(self):
        return [light for light, level in self.box.lights.items() if level]

    def start(self, game, players, moves=(), **house_rules):
        rules = {name.replace("_", "-"): value for name, value in house_rules.items()}
        self.table.start(GAMES[game].setup(NAMES[:players], rules), moves=[*map(Move.from_spelling, moves)])
        self.wait(0.1)
        self.seen.clear()

    def play(self, *moves):
        for move in moves:
            assert self.table.play(Move.from_spelling(move)), move

    def wait(self, seconds):
        for _ in range(round(seconds / STEP)):
            self.engine.tick()
            self.seen.append((self.box.tone, dict(self.box.lights)))
            self.clock.now += STEP
        self.engine.tick()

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
