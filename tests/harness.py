"""The one test harness: a whole table with no threads, on a clock that is moved by hand.

evening = Evening()
evening.start("race", 2)
evening.press(1)
evening.hold(1)
assert evening.moves == ["1 fire 2"]
"""

from itertools import pairwise
from random import Random

from companion.bots import answer
from companion.clients.buttons import Buttons
from companion.core.rules import Move
from companion.engine import commands
from companion.engine.engine import Engine, Options
from companion.engine.view.model import Viewer
from companion.engine.view.projection import view
from companion.games import GAMES
from companion.storage.folder import FolderStore
from companion.storage.model import seats_with
from companion.storage.store import Store
from tests.hardware.recording import RecordingPanel
from tests.hardware.support import FakeClock

NAMES = ("Ana", "Bo", "Cy", "Dai", "Eve", "Fox")
STEP = 0.01


class InlineThinker:
    """Thinks there and then, on the caller's thread."""

    def ask(self, errand):
        errand.then(answer(errand.question))

    def close(self):
        """It holds nothing."""


class Sender:
    """What the table's screen and a phone both do. Each method returns the refusal, or None."""

    key = None

    @property
    def view(self):
        return view(self.engine.state, Viewer(self.key))

    @property
    def game(self):
        return self.view.game

    @property
    def revision(self):
        return self.engine.state.revision

    def do(self, kind, *arguments, **named):
        """Sends a command as this sender."""
        return self.send(kind(*arguments, phone=self.key, **named))

    def attempt(self, move, **named):
        return self.do(commands.Play, Move.from_spelling(move), self.revision, **named)

    def play(self, *moves):
        """Makes moves, none of which may be refused."""
        for move in moves:
            refusal = self.attempt(move)
            assert refusal is None, (move, refusal)

    def choose(self, offer, number=None, **named):
        return self.do(commands.Choose, offer, self.revision, number, **named)

    def undo(self):
        return self.choose(commands.UNDO)


class Phone(Sender):
    """A phone as the engine knows it, with no server between them."""

    def __init__(self, evening, key):
        self.evening, self.key, self.send = evening, key, evening.send
        self.do(commands.Connect, True)

    @property
    def engine(self):
        return self.evening.engine

    @property
    def own(self):
        return self.view.own

    def sit(self, seat, **named):
        return self.do(commands.Claim, seat, **named)

    def seal(self, move):
        return self.attempt(move, sealed=True)


class Evening(Sender):
    """An engine and its buttons. `box` is what the players touch and see, by default the panel.

    `seen` samples the box as time passes, and `refusals` has those of buttons.
    """

    names = NAMES

    def __init__(self, folder=None, panel=None, box=None, games=GAMES, clock=None, seed=0, **options):
        self.clock = clock or FakeClock()
        self.panel = panel or RecordingPanel(self.clock)
        self.box = box or self.panel
        self.refusals, self.seen = [], []
        self._folder, self._games, self._chance = folder, games, Random(seed)
        self._options = Options(**{"thinking_seconds": 0.0, **options})
        self._open()

    def _open(self):
        games = self._games
        self.store = FolderStore(self._folder, games) if self._folder else Store(games)
        self.engine = Engine(self.store, self.clock, self._options, chance=self._chance)
        self.engine.thinker = InlineThinker()
        self.engine.on_refusal.append(lambda refusal, _command: self.refusals.append(refusal))
        self.buttons = Buttons(self.engine, self.panel)
        self.buttons.open()
        self.settle()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        self.buttons.close()
        self.engine.close()

    def restart(self):
        """Switches the table off and on again. It needs a folder, and gets a new mock panel."""
        self.close()
        self.box = self.panel = RecordingPanel(self.clock)
        self._open()
        self.send(commands.Resume())

    def settle(self):
        """Runs whatever is due."""
        self.engine.worker.run_due()

    def tick(self):
        self.buttons.gestures.tick()
        self.settle()
        self.buttons.player.tick()

    def wait(self, seconds, step=STEP):
        for _ in range(round(seconds / step)):
            self.tick()
            self.seen.append((self.box.tone, dict(self.box.lights)))
            self.clock.now += step
        self.tick()

    def send(self, command):
        answers = []
        self.engine.submit(command, answers.append)
        self.settle()
        (refusal,) = answers
        return refusal

    @property
    def live(self):
        return self.engine.state.live

    @property
    def state(self):
        """The game's own state, secrets included."""
        return self.live.state

    @property
    def moves(self):
        return [str(move) for move in self.live.position.moves()]

    def start(self, game, players, moves=(), stand_ins=None, **house_rules):
        """`stand_ins` has their levels by seat."""
        rules = {name.replace("_", "-"): value for name, value in house_rules.items()}
        setup = self.engine.games[game].setup(self.names[:players], rules)
        made = tuple(map(Move.from_spelling, moves))
        refusal = self.send(commands.NewGame(setup, seats_with(players, stand_ins or {}), made))
        assert refusal is None, refusal
        self.wait(0.1)
        self.seen.clear()

    def change(self, **settings):
        return self.send(commands.ChangeSettings(settings))

    def phone(self, seat=None, key=None):
        """Connects a phone, and seats it."""
        phone = Phone(self, key or f"{self._chance.getrandbits(128):032x}")
        if seat is not None:
            assert phone.sit(seat) is None
        return phone

    def watch(self, viewer):
        """Returns the list that this viewer's views go into."""
        views = []
        self.engine.subscribe(lambda state: views.append(view(state, viewer)))
        self.settle()
        return views

    def press(self, *buttons, seconds=0.06):
        for button in buttons:
            self.box.push(button)
            self.wait(seconds)
            self.box.release(button)
            self.wait(0.06)

    def hold(self, button):
        self.press(button, seconds=0.62)

    def key_press(self, button, key):
        self.box.press_key(button, key)
        self.wait(0.3)

    def highlight(self, seat):
        """The offer that this seat's hold would play, or None."""
        return next((each.offer for each in self.game.highlights if each.seat == seat), None)

    def by_button(self, seat, wanted):
        """Steps a seat's button to a move, or to an offer's id, and holds it."""
        button = self.live.seats[seat - 1].button
        for _ in range(40):
            offer = self.highlight(seat)
            if offer is not None and wanted in (offer.id, str(offer.move)):
                self.hold(button)
                return
            self.press(button)
        raise AssertionError(f"{wanted} is no stop of seat {seat}")

    @property
    def lit(self):
        return [light for light, level in self.box.lights.items() if level]

    def tones(self):
        """Each note heard, once."""
        heard = [0, *(tone for tone, _ in self.seen)]
        return [tone for before, tone in pairwise(heard) if tone and tone != before]

    def levels(self, light):
        return [lights[light] for _, lights in self.seen]
