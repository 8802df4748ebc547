"""The root widget, and what lies round every screen: messages, dimming and the mock buttons."""

import math
import time
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakSet

from kivy.app import App
from kivy.properties import DictProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.floatlayout import FloatLayout

from companion.clients.screen.draw.geometry import Rect, around, units
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, faded, lines_needed
from companion.clients.screen.draw.text import LINE_HEIGHT
from companion.clients.screen.draw.timeline import NO_TASK, Timeline
from companion.system.display import Backlight
from hardware.choose import part_of
from hardware.panel import MockPanel, Panel
from kv import theme

SAME_SPOT = 32
DOUBLE_TAP_SECONDS = 0.3


class DoubleTapGuard:
    """The filter that drops the second half of a double tap.

    Spots are in design units. A `rapid` control, such as a stepper, is meant to be tapped again.
    """

    def __init__(self) -> None:
        self._spot = (0.0, 0.0)
        self._meaning: object = None
        self._moment = -math.inf

    def admits(
        self, spot: tuple[float, float], moment: float, meaning: object, *, rapid: bool = False
    ) -> bool:
        if math.dist(spot, self._spot) > SAME_SPOT or (rapid and meaning == self._meaning):
            return True
        return moment - self._moment >= DOUBLE_TAP_SECONDS

    def tapped(self, spot: tuple[float, float], moment: float, meaning: object) -> None:
        self._spot, self._moment, self._meaning = spot, moment, meaning

    def mirror(self, width: float, height: float) -> None:
        """Keeps the last spot at its place on the glass, when the picture turns upside down."""
        self._spot = width - self._spot[0], height - self._spot[1]


class ScreenLights:
    """The mock buttons and their lights, which each watcher shows as the `level` of its `button`."""

    def __init__(self, panel: Panel) -> None:
        self.still = False
        """Whether a light that beats stays as it is, to spare an idle screen."""
        self._panel = panel
        self._mock = part_of(panel, MockPanel)
        self._levels: dict[int, int] = {}
        self._watchers: WeakSet[Any] = WeakSet()
        self._pushed: dict[Hashable, int] = {}

    @property
    def on_screen(self) -> bool:
        return self._panel.status.kind == "mock"

    def watch(self, watcher: Any) -> None:
        self._watchers.add(watcher)
        watcher.level = self._levels.get(watcher.button, 0)

    def note(self, light: int, level: int) -> bool:
        """Notes a light's level, on any thread, and says whether `refresh` is due."""
        self._levels[light] = level
        return self.on_screen and not self.still

    def refresh(self) -> None:
        for watcher in self._watchers:
            watcher.level = self._levels.get(watcher.button, 0)

    def panel_changed(self) -> None:
        for watcher in self._watchers:
            watcher.repaint()
        self.refresh()

    def push(self, button: int, finger: Hashable) -> None:
        if self._mock is not None and finger not in self._pushed:
            self._pushed[finger] = button
            self._mock.push(button)

    def release(self, finger: Hashable) -> None:
        button = self._pushed.pop(finger, None)
        if self._mock is not None and button is not None:
            self._mock.release(button)


STILL_SECONDS = 9.5
DIM_SECONDS = 300.0
DIMMED = 0.12


