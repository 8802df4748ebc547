"""The root widget: a screen, and over it a sheet, a message and the dimming."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.app import App
from kivy.properties import DictProperty, NumericProperty, StringProperty
from kivy.uix.floatlayout import FloatLayout

from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, faded, text_width
from companion.clients.screen.draw.rect import around
from companion.clients.screen.draw.scale import units
from companion.clients.screen.draw.timeline import Task, Timeline
from companion.clients.screen.shell.double_tap import DOUBLE_TAP_SECONDS, DoubleTapGuard
from companion.clients.screen.shell.idle_dimmer import IdleDimmer
from companion.clients.screen.shell.lights import ScreenLights
from kv import theme

DROPPED_SECONDS = 0.35
MESSAGE_SIZE = 18
LONGEST_FRAME = 5.0
"""A touch that seems older than this has met a change of the system's date."""


class Toast(Painted):
    """A message along the bottom, which touches go through."""

    text = StringProperty()

    def paint(self, pen: Pen) -> None:
        if not self.text:
            return
        room = pen.box.w - 90
        lines = sum(1 + int(text_width(line, MESSAGE_SIZE) / (room * 0.92)) for line in self.text.split("\n"))
        box = pen.box.inset(4).cut_bottom(min(pen.box.h - 8, max(48, 22 * lines + 16)))[0]
        pen.plate(box, theme.PAPER, theme.RADIUS + 2)
        mark, words = box.inset(14, 4).cut_left(26, 12)
        pen.art("info", mark, theme.NIGHT)
        pen.text(self.text, words, MESSAGE_SIZE, theme.NIGHT, lines=0)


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

    def __init__(self, timeline: Timeline, lights: ScreenLights, blip: Callable[[], None]) -> None:
        super().__init__()
        self.timeline = timeline
        self.lights = lights
        self.blip = blip
        self.guard = DoubleTapGuard()
        self.screen: Any = None
        self.sheet: Any = None
        self.message = Toast()
        self.overlay = Overlay()
        self.dimmer = IdleDimmer(timeline, partial(setattr, self.overlay, "darkness"), lights)
        self.touch_clock = time.time
        """The clock that Kivy stamps touches by."""
        self.changed_at = float("-inf")
        """When the screen or the sheet was last replaced. A touch from before then was aimed at another."""
        self._woken_at = float("-inf")
        self._message_task: Task | None = None
        self.add_widget(self.message)
        self.add_widget(self.overlay)

    def show(self, screen: Any) -> None:
        self.drop_stale_sheet()
        if self.screen is not None:
            self.remove_widget(self.screen)
        self.screen, self.changed_at = screen, self.timeline.clock()
        self.add_widget(screen, index=len(self.children))

    def open_sheet(self, sheet: Any) -> None:
        self.close_sheet()
        self.sheet, self.changed_at = sheet, self.timeline.clock()
        self.add_widget(sheet, index=len(self.children) - 1)

    def close_sheet(self) -> None:
        if self.sheet is not None:
            self.remove_widget(self.sheet)
            self.sheet, self.changed_at = None, self.timeline.clock()

    def drop_stale_sheet(self) -> None:
        """Closes a sheet, since what it asked about has changed."""
        if self.sheet is not None and not self.sheet.lasting:
            self.close_sheet()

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
        if self.guard.admits(spot, moment, None):
            self.guard.tapped(spot, moment, None)
            self.close_sheet()
        else:
            self.show_dropped(spot)

    def say(self, text: str) -> None:
        """Shows a message for as long as it takes to read, or until the next touch."""
        if self._message_task is not None:
            self._message_task.cancel()
        self.message.text = text
        if text:
            self._message_task = self.timeline.after(min(9, 2.5 + len(text) / 22), lambda: self.say(""))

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
