"""A player's colour and shape, which is also their button and light when there is no real one."""

from typing import Any

from kivy.properties import NumericProperty, ObjectProperty

from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, blend, faded
from companion.clients.screen.draw.rect import Rect
from companion.clients.screen.shell.shell import the_shell
from companion.storage.model import Seat
from kv import theme


def colour_of(seat: Seat) -> theme.Colour:
    return theme.PLAYER_COLOURS[seat.colour % len(theme.PLAYER_COLOURS)]


def shape_of(seat: Seat) -> str:
    """Names the art of a seat's shape."""
    return theme.PLAYER_SHAPES[seat.shape % len(theme.PLAYER_SHAPES)]


def paint_light(pen: Pen, box: Rect, seat: Seat, level: float) -> None:
    """Paints an arcade button, lit from 0 to 1."""
    colour, side = colour_of(seat), min(box.w, box.h)
    pen.plate(box.middle(side), faded(colour, 0.3 * level), side / 2)
    cap = box.middle(side * 0.84)
    pen.plate(cap, blend(theme.NIGHT, colour, level), side / 2)
    pen.plate(cap, blend(blend(theme.NIGHT, colour, 0.6), theme.PAPER, level), side / 2, outline=2)
    pen.art(shape_of(seat), box.middle(side * 0.46), theme.NIGHT if level > 0.45 else colour)


class Badge(Painted):
    """Give it a `seat`, and at least 48 units each way."""

    seat = ObjectProperty(None, allownone=True)
    level = NumericProperty(0)

    @property
    def button(self) -> int | None:
        """Gives the mock button that it stands for, if any."""
        return self.seat.button if self.seat and the_shell().lights.on_screen else None

    def on_seat(self, *_: object) -> None:
        the_shell().lights.watch(self)

    def paint(self, pen: Pen) -> None:
        if self.button is not None:
            paint_light(pen, pen.box, self.seat, self.level / 255)
        elif self.seat is not None:
            pen.art(
                shape_of(self.seat), pen.box.middle(min(pen.box.w, pen.box.h) * 0.58), colour_of(self.seat)
            )

    def on_touch_down(self, touch: Any) -> bool:
        if self.button is None or not self.collide_point(*touch.pos) or touch.is_mouse_scrolling:
            return False
        the_shell().lights.push(self.button, touch.uid)
        return True
