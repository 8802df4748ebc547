"""The middle of the table: the timer inside a fuse that burns down with it, and how far the game has come."""

import math

from kivy.properties import NumericProperty, StringProperty

from companion.clients.screen.draw.geometry import Rect, around
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, Point, blend
from companion.clients.screen.widgets.key import Tappable
from kv import theme

CORD = 0.445
"""The fuse's radius, as a share of the dial's width. The art named `cord` is an eighth of that circle."""


class TimerDial(Tappable):
    """The fuse is `timer` out of `length` long."""

    timer = NumericProperty(0)
    length = NumericProperty(1)

    def paint(self, pen: Pen) -> None:
        box = pen.box.middle(0.94 * min(pen.box.w, pen.box.h))
        left = self.timer / max(self.length, self.timer)
        cord = theme.FIRE if self.timer <= 1 else theme.STONE
        rim, disc = box.inset(box.w * 0.03), box.inset(box.w * 0.08)
        pen.plate(rim, theme.KEY, box.w)
        pen.plate(disc, blend(theme.PANEL, theme.FIRE, 0.22) if self.timer <= 1 else theme.PANEL, box.w)
        # No fuse is shorter than an eighth, so its last piece can overlap the one before.
        for eighth in range(math.ceil(8 * left)):
            pen.art("cord", box, cord, max(0.0, min(45 * eighth, 360 * left - 45)))
        spark = around(_on_rim(box, left), box.w * 0.18)
        pen.art("burst", spark, theme.GOLD)
        pen.art("burst", spark.inset(spark.w * 0.29), theme.FIRE)
        pen.text(str(self.timer), box, max(40, box.w * 0.62), bold=True, align="center")


def _on_rim(box: Rect, share: float) -> Point:
    (x, y), angle = box.centre, math.tau * share
    return x + box.w * CORD * math.sin(angle), y - box.w * CORD * math.cos(angle)


class ExplosionTrack(Painted):
    """A burst for each explosion so far, and a Boomy for each to come, over an optional `caption`."""

    done = NumericProperty(0)
    length = NumericProperty(1)
    caption = StringProperty()

    def paint(self, pen: Pen) -> None:
        box = pen.box.middle(pen.box.w, min(pen.box.h, 84))
        if self.caption:
            words, box = box.cut_bottom(28)
            pen.text(self.caption, words, 20, theme.MUTED, align="center")
        across = self.length if box.w > 160 else min(self.length, 3)
        down = math.ceil(self.length / across)
        side = min(box.h / down, box.w / across, 48)
        lines = box.middle(side * across, side * down).rows(down)
        places = [place for line in lines for place in line.columns(across)]
        for number, place in enumerate(places[: self.length]):
            pen.art("burst" if number < self.done else "boomy", place.inset(1), theme.FIRE)
