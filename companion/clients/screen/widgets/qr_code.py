"""A QR code, drawn on whole pixels."""

from itertools import groupby

import segno
from kivy.properties import StringProperty

from companion.clients.screen.draw.geometry import Rect, px, units
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen
from kv import theme

WHITE, BLACK = (1.0, 1.0, 1.0, 1.0), (0.0, 0.0, 0.0, 1.0)
QUIET_ZONE = 4


class QrCode(Painted):
    """A code that holds `content`, under a `title` and over a `caption`."""

    content = StringProperty()
    title = StringProperty()
    caption = StringProperty()

    def paint(self, pen: Pen) -> None:
        if not self.content:
            return
        pen.plate(pen.box, theme.PANEL)
        matrix = segno.make_qr(self.content, error="l").matrix
        side = min(pen.box.w - 12, pen.box.h - 92)
        module = units(int(px(side) / (len(matrix) + 2 * QUIET_ZONE)))
        title, rest = pen.box.middle(pen.box.w - 12, side + 88).cut_top(40)
        caption, room = rest.cut_bottom(44, 4)
        pen.text(self.title, title, 20, bold=True, align="center")
        pen.text(self.caption, caption, 16, theme.MUTED, align="center", lines=2, elide=True)
        pen.plate(room.middle(side), WHITE, 6)
        left, top = (units(round(px(edge))) for edge in room.middle(module * len(matrix))[:2])
        for row, line in enumerate(matrix):
            column = 0
            for dark, run in groupby(line):
                length = len(list(run))
                if dark:
                    pen.plate(
                        Rect(left + column * module, top + row * module, length * module, module), BLACK, 0
                    )
                column += length
