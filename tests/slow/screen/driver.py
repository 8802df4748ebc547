"""Drives the real app with touches, buttons and a clock that is moved by hand."""

from itertools import count
from threading import Thread

from tests.slow.screen.window import Window  # isort: skip

from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels
from kivy.input.motionevent import MotionEvent
from kivy.lang import Builder

from companion.clients.buttons.arcade import Arcade
from companion.clients.phones.phones import Address, Phones
from companion.clients.screen.app import BoomtableApp
from companion.clients.screen.draw.painted import Painted, paint_stale
from companion.clients.screen.widgets.key import Tappable
from companion.core.language import speak
from companion.core.move import Move
from companion.engine.commands import ChangeHouseRules, OpenLobby
from companion.engine.engine import Engine
from companion.games import GAMES
from companion.storage.store import Store
from hardware.mock import MockPanel
from tests.bots.inline_thinker import InlineThinker
from tests.engine.players import Players

NAMES = ("Ana", "Bo", "Cy", "Dai", "Eve", "Fox")


class Finger(MotionEvent):
    """A touch at a point of the glass, which the window then turns by its rotation."""

    _ids = count()

    def __init__(self, x, y):
        width, height = Window.size
        across, up = x / (width - 1), y / (height - 1)
        on_glass = {0: (across, up), 90: (1 - up, across), 180: (1 - across, 1 - up), 270: (up, 1 - across)}
        super().__init__("test", next(self._ids), on_glass[Window.rotation], is_touch=True, type_id="touch")
        self.time_start = self.clock()

    def land(self):
        EventLoop.post_dispatch_input("begin", self)
        return self

    def lift(self, moment=None):
        self.time_end = moment or self.clock()
        EventLoop.post_dispatch_input("end", self)

    def depack(self, args):
        self.sx, self.sy = args
        self.profile = ["pos"]
        super().depack(args)


class Driver(Players):
    """Use it in a `with`. Without a folder nothing is kept. An error in the app fails the test."""

    def __init__(self, folder=None, *, language="en", names=NAMES, panel=MockPanel, notices=(), games=GAMES):
        self.time = 1000.0
        self.names = names
        store = Store.open(folder, games) if folder else Store.in_memory(games)
        if language != "en":
            store.set_setting("language", language)
        self.panel = panel(self.clock)
        self.engine = Engine(store, games, self.clock)
        self.arcade = Arcade(self.engine, self.panel)
        self.engine.stand_ins.thinker = InlineThinker()
        self.engine.stand_ins.seconds = 0
        self.arcade.open()
        self.table.resume()
        phones = Phones(self.engine, Address("127.0.0.1", 0))
        self.app = BoomtableApp(self.engine, self.arcade, folder, notices, phones=phones)
        Finger.clock = self.app.shell.touch_clock = self.clock
        Window.add_widget(self.app.build())
        self.engine.worker.on_error = None
        EventLoop.set_window(Window)
        EventLoop.add_event_listener(Window)
        self.settle()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.app.dispatch("on_stop")  # only the event makes the layouts forget this app
        Window.remove_widget(self.app.shell)
        (stopping := Thread(target=self.app.phones.__exit__)).start()
        while stopping.is_alive():  # The server needs the table's answers, and the table has no thread here.
            self.engine.worker.run_due()
            stopping.join(0.005)
        self.arcade.close()
        self.engine.close()
        speak("en")

    def clock(self):
        return self.time

    @property
    def screen(self):
        return self.app.screen

    @property
    def where(self):
        """The name of the screen in view."""
        return type(self.screen).__module__.rpartition(".")[2]

    @property
    def message(self):
        return self.app.shell.message.text

    def _tick(self):
        self.arcade.fingers.tick()
        self.engine.worker.run_due()
        self.arcade.player.tick()
        self.app.read_inbox()
        self.app.timeline.tick()
        self.app.frame_drawn()

    def settle(self):
        """Run all that is due, without drawing."""
        for _ in range(3):
            self._tick()
        Clock._max_fps = 0
        Clock.tick()
        Builder.sync()
        Clock.tick_draw()
        paint_stale()

    def wait(self, seconds, step=0.25):
        end = self.time + seconds
        while self.time < end:
            self.time = min(end, self.time + step)
            self._tick()
        self.settle()

    def start(self, game, players, moves=(), seats=None, **house_rules):
        """Lay a game without the screens. House rules are spelled with `_` for `-`."""
        rules = {name.replace("_", "-"): value for name, value in house_rules.items()}
        setup = self.engine.games[game].setup(tuple(self.names[:players]), rules)
        self.table.start(setup, seats, [Move.from_spelling(move) for move in moves])
        self.settle()

    def play(self, *moves):
        """Make moves without the screens, and let the last one's beats run."""
        super().play(*moves)
        self.rest()

    def rest(self):
        """Wait until the beats are over and a second tap would be taken."""
        now = self.table.now
        self.wait(max(0.35, now.ends - self.time + 0.01 if now else 0))

    def go(self, name, **arguments):
        self.app.go(name, **arguments)
        self.settle()

    def join(self, game, **house_rules):
        """Opens joining without the home screen."""
        self.send(OpenLobby(game))
        if house_rules:
            self.send(ChangeHouseRules(house_rules))

    @property
    def lobby(self):
        return self.app.view.lobby

    def widgets(self, kind=Painted, within=None):
        """Those that can be seen, on the sheet if one is open."""
        waiting = [within or self.app.shell.sheet or self.screen]
        while waiting:
            widget = waiting.pop()
            if widget.opacity and widget.width >= 1 and widget.height >= 1:
                waiting += widget.children
                if isinstance(widget, kind):
                    yield widget

    def texts(self, within=None):
        return [writing.text for widget in self.widgets(within=within) for writing in widget.writings]

    def find(self, target, within=None):
        """The one thing to tap that has this text, art or move on it."""
        found = [
            widget
            for widget in self.widgets(Tappable, within)
            if target
            in (getattr(widget, "art", None), str(widget.meaning), *(w.text for w in widget.writings))
        ]
        assert len(found) == 1, f"{len(found)} of {target!r} on {self.where}, among {self.texts(within)}"
        return found[0]

    def tap(self, target, *, hold=0.0, rest=True):
        """Touch a widget, a point, or what `find` finds."""
        if isinstance(target, str):
            target = self.find(target)
        finger = Finger(*(target if isinstance(target, tuple) else target.to_window(*target.center)))
        finger.land()
        if hold:
            self.wait(hold, step=0.025)
        finger.lift()
        self.settle()
        if rest:
            self.rest()

    def press(self, button, *, hold=0.06, rest=True):
        self.panel.push(button)
        self.wait(hold)
        self.panel.release(button)
        self.wait(0.06)
        if rest:
            self.rest()

    def aim_to(self, button, move):
        """Keeps a button down until its highlight is on that move, or with None on Nothing."""
        self.panel.push(button)
        for _ in range(200):
            self.wait(0.1)
            aim = self.app.view.game.aim
            if aim and (aim.move and str(aim.move)) == move:
                return
        raise AssertionError(f"{move} is not a stop")

    def pixels(self):
        """Draw a frame, and return its RGBA bytes from the bottom row up."""
        Window.dispatch("on_draw")
        return glReadPixels(0, 0, *Window.system_size, GL_RGBA, GL_UNSIGNED_BYTE)

    def screenshot(self, path):
        from kivy.core.image import _img_sdl2

        data = bytearray(self.pixels())
        data[3::4] = b"\xff" * (len(data) // 4)
        _img_sdl2.save(str(path), *Window.system_size, "rgba", bytes(data), True, "png", 90)
