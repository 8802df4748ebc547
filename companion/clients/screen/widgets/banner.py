"""The winners' banner, and the confetti that falls on it."""

from random import Random

from kivy.properties import NumericProperty, ObjectProperty, StringProperty

from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, blend, faded
from companion.clients.screen.draw.rect import around
from companion.clients.screen.widgets.badge import colour_of, shape_of
from kv import theme

FLAKES = 26


class Banner(Painted):
    """The result's headline, in the winner's colour, or in gold when there are several `winners`."""

    winners = ObjectProperty(())
    text = StringProperty()
    detail = StringProperty()

    def paint(self, pen: Pen) -> None:
        if not self.winners:
            return
        colour = colour_of(self.winners[0]) if len(self.winners) == 1 else theme.GOLD
        pen.plate(pen.box, colour, 14)
        medal, words = pen.box.inset(10, 4).cut_left(pen.box.h - 8, 14)
        pen.art("rays", medal, blend(colour, theme.PAPER, 0.75))
        pen.plate(medal.inset(11), theme.NIGHT, medal.w / 2)
        pen.art("trophy", medal.middle(medal.w * 0.5), theme.GOLD)
        detail, words = words.inset(0, 4).cut_right(pen.box.w * 0.22)[1].cut_bottom(22)
        pen.text(self.text, words, 48, theme.NIGHT, bold=True, lines=2)
        pen.text(self.detail, detail, 17, theme.NIGHT)


class BannerConfetti(Painted):
    """The winners' shapes, which have all landed when `fallen` is 1."""

    winners = ObjectProperty(())
    fallen = NumericProperty(1)

    def paint(self, pen: Pen) -> None:
        if not self.winners:
            return
        scatter, field = Random(7), pen.box.inset(18, 16)
        for index in range(FLAKES):
            column, row = divmod(index, 3)
            across = 1 - (column + scatter.random() * 0.7) / (FLAKES / 3)
            down = (row + scatter.random() * 0.6) / 2.6
            share = min(1.0, max(0.0, self.fallen * 1.6 - scatter.random() * 0.6))
            left = (1 - share) ** 2
            centre = field.x + field.w * across, field.y + field.h * (down - left * 1.4)
            ink = faded(theme.NIGHT, 0.8) if scatter.random() < 0.4 else (1, 1, 1, 0.9)
            pen.art(
                shape_of(self.winners[index % len(self.winners)]),
                around(centre, 8 + 4 * round(across * (1 + 2 * scatter.random()))),
                faded(ink, share * (0.3 + 0.7 * across)),
                scatter.uniform(-40, 40) + 400 * left,
            )
