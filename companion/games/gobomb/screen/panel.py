"""A player's place at the table."""

from typing import NamedTuple

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from companion.clients.screen.draw.geometry import Rect, px, units
from companion.clients.screen.draw.pen import Pen, blend
from companion.clients.screen.widgets.badge import colour_of
from companion.clients.screen.widgets.key import Tappable
from companion.core.language import _
from companion.games.gobomb.screen import faces
from companion.games.gobomb.view import FACE_DOWN, HandCard
from kv import theme

BADGE = 52
AWAITED, UNSCORED, ENTERED = "awaited", "unscored", "entered"
"""What a panel's slot can hold besides a card: the place for the next one, or a total that is kept hidden."""


class Zones(NamedTuple):
    """`perch` is Boomy's place, and `name_beside` what he leaves of the name's."""

    name: Rect
    name_beside: Rect
    tokens: Rect
    hand: Rect
    perch: Rect
    slot: Rect


class SeatPanel(Tappable):
    """`boomy` is his art if he is here. A `counting` panel has no slot, and is tapped to give it Boomy.

    `flip` runs from 0 to 1 as the card turns face up, and `acting` marks it while it takes effect.
    """

    seat = ObjectProperty(None, allownone=True)
    name = StringProperty()
    stand_in = BooleanProperty(False)
    out = BooleanProperty(False)
    chosen = BooleanProperty(False)
    counting = BooleanProperty(False)
    tokens = ObjectProperty((0, 0))
    hand = ObjectProperty(())
    boomy = StringProperty()
    slot = StringProperty()
    flip = NumericProperty(1)
    acting = BooleanProperty(False)

    def perch(self) -> tuple[tuple[float, float], float]:
        """Gives Boomy's centre here in pixels, and his size in design units."""
        box = self._zones().perch
        return (self.x + px(box.centre[0]), self.top - px(box.centre[1])), min(box.w, box.h)

    def paint(self, pen: Pen) -> None:
        if self.seat is None:
            return
        zones, colour = self._zones(), colour_of(self.seat)
        if self.out:
            pen.plate(pen.box, theme.LINE, outline=1)
            self._paint_name(pen, zones.name, theme.MUTED)
            pen.text(_("Out"), zones.slot, 22, theme.MUTED, bold=True, align="center")
            return
        pen.plate(pen.box, theme.RAISED if self.chosen or self.down else theme.PANEL)
        if self.chosen:
            pen.plate(pen.box, colour, outline=3)
        self._paint_name(pen, zones.name_beside if self.boomy or self.counting else zones.name, colour)
        faces.paint_tokens(pen, zones.tokens, self.tokens)
        if self.hand:
            _paint_hand(pen, zones.hand, self.hand)
        if self.boomy:
            pen.art(self.boomy, zones.perch)
        elif self.counting:
            pen.art("fuse", zones.perch.middle(0.7 * min(zones.perch.w, zones.perch.h)), theme.KEY)
        if not self.counting:
            self._paint_slot(pen, zones.slot, colour)

    def _zones(self) -> Zones:
        box = Rect(0, 0, units(self.width), units(self.height))
        zones = (_strip if box.h < 100 else _plate if box.h < 180 else _tower)(box, bool(self.hand))
        if not self.counting:
            return zones
        if box.h >= 180:
            return zones._replace(perch=zones.perch._replace(w=box.w - 2 * zones.perch.x))
        perch, rest = box.inset(4).cut_right(min(box.h - 8, 116))
        return zones._replace(perch=perch, name_beside=zones.name._replace(w=rest.w - BADGE + 16))

    def _paint_name(self, pen: Pen, box: Rect, colour: theme.Colour) -> None:
        room = box.cut_right(24)[1] if self.stand_in else box
        name = faces.name_to_show(faces.PlayerLook(self.seat, self.name), room.w)
        taken = pen.text(name, room, faces.size_to_fit(name, room.w, 28, bold=True), colour, bold=True)
        if self.stand_in:
            pen.art("robot", box.cut_left(taken.w, 4)[1].cut_left(20)[0], theme.MUTED)

    def _paint_slot(self, pen: Pen, box: Rect, colour: theme.Colour) -> None:
        if not self.slot:
            pen.plate(box, theme.LINE, faces.CORNER, outline=2)
        elif self.slot == AWAITED:
            faces.paint_dashes(pen, box, colour)
        elif self.slot == UNSCORED:
            faces.paint_dashes(pen, box, colour if self.chosen else theme.LINE)
            pen.text("?", box, 36, colour, bold=True, align="center")
        elif self.slot == ENTERED:
            pen.plate(box, colour, faces.CORNER)
            pen.art("check", box.middle(0.6 * box.w), theme.NIGHT)
        elif self.slot == FACE_DOWN:
            faces.paint_back(pen, box, colour)
        elif self.flip < 1:
            side = colour if self.flip < 0.5 else theme.PAPER
            pen.plate(box.middle(box.w * abs(1 - 2 * self.flip), box.h), side, faces.CORNER)
        elif self.acting:
            pen.plate(box.inset(-5), theme.GOLD, faces.CORNER + 4)
            faces.paint_face(pen, box, self.slot, blend(theme.PAPER, theme.GOLD, 0.35))
        else:
            faces.paint_face(pen, box, self.slot)


def _paint_hand(pen: Pen, box: Rect, hand: tuple[HandCard, ...]) -> None:
    for held, place in zip(hand, box.columns(len(hand), 2), strict=True):
        pen.plate(place, theme.NIGHT if held.played else theme.PAPER, 4)
        pen.art(held.card, place.inset(1), theme.LINE if held.played else faces.ink_of(held.card))


def _strip(box: Rect, aided: bool) -> Zones:
    """Lays out a third of the table's height."""
    slot, rest = box.inset(7).cut_right(0.76 * (box.h - 14), 4)
    name = Rect(BADGE, 4, slot.x - BADGE - 4, 44)
    below = rest.cut_bottom(25)[0].moved(0, 2)
    tokens, hand = below.cut_left(70 if aided else 100, 2)
    side = hand.y - 1 if aided else box.h - 6
    perch = Rect(slot.x - side - 2, 1 if aided else 3, side, side)
    return Zones(name, name._replace(w=perch.x + 0.1 * side - BADGE), tokens, hand, perch, slot)


def _plate(box: Rect, aided: bool) -> Zones:
    """Lays out half of it."""
    slot, rest = box.inset(10).cut_right(72, 6)
    slot = slot.middle(slot.w, min(slot.h, 104))
    name = Rect(BADGE, 6, slot.x - BADGE - 4, 44)
    hand, above = rest.cut_bottom(28 if aided else 0)
    side = min(96, hand.y - 18 if aided else box.h - 24)
    perch = Rect(slot.x - side - 2, hand.y - side + (0 if aided else 6), side, side)
    tokens = above.cut_top(42)[1]._replace(w=perch.x - above.x + 4)
    return Zones(
        name, name._replace(w=perch.x + (0.2 if aided else 0.45) * side - BADGE), tokens, hand, perch, slot
    )


def _tower(box: Rect, aided: bool) -> Zones:
    """Lays out all of it."""
    name = Rect(BADGE, 6, box.w - BADGE - 10, 44)
    hand, rest = box.inset(10).cut_top(44)[1].cut_bottom(34 if aided else 0)
    tokens, rest = rest.cut_bottom(38)
    slot, perch = rest.cut_right(104, 4)
    return Zones(name, name, tokens, hand, perch, slot.middle(104, min(slot.h, 146)))
