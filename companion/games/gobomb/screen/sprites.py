"""What flies over the table while a round resolves. Each is drawn at a `share` of its time, from 0 to 1."""

import math

from kivy.properties import NumericProperty, ObjectProperty, StringProperty

from companion.clients.screen.draw.geometry import around
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, Point, between, blend, faded
from companion.core.language import _
from companion.games.gobomb.screen.faces import CORNER
from kv import theme

# Turning by this much each time spreads any number of pieces evenly, with no pattern to see.
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
LANDING = 0.7
"""When, in an explosion, the tokens reach their players."""


class Sprite(Painted):
    """Covers the board. Its points are in design units from the board's top left."""

    share = NumericProperty(0)
    origin = ObjectProperty((0, 0))

    def advance(self, share: float) -> None:
        self.share = share


class BurningCard(Sprite):
    """A time card thrown off the pile."""

    number = NumericProperty(0)

    def paint(self, pen: Pen) -> None:
        out, alpha = _eased(self.share), min(1.0, 2.5 * (1 - self.share))
        side = 1 if self.number % 2 else -1
        box = around((self.origin[0] + side * (45 + 45 * out), self.origin[1] - 20 - 45 * out), 44, 60)
        pen.art("burn1", around((box.centre[0], box.y - 6), 52), faded(theme.FIRE, alpha))
        pen.plate(box, faded(blend(theme.PAPER, theme.FIRE, self.share), alpha), CORNER)
        pen.text(str(self.number), box, 36, faded(theme.NIGHT, alpha), bold=True, align="center")


class Blast(Sprite):
    """`bystander` is where the shrapnel lands, if there is any. `glare` is how bright its one flash is."""

    victim = StringProperty()
    bystander = ObjectProperty(None, allownone=True)
    glare = NumericProperty(0)

    @property
    def swell(self) -> float:
        return _eased(min(1.0, self.share * 3.5))

    @property
    def alpha(self) -> float:
        return min(1.0, 4 * (1 - float(self.share)))

    def paint(self, pen: Pen) -> None:
        share, swell, alpha = self.share, self.swell, self.alpha
        pen.plate(pen.box, faded(theme.GOLD, self.glare * max(0.0, 1 - 5 * share)), 12)
        # It drifts inwards as it grows, so that a blast in a corner is seen whole.
        x, y = self.origin
        inside = (min(max(x, 170), pen.box.w - 170), min(max(y, 140), pen.box.h - 140))
        heart = between(self.origin, inside, swell)
        self._paint_debris(pen, heart, alpha)
        if self.bystander is not None and share > 0.2:
            flight = _eased(min(1.0, (share - 0.2) / (LANDING - 0.2)))
            box = around(between(heart, self.bystander, flight), 64)
            pen.art("shrapnel", box, faded(theme.ICE, alpha), 720 * flight)
        for size, colour, spin in ((340, theme.FIRE, 14), (285, theme.GOLD, -20), (220, theme.PAPER, 26)):
            box = around(heart, size * swell * (0.92 + 0.08 * share))
            pen.art("burst", box, faded(colour, alpha), spin * (1 + share), moving=True)
        if swell > 0.8:
            ink = faded(theme.NIGHT, alpha)
            pen.text(_("BOOM!"), around(heart, 140, 50).moved(0, -12), 40, ink, bold=True, align="center")
            name = around(heart, 108, 30).moved(0, 24)
            pen.text(self.victim, name, 24, ink, bold=True, align="center", elide=True)

    def _paint_debris(self, pen: Pen, heart: Point, alpha: float) -> None:
        for index in range(24):
            reach, angle = (170 + 47 * (index % 6)) * _eased(self.share), index * GOLDEN_ANGLE
            spot = heart[0] + reach * math.cos(angle), heart[1] + reach * math.sin(angle) * 0.7
            art, colour = (("triangle", theme.GOLD), ("burn1", theme.FIRE), ("circle", theme.MUTED))[
                index % 3
            ]
            pen.art(art, around(spot, 14 + 6 * (index % 4)), faded(colour, alpha), 400 * self.share + index)


class Confetti(Sprite):
    def paint(self, pen: Pen) -> None:
        for index in range(40):
            x = pen.box.w * (index * GOLDEN_ANGLE / math.tau % 1) + 14 * math.sin(index + 8 * self.share)
            y = pen.box.h * (self.share * (1.7 + 0.15 * (index % 4)) - 0.1 * (index % 7))
            if 0 < y < pen.box.h:
                kind = index % len(theme.PLAYER_SHAPES)
                pen.art(theme.PLAYER_SHAPES[kind], around((x, y), 18), theme.PLAYER_COLOURS[kind], 3 * y)


def _eased(share: float) -> float:
    return 1 - (1 - share) ** 3
