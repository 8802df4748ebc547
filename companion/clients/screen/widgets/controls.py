"""The tiles, toggles and segments of the menus."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from companion.clients.screen.draw.geometry import Rect
from companion.clients.screen.draw.painted import Painted, Row
from companion.clients.screen.draw.pen import Pen, faded, lines_needed
from companion.clients.screen.widgets.key import Key
from kv import theme


def paint_label(pen: Pen, box: Rect, art: str, tint: theme.Colour, text: str, detail: str = "") -> None:
    """Paints art at the left, then a title over a line or two that explain it."""
    mark, words = box.cut_left(30, 12)
    pen.art(art, mark, tint)
    if not detail:
        pen.text(text, words, 19, bold=True, lines=2)
        return
    lines = min(3, lines_needed(detail, 15, words.w))
    title, below = words.middle(words.w, 28 + 18 * lines).cut_top(26, 2)
    pen.text(text, title, 20, bold=True)
    pen.text(detail, below, 15, theme.MUTED, lines=0, top=True)


class MenuTile(Key):
    """A large way to another screen: art on a disc, a title, and a `detail` of a few lines."""

    def paint(self, pen: Pen) -> None:
        ink = self.paint_ground(pen)
        tint = theme.MUTED if self.why else self.tint or ink
        above, below = pen.box.inset(14, 0).middle(pen.box.w - 28, 106).cut_top(52, 10)
        disc, title = above.cut_left(52, 12)
        pen.plate(disc, faded(tint, 0.16), 26)
        pen.art(self.art, disc.middle(28), tint)
        pen.text(self.text, title, 22, ink, bold=True, lines=2)
        pen.text(self.detail, below, 16, theme.MUTED, lines=0, top=True)


class LinkKey(Key):
    """A row that leads to a page of its own."""

    def paint(self, pen: Pen) -> None:
        ink = self.paint_ground(pen)
        side, label = pen.box.inset(14, 2).cut_right(64, 8)
        paint_label(pen, label, self.art, self.tint or ink, self.text, self.detail)
        pen.art("next", side.middle(28), ink)


class ToggleKey(Key):
    """Something that is `on` or off. The knob says which by its side and its mark, as well as its colour."""

    on = BooleanProperty(False)

    def paint(self, pen: Pen) -> None:
        ink = self.paint_ground(pen)
        side, label = pen.box.inset(14, 2).cut_right(64, 8)
        paint_label(pen, label, self.art, ink if self.why else self.tint or ink, self.text, self.detail)
        track = side.middle(64, 36)
        knob = (track.cut_right(36) if self.on else track.cut_left(36))[0].inset(4)
        pen.plate(track, theme.GOLD if self.on else theme.NIGHT, 18)
        pen.plate(knob, theme.NIGHT if self.on else theme.LINE, 14)
        if self.on:
            pen.art("check", knob.inset(6), theme.GOLD)


class Segment(NamedTuple):
    value: Any
    text: str
    art: str = ""


class Segments(Row):
    """A row of keys, of which one is chosen."""

    def offer(self, segments: Iterable[Segment], pick: Callable[[Any], object]) -> None:
        self.clear_widgets()
        for value, text, art in segments:
            key = Key(text=text, art=art, art_size=22, font_size=17, meaning=(self.uid, value))
            key.bind(on_tap=lambda tapped: pick(tapped.meaning[1]))
            self.add_widget(key)

    def show(self, chosen: object, why_not: Callable[[Any], str] = lambda _value: "") -> None:
        for key in self.children:
            value = key.meaning[1]
            key.fill = theme.GOLD if value == chosen else theme.KEY
            key.why = "" if value == chosen else why_not(value)


class SettingRow(Painted, Segments):
    """A setting's art, title and detail, with `room` at the right for a key for each value."""

    art = StringProperty()
    tint = ObjectProperty(theme.ICE)
    title = StringProperty()
    detail = StringProperty()
    room = NumericProperty(336)

    def paint(self, pen: Pen) -> None:
        pen.plate(pen.box, theme.PANEL, theme.RADIUS + 2)
        label = pen.box.inset(14, 2).cut_right(self.room + 4)[1]
        paint_label(pen, label, self.art, self.tint, self.title, self.detail)
