"""The real app on the test harness: an `Evening` with a window, and fingers to touch it."""

from itertools import count

from tests.slow.screen.window import Window  # isort: skip

from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.core.image import _img_sdl2
from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels
from kivy.input.motionevent import MotionEvent
from kivy.lang import Builder

from companion.clients.phones.phones import Address, Phones
from companion.clients.screen.app import BoomtableApp
from companion.clients.screen.draw.painted import Painted, paint_stale
from companion.clients.screen.screens.table import LAST_CARD_SECONDS
from companion.clients.screen.shell import GLANCE_SECONDS
from companion.clients.screen.widgets.key import Tappable
from companion.core.language import speak
from companion.engine.commands import OpenLobby, Plan, Resume
from tests.hardware.recording import RecordingPanel
from tests.hardware.support import FakeClock
from tests.harness import NAMES, Evening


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


class Driver(Evening):
    """Use it in a `with`. Without a folder nothing is kept. An error in the app fails the test.

    `panel` makes the panel from the clock. Other options are those of `Evening`.
    """

    app = None

    def __init__(
        self, folder=None, *, language="en", names=NAMES, panel=RecordingPanel, notices=(), **options
    ):
        self.names, self._language, self._notices = names, language, notices
        clock = options.pop("clock", None) or FakeClock()
        super().__init__(folder, panel(clock), clock=clock, **options)

    def _open(self):
        super()._open()
        if self._language != "en":
            self.change(language=self._language)
        self.send(Resume())
        phones = Phones(self.engine, Address("127.0.0.1", 0))
        app = BoomtableApp(self.engine, self.buttons, self._folder, self._notices, phones=phones)
        Finger.clock = app.shell.touch_clock = self.clock
        Window.add_widget(app.build())
        self.app, self.engine.worker.on_error = app, None
        EventLoop.set_window(Window)
        EventLoop.add_event_listener(Window)
        self.settle()

    def close(self):
        app, self.app = self.app, None
        app.dispatch("on_stop")  # Only the event makes the layouts forget this app.
        Window.remove_widget(app.shell)
        app.phones.__exit__()
        super().close()
        speak("en")

    @property
    def screen(self):
        return self.app.screen

    @property
    def where(self):
        """The name of the screen in view."""
        return self.app.visit.name

    @property
    def message(self):
        return self.app.shell.message.text

    @property
    def lobby(self):
        return self.app.view.lobby

    def tick(self):
        self.buttons.gestures.tick()
        self.engine.worker.run_due()
        self.buttons.player.tick()
        if self.app:
            self.app.read_inbox()
            self.app.timeline.tick()

    def settle(self):
        """Runs all that is due, and lays the screen out without drawing it."""
        for _ in range(3):
            self.tick()
        if self.app:
            Clock._max_fps = 0
            Clock.tick()
            Builder.sync()
            Clock.tick_draw()
            paint_stale()

    def wait(self, seconds, step=0.25):
        end = self.clock.now + seconds
        self.tick()
        while self.clock.now < end:
            self.clock.now = min(end, self.clock.now + step)
            self.tick()
        self.settle()

    def rest(self):
        """Waits until the beats are over, a won game has given way to its result, and a tap would count."""
        self.wait(max(0.35, self.live.ends - self.clock.now + 0.01 if self.live else 0))
        if self.where == "table" and self.live and self.live.winners:
            self.wait(LAST_CARD_SECONDS)

    def play(self, *moves):
        """Makes moves without the screens, and lets the last one's beats run."""
        super().play(*moves)
        self.rest()

    def go(self, name, /, **arguments):
        self.app.go(name, **arguments)
        self.settle()

    def join(self, game, **house_rules):
        """Opens joining without the home screen."""
        self.send(OpenLobby(game))
        if house_rules:
            self.send(Plan(rules=house_rules))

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

    @property
    def card(self):
        """All the words on the instruction card."""
        return " ".join(self.texts(self.screen.card.words))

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

    def glance(self, *widgets):
        """Waits until the screen, and those widgets, have been there long enough to be seen."""
        changed = max(getattr(each, "changed_at", 0) for each in (self.app.shell, *widgets))
        if (left := changed + GLANCE_SECONDS - self.clock.now) >= 0:
            self.wait(left + 0.001)

    def tap(self, target, *, hold=0.0, rest=True):
        """Touches a point at once, or after a glance a widget or what `find` finds."""
        if isinstance(target, str):
            target = self.find(target)
        if not isinstance(target, tuple):
            self.glance(target)
            target = target.to_window(*target.center)
        finger = Finger(*target).land()
        if hold:
            self.wait(hold, step=0.025)
        finger.lift()
        self.settle()
        if rest:
            self.rest()

    def by_button(self, seat, wanted):
        super().by_button(seat, wanted)
        self.rest()

    def pixels(self):
        """Draws a frame, and returns its RGBA bytes from the bottom row up."""
        Window.dispatch("on_draw")
        return glReadPixels(0, 0, *Window.system_size, GL_RGBA, GL_UNSIGNED_BYTE)

    def screenshot(self, path):
        data = bytearray(self.pixels())
        data[3::4] = b"\xff" * (len(data) // 4)
        _img_sdl2.save(str(path), *Window.system_size, "rgba", bytes(data), True, "png", 90)