class IdleDimmer:
    """What an idle screen does: it stops its lights' beating, and later dims."""

    def __init__(self, timeline: Timeline, darken: Callable[[float], object], lights: ScreenLights) -> None:
        self.backlight = Backlight()
        self.dimmed = False
        self._timeline = timeline
        self._darken = darken
        self._lights = lights
        self._brightness = 1.0
        self._next = NO_TASK
        self._stirred_at = timeline.clock()

    def stir(self) -> bool:
        """Notes that something happened, and says whether that woke a dimmed screen."""
        was_dimmed, self.dimmed = self.dimmed, False
        if was_dimmed:
            self.shine()
        if self._lights.still:
            self._lights.still = False
            self._lights.refresh()
        self._stirred_at = self._timeline.clock()
        self._timeline.hurry()
        self._plan(STILL_SECONDS, self._keep_still)
        return was_dimmed

    def shine(self, brightness: float | None = None) -> None:
        """Sets the brightness that is due. A `brightness`, from 0 to 1, becomes the usual one."""
        self._brightness = brightness or self._brightness
        level = DIMMED if self.dimmed else self._brightness
        if self.backlight.available:
            self.backlight.set(level)
        else:
            self._darken(0.8 * (1 - level))

    def _keep_still(self) -> None:
        self._lights.still = True
        self._plan(DIM_SECONDS, self._dim)

    def _dim(self) -> None:
        self.dimmed = True
        self.shine()

    def _plan(self, seconds: float, step: Callable[[], None]) -> None:
        """Sets the next step for that long after the last stir."""
        self._next.cancel()
        self._next = self._timeline.after(self._stirred_at + seconds - self._timeline.clock(), step)


DROPPED_SECONDS = 0.35
GLANCE_SECONDS = 0.25
"""A finger that lands on something newer than this was on its way to what had been there."""
LONGEST_FRAME = 5.0
"""A touch that seems older than this has met a change of the system's date."""


class Message(NamedTuple):
    """A refusal or a tip. A `remedy` labels a key that does its `action`."""

    text: str = ""
    refusal: bool = False
    remedy: str = ""
    action: Callable[[], object] | None = None


class Toast(Painted):
    """A message on a screen that has no card. It lies over the screen's heading, and so over no key."""

    text = StringProperty()

    _place: Any = None

    def show(self, text: str, place: Any) -> bool:
        """Says whether the text can be read there, and shows it if so."""
        fits = bool(text) and place is not None
        if fits:
            room = self._words(Rect(0, 0, units(place.width), units(place.height)))
            rows = (room.h + 2) // (theme.SMALLEST_TEXT * LINE_HEIGHT)
            fits = room.w > 0 and lines_needed(text, theme.SMALLEST_TEXT, room.w) <= rows
        if self._place is not None:
            self._place.unbind(pos=self._follow, size=self._follow)
        self.text, self._place = (text, place) if fits else ("", None)
        if fits:
            place.bind(pos=self._follow, size=self._follow)
            self._follow()
        return fits

    def _follow(self, *_change: object) -> None:
        self.pos, self.size = self._place.pos, self._place.size

    @staticmethod
    def _words(box: Rect) -> Rect:
        return box.inset(10, 0)

    def paint(self, pen: Pen) -> None:
        if self.text:
            pen.plate(pen.box, theme.PAPER)
            pen.text(self.text, self._words(pen.box), 20, theme.NIGHT, lines=0)


class Overlay(Painted):
    """Dims a screen that has no backlight to turn down, and marks a dropped touch."""

    darkness = NumericProperty(0)
    dropped = NumericProperty(1)
    spot = (0.0, 0.0)

    def paint(self, pen: Pen) -> None:
        if self.dropped < 1:
            box = around((self.spot[0], pen.box.h - self.spot[1]), 56)
            fading = min(1.0, 2 * (1 - self.dropped))
            pen.plate(box, faded(theme.NIGHT, 0.8 * fading), 28)
            pen.art("dropped", box.inset(8), faded(theme.PAPER, fading))
        pen.plate(pen.box, (0, 0, 0, self.darkness), 0)


