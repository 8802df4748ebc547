"""A player's colour and shape: as a badge, as their on-screen button, and on a key."""

from typing import Any

from kivy.properties import NumericProperty, ObjectProperty

from companion.bots import EASY
from companion.clients.screen.draw.geometry import Rect
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, blend, faded, text_width
from companion.clients.screen.shell import the_shell
from companion.clients.screen.widgets.key import Key
from companion.core.language import _
from companion.storage.model import Seat
from companion.storage.players import SavedPlayer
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
    """A `seat`'s shape, or its mock button. It needs at least 48 units each way."""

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


class NameChip(Key):
    """A key so narrow that its name stays on one line."""

    def paint(self, pen: Pen) -> None:
        ink, box = self.paint_ground(pen), pen.box.inset(6, 3)
        width = min(box.w, 24 + text_width(self.text, self.font_size, bold=True))
        mark, name = box.middle(width, box.h).cut_left(18, 6)
        pen.art(self.art, mark, ink if self.why else self.tint)
        pen.text(self.text, name, self.font_size, ink, bold=True, elide=True)


def player_chip(player: SavedPlayer, kind: type[Key] = Key, **properties: Any) -> Key:
    look = Seat(player.colour, player.shape)
    return kind(help=player.name, art=shape_of(look), tint=colour_of(look), elide=True, **properties)


def level_title(level: str) -> str:
    return _("Easy stand-in") if level == EASY else _("Strong stand-in")
