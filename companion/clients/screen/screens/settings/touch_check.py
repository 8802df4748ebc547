"""A target in each corner in turn, to show that taps land under the finger."""

import math
from typing import Any

from kivy.properties import NumericProperty, ObjectProperty

from companion.clients.screen.draw.geometry import Rect, around, units
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.draw.timeline import Task
from companion.clients.screen.screens.screen import Screen
from companion.core.language import _
from kv import theme

CORNERS = 4
RADIUS = 34
MARGIN = 6
PATIENCE_SECONDS = 30
"""With touch that is far out, Back may be beyond reach, so the screen also leaves by itself."""


def corner_centres(box: Rect) -> list[tuple[float, float]]:
    """Gives the targets' centres, clockwise from the top left."""
    left, top, width, height = box.inset(RADIUS + MARGIN)
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


class Targets(Painted):
    """The corner targets. `miss` is where the last tap landed, if that was not on the target."""

    hits = NumericProperty(0)
    miss = ObjectProperty(None, allownone=True)

    def paint(self, pen: Pen) -> None:
        for number, centre in enumerate(corner_centres(pen.box)):
            disc = around(centre, 2 * RADIUS)
            if number < self.hits:
                pen.plate(disc, theme.MINT, RADIUS)
                pen.art("check", disc.inset(16), theme.NIGHT)
            elif number == self.hits:
                pen.plate(disc, theme.GOLD, RADIUS, outline=7)
                pen.plate(disc.middle(26), theme.GOLD, 13)
            else:
                pen.plate(disc, theme.LINE, RADIUS, outline=3)
        if self.miss:
            pen.art("close", around(self.miss, 36), theme.FIRE)


class TouchCheckScreen(Screen):
    _leaving: Task | None = None

    def enter(self) -> None:
        self._show(_("Tap the gold target in each corner."))

    def takes_touch(self, touch: Any) -> bool:
        targets = self.ids.targets
        if targets.hits == CORNERS or self.ids.back.collide_point(*touch.pos):
            return False
        spot = units(touch.x - targets.x), units(targets.top - touch.y)
        centres = corner_centres(Rect(0, 0, units(targets.width), units(targets.height)))
        distances = [math.dist(spot, centre) for centre in centres]
        targets.miss = None if distances[targets.hits] <= RADIUS else spot
        if targets.miss is None:
            targets.hits += 1
            done = targets.hits == CORNERS
            self._show(_("Taps land in all four corners.") if done else _("Now the next one."))
        elif min(distances) < min(distances[targets.hits], 2 * RADIUS):
            self._show(_("That landed in another corner. Take swapxy, invx and invy out of config.txt."))
        else:
            self._show(_("That landed at the cross. Try the gold target again."))
        return True

    def _show(self, sentence: str) -> None:
        self.ids.news.text = sentence
        if self._leaving is not None:
            self._leaving.cancel()
        self._leaving = self.after(PATIENCE_SECONDS, self.go_back)
