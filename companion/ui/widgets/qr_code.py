"""A QR code, drawn on whole pixels."""

from itertools import groupby

import segno
from kivy.properties import StringProperty

from companion.ui.draw.painted import Painted
from companion.ui.draw.pen import Pen
from companion.ui.draw.rect import Rect
from companion.ui.draw.scale import px, units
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
        modules = len(matrix) + 2 * QUIET_ZONE
        module = units(int(px(min(pen.box.w - 12, pen.box.h - 92)) / modules))
        side = module * modules
        title, rest = pen.box.middle(pen.box.w - 12, side + 88).cut_top(40)
        caption, room = rest.cut_bottom(44, 4)
        pen.text(self.title, title, 20, bold=True, align="center")
        pen.text(self.caption, caption, 16, theme.MUTED, align="center", lines=2, elide=True)
        left, top = (units(round(px(edge))) for edge in room.middle(side)[:2])
        pen.plate(Rect(left, top, side, side), WHITE, 6)
        for row, line in enumerate(matrix, QUIET_ZONE):
            column = QUIET_ZONE
            for dark, run in groupby(line):
                length = len(list(run))
                if dark:
                    pen.plate(
                        Rect(left + column * module, top + row * module, length * module, module), BLACK, 0
                    )
                column += length
