"""A QR code, drawn on whole pixels."""

from functools import lru_cache

import segno
from kivy.graphics.texture import Texture
from kivy.properties import NumericProperty, StringProperty

from companion.clients.screen.draw.geometry import Rect, px, units
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen
from kv import theme

QUIET_ZONE = 4
_LIGHT, _DARK = b"\xff\xff\xff\xff", b"\0\0\0\xff"


@lru_cache(maxsize=4)
def qr_picture(content: str) -> tuple[int, bytes]:
    """Returns a code's width in modules, and their RGBA pixels from the bottom up. A long one is slow."""
    matrix = segno.make_qr(content, error="l").matrix
    return len(matrix), b"".join(_DARK if dark else _LIGHT for row in reversed(matrix) for dark in row)


class QrCode(Painted):
    """A code that holds `content`, alone or under a `title` and over a `caption` of so many `lines`."""

    content = StringProperty()
    title = StringProperty()
    caption = StringProperty()
    lines = NumericProperty(2)

    def paint(self, pen: Pen) -> None:
        if not self.content:
            return
        pen.plate(pen.box, theme.PANEL)
        room, side = pen.box, min(pen.box.w, pen.box.h)
        if self.title:
            below = 20 * self.lines + 4
            side = min(pen.box.w - 12, pen.box.h - below - 48)
            title, rest = pen.box.middle(pen.box.w - 12, side + below + 44).cut_top(40)
            caption, room = rest.cut_bottom(below, 4)
            pen.text(self.title, title, 20, bold=True, align="center")
            pen.text(self.caption, caption, 16, theme.MUTED, align="center", lines=self.lines, elide=True)
        pen.plate(room.middle(side), theme.WHITE, 6)
        modules, pixels = qr_picture(self.content)
        width = modules * units(int(px(side) / (modules + 2 * QUIET_ZONE)))
        left, top = (units(round(px(edge))) for edge in room.middle(width)[:2])
        texture = Texture.create(size=(modules, modules))
        texture.mag_filter = "nearest"
        texture.blit_buffer(pixels, colorfmt="rgba")
        pen.image(texture, Rect(left, top, width, width))
