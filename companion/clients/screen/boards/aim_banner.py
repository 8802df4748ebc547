"""What a held button is aimed at, said large."""

from kivy.properties import ObjectProperty

from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, faded, ink_on, text_width
from companion.clients.screen.draw.rect import Rect
from companion.engine.view.model import AimView
from kv import theme

SIZES = (32, 28, 24, 20)
DETAIL_SIZE = 26


class AimBanner(Painted):
    """The held button's stop, in the aimer's `colour`, over a dash for each stop."""

    aim = ObjectProperty(None, allownone=True)
    colour = ObjectProperty(theme.PAPER)

    def paint(self, pen: Pen) -> None:
        aim: AimView | None = self.aim
        if aim is None:
            return
        fill = self.colour if aim.move else theme.KEY
        ink = ink_on(fill)
        pen.plate(pen.box, fill)
        dashes, box = pen.box.inset(16, 0).cut_bottom(9)
        picture, box = box.moved(0, 2).cut_left(42, 12)
        pen.art(aim.art, picture.middle(42), ink)
        detail = aim.offer.detail if aim.offer and aim.offer.detail not in aim.text else ""
        aside = text_width(detail, DETAIL_SIZE) + 16
        if detail and text_width(aim.text, SIZES[1], bold=True) + aside <= box.w:
            forecast, box = box.cut_right(aside)
            pen.text(detail, forecast, DETAIL_SIZE, ink, align="right")
        size = next((size for size in SIZES if text_width(aim.text, size, bold=True) <= box.w), SIZES[-1])
        pen.text(aim.text, box, size, ink, bold=True)
        share = dashes.w / max(1, aim.stops)
        for stop in range(aim.stops):
            dash = Rect(dashes.x + stop * share, dashes.y, share - 4, 4)
            pen.plate(dash, ink if stop == aim.at else faded(ink, 0.2), 2)
