"""A lesson's coach, who speaks from the instruction card's place, and the spotlight on what is meant."""

from collections.abc import Callable, Sequence
from typing import Any

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from companion.clients.screen.draw.geometry import Rect, around, px, units
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, blend, faded, lines_needed, text_width
from companion.clients.screen.widgets.key import Tappable
from companion.core.language import _
from companion.engine.view.model import LessonView
from kv import theme

PICTURE = 44
SIZES = ((28, 1), (24, 1), (22, 2), (20, 2), (theme.BOARD_TEXT, 2))
"""Each with the lines that the card holds at that size."""

Part = tuple[Any, Rect]
"""A widget, and a place on it."""


class Coach(Tappable):
    """A remark is read with a tap anywhere on it. Under a task, `tip` says how a button would do it.

    While the others play, it is dark and tells their moves. The line along its foot is the progress.
    """

    lesson = ObjectProperty(LessonView(0))
    watching = BooleanProperty(False)
    tip = StringProperty()
    by_button = BooleanProperty(False)

    def paint(self, pen: Pen) -> None:
        lesson: LessonView = self.lesson
        fill = theme.PANEL if self.watching else theme.PAPER if lesson.reading else theme.MINT
        ink = theme.PAPER if self.watching else theme.NIGHT
        pen.plate(pen.box, blend(fill, ink, 0.12) if self.down and lesson.reading else fill)
        track, box = pen.box.inset(8, 0).cut_bottom(6)
        track = track._replace(h=4)
        pen.plate(track, faded(ink, 0.15), 2)
        pen.plate(track._replace(w=track.w * lesson.progress), faded(ink, 0.7), 2)
        for art in lesson.art:
            picture, box = box.cut_left(PICTURE, 3)
            pen.plate(picture.middle(PICTURE), theme.NIGHT, 8)
            pen.art(art, picture.middle(PICTURE - 10), theme.PAPER)
        box = box.cut_left(7)[1]
        if lesson.reading:
            box = self._paint_next(pen, box)
        if self.tip:
            tip, box = box.cut_bottom(26)
            mark, tip = tip.cut_left(20, 6)
            pen.art("arcade", mark.middle(20), ink)
            pen.text(self.tip, tip, theme.BOARD_TEXT, ink)
        sizes = [(size, 1) for size, _lines in SIZES[1:]] if self.tip else SIZES
        fitting = (each for each in sizes if lines_needed(lesson.text, each[0], box.w, bold=True) <= each[1])
        size, lines = next(fitting, sizes[-1])
        pen.text(lesson.text, box, size, ink, bold=True, lines=lines)

    def _paint_next(self, pen: Pen, box: Rect) -> Rect:
        label = _("Next")
        key, rest = box.cut_right(text_width(label, 20, bold=True) + 54, 8)
        key = key.middle(key.w, 48).moved(2, 1)
        pen.plate(key, theme.NIGHT)
        mark, words = key.inset(12, 0).cut_right(22, 4)
        pen.text(label, words, 20, theme.GOLD, bold=True)
        pen.art("arcade" if self.by_button else "next", mark.middle(22), theme.GOLD)
        return rest


class Spotlight(Painted):
    """Lies over a board. It rings the `shown` parts from within, so that no ring covers anything else.

    The `shaded` ones are dimmed by `shade`. The rings come in as `lit` goes to 1.
    """

    lit = NumericProperty(1)
    shade = NumericProperty(0)

    def __init__(self, parts: Callable[[], tuple[Sequence[Part], Sequence[Part]]]) -> None:
        super().__init__(pos_hint={"x": 0, "y": 0})
        self._parts = parts

    def paint(self, pen: Pen) -> None:
        shown, shaded = self._parts()
        for part in shaded:
            pen.plate(self._place(part), faded(theme.NIGHT, self.shade * self.lit))
        for part in shown:
            ring = self._place(part).inset(-1)
            pen.plate(ring, faded(theme.NIGHT, self.lit), outline=7)
            pen.plate(ring, faded(theme.MINT, self.lit), outline=4)

    def _place(self, part: Part) -> Rect:
        widget, box = part
        x, y = widget.to_window(widget.x + px(box.centre[0]), widget.top - px(box.centre[1]))
        left, top = self.to_window(self.x, self.top)
        return around((units(x - left), units(top - y)), box.w, box.h)