class Shell(FloatLayout):
    """The root widget: a screen, and the messages and sheets over it.

    `alerts` holds the lasting warnings, by title. `blip` sounds a refusal.
    """

    alerts = DictProperty()
    message = ObjectProperty(Message())
    sheet = ObjectProperty(None, allownone=True)

    def __init__(self, timeline: Timeline, lights: ScreenLights, blip: Callable[[], None]) -> None:
        super().__init__()
        self.timeline = timeline
        self.lights = lights
        self.blip = blip
        self.guard = DoubleTapGuard()
        self.screen: Any = None
        self.toast = Toast(size_hint=(None, None))
        self.overlay = Overlay()
        self.dimmer = IdleDimmer(timeline, partial(setattr, self.overlay, "darkness"), lights)
        self.touch_clock = time.time
        """The clock that Kivy stamps touches by."""
        self.changed_at = float("-inf")
        """When the screen or the sheet was last replaced. A touch from before then was meant for another."""
        self._woken_at = float("-inf")
        self._message_task = NO_TASK
        self.add_widget(self.toast)
        self.add_widget(self.overlay)

    def show(self, screen: Any) -> None:
        if self.sheet is not None and not self.sheet.lasting:
            self.close_sheet()
        if self.screen is not None:
            self.remove_widget(self.screen)
        self.screen, self.changed_at = screen, self.timeline.clock()
        self.add_widget(screen, index=len(self.children))

    def open_sheet(self, sheet: Any) -> None:
        if self.sheet is not None:
            self.remove_widget(self.sheet)
        self.add_widget(sheet, index=len(self.children) - 1)
        self.sheet, self.changed_at = sheet, self.timeline.clock()

    def close_sheet(self) -> None:
        if self.sheet is not None:
            self.remove_widget(self.sheet)
            self.sheet, self.changed_at = None, self.timeline.clock()

    def turned_over(self) -> None:
        """Hears that the picture has turned under whatever finger was on the glass."""
        self.changed_at = self.timeline.clock()
        self.guard.mirror(units(self.width), units(self.height))

    def moment_of(self, stamp: float) -> float:
        """Turns a touch's stamp into the timeline's time. A slow frame may have kept the touch waiting."""
        waited = self.touch_clock() - stamp
        return self.timeline.clock() - (waited if 0 < waited < LONGEST_FRAME else 0.0)

    def touch_beside_sheet(self, touch: Any) -> None:
        """Closes the sheet, unless this is the second half of the double tap that opened it."""
        spot, moment = (units(touch.x), units(touch.y)), self.moment_of(touch.time_start)
        if moment >= self.changed_at + GLANCE_SECONDS and self.guard.admits(spot, moment, None):
            self.guard.tapped(spot, moment, None)
            self.close_sheet()
        else:
            self.show_dropped(spot)

    def say(self, message: str | Message) -> None:
        """Shows a message for as long as it takes to read, or with a remedy until the next touch or move."""
        self._message_task.cancel()
        said = Message(message) if isinstance(message, str) else message
        if said.text and not said.remedy:
            self._message_task = self.timeline.after(min(9, 2.5 + len(said.text) / 22), lambda: self.say(""))
        self.message = said

    def show_dropped(self, spot: tuple[float, float]) -> None:
        self.overlay.spot = spot
        self.timeline.tween(DROPPED_SECONDS, partial(setattr, self.overlay, "dropped"))

    def on_touch_down(self, touch: Any) -> bool:
        moment = self.moment_of(touch.time_start)
        if self.dimmer.stir():
            self._woken_at = self.timeline.clock()
        # A hand that wakes the screen may land with several fingers.
        if moment < self._woken_at + DOUBLE_TAP_SECONDS:
            return True
        if not self.screen.keeps_message(touch):
            self.say("")
        if self.sheet is None and self.screen.takes_touch(touch):
            self.guard.tapped((units(touch.x), units(touch.y)), moment, None)
            return True
        return bool(super().on_touch_down(touch))

    def on_touch_up(self, touch: Any) -> bool:
        self.lights.release(touch.uid)
        return False

    def on_touch_move(self, touch: Any) -> bool:
        """Swallows the event, since nothing is dragged."""
        return False


def the_shell() -> Shell:
    """Finds the shell for a widget, which a layout builds with no arguments."""
    shell: Shell = App.get_running_app().shell
    return shell
