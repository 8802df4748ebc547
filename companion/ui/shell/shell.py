"""The root widget: a screen, and over it a sheet, a message and the dimming."""

from typing import Any

from kivy.properties import NumericProperty, StringProperty
from kivy.uix.floatlayout import FloatLayout

from companion.ui.draw.painted import Painted
from companion.ui.draw.pen import Pen, faded, text_width
from companion.ui.draw.rect import around
from companion.ui.draw.scale import units
from companion.ui.draw.timeline import Task
from companion.ui.running import running
from kv import theme

DROPPED_SECONDS = 0.35
MESSAGE_SIZE = 18


class Message(Painted):
    """Lies along the bottom. Touches go through it."""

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


class Veil(Painted):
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
    def __init__(self) -> None:
        super().__init__()
        self.sheet: Any = None
        self.message = Message()
        self.veil = Veil()
        self._screen: Any = None
        self._message_task: Task | None = None
        self.add_widget(self.message)
        self.add_widget(self.veil)

    def show(self, screen: Any) -> None:
        self.drop_stale_sheet()
        if self._screen is not None:
            self.remove_widget(self._screen)
        self._screen = screen
        self.add_widget(screen, index=len(self.children))

    def open_sheet(self, sheet: Any) -> None:
        self.close_sheet()
        self.sheet = sheet
        self.add_widget(sheet, index=len(self.children) - 1)

    def close_sheet(self) -> None:
        if self.sheet is not None:
            self.remove_widget(self.sheet)
            self.sheet = None

    def drop_stale_sheet(self) -> None:
        """What it asked about has changed."""
        if self.sheet is not None and not self.sheet.lasting:
            self.close_sheet()

    def touch_beside_sheet(self, touch: Any) -> None:
        """Closes it, unless this is the second half of the double tap that opened it."""
        guard, spot = running().guard, (units(touch.x), units(touch.y))
        if guard.admits(spot, "beside a sheet"):
            guard.tapped(spot, "beside a sheet")
            self.close_sheet()
        else:
            self.show_dropped(spot)

    def say(self, text: str) -> None:
        """For as long as it takes to read, or until the next touch."""
        if self._message_task is not None:
            self._message_task.cancel()
        self.message.text = text
        if text:
            self._message_task = running().timeline.after(min(9, 2.5 + len(text) / 22), lambda: self.say(""))

    def show_dropped(self, spot: tuple[float, float]) -> None:
        self.veil.spot = spot
        running().timeline.tween(DROPPED_SECONDS, lambda share: setattr(self.veil, "dropped", share))

    def on_touch_down(self, touch: Any) -> bool:
        app = running()
        if app.rest.stir():
            app.guard.tapped((units(touch.x), units(touch.y)), "waking")
            return True
        self.say("")
        app.screen.touched()
        return bool(super().on_touch_down(touch))

    def on_touch_up(self, touch: Any) -> bool:
        running().lights.release(touch.uid)
        return False

    def on_touch_move(self, touch: Any) -> bool:
        """Nothing is dragged, so no widget needs to hear of it."""
        return False
