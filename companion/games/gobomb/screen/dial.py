"""The middle of the table: the timer, inside a fuse that burns down with it."""

import math

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from companion.ui.draw.pen import Pen, Point, blend, text_width
from companion.ui.draw.rect import Rect, around
from companion.ui.widgets.key import Tappable
from kv import theme

BEADS = 42
GAP = math.radians(22)


class TimerDial(Tappable):
    """The fuse is `timer` out of `length` long. `figure`, if set, stands in for the timer's number.

    A caption that `calls` is one that the whole table must act on.
    """

    timer = NumericProperty(0)
    length = NumericProperty(1)
    figure = StringProperty()
    colour = ObjectProperty(theme.PAPER)
    title = StringProperty()
    caption = StringProperty()
    art = StringProperty()
    calls = BooleanProperty(False)

    def paint(self, pen: Pen) -> None:
        if pen.box.w > 2 * pen.box.h:
            title, face, caption = pen.box.columns(3)
            caption = caption.middle(caption.w - 24, 52)
        else:
            title, face = pen.box.cut_top(26, 4)
            caption, face = face.cut_bottom(48, 2)
        pen.text(self.title, title, 19, theme.MUTED, align="center", elide=True)
        self._paint_face(pen, face.middle(min(face.w, face.h)))
        self._paint_caption(pen, caption)

    def _paint_face(self, pen: Pen, box: Rect) -> None:
        disc = box.inset(box.w * 0.115)
        danger = not self.figure and self.timer <= 1
        pen.plate(disc, blend(theme.PANEL, theme.FIRE, 0.22) if danger else theme.PANEL, disc.w / 2)
        if self.figure:
            pen.plate(box.inset(box.w * 0.04), self.colour, box.w, outline=5)
        else:
            self._paint_fuse(pen, box)
        figure = self.figure or str(self.timer)
        size = max(40, box.w * (0.46 if self.figure else 0.6))
        pen.text(figure, box, size, self.colour, bold=True, align="center")

    def _paint_fuse(self, pen: Pen, box: Rect) -> None:
        left = self.timer / max(self.length, self.timer)
        cord = theme.FIRE if self.timer <= 2 else theme.STONE
        for bead in range(BEADS):
            whole = bead < left * BEADS
            side = box.w * (0.056 if whole else 0.022)
            pen.art("circle", around(_on_rim(box, bead / BEADS), side), cord if whole else theme.LINE)
        spark = around(_on_rim(box, left), box.w * 0.19)
        pen.art("burst", spark, theme.GOLD)
        pen.art("burst", spark.inset(spark.w * 0.27), theme.FIRE)

    def _paint_caption(self, pen: Pen, box: Rect) -> None:
        ink = theme.NIGHT if self.calls else theme.MUTED
        if self.calls:
            pen.plate(box, theme.GOLD)
        if self.art:
            picture, box = box.inset(8, 2).cut_left(32 if self.calls else 22, 8)
            pen.art(self.art, picture, ink)
        align = "left" if self.art else "center"
        short = self.calls and text_width(self.caption, 21, bold=True) <= box.w
        pen.text(self.caption, box, 21 if short else 17, ink, bold=self.calls, align=align, lines=2)


def _on_rim(box: Rect, share: float) -> Point:
    """Clockwise, from one side of a gap at the top to the other."""
    (x, y), radius, angle = box.centre, box.w * 0.44, GAP + (math.tau - 2 * GAP) * share
    return x + radius * math.sin(angle), y - radius * math.cos(angle)
