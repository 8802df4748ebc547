"""A player's place at the table."""

from typing import NamedTuple

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from companion.core.language import _
from companion.games.gobomb.screen.faces import CORNER, paint_back, paint_face
from companion.ui.draw.pen import Pen, blend, faded
from companion.ui.draw.rect import Rect
from companion.ui.draw.scale import px, units
from companion.ui.widgets.badge import colour_of
from companion.ui.widgets.key import Tappable
from kv import theme

FACE_DOWN = "face down"
BADGE = 50


class Zones(NamedTuple):
    """`tokens` is a place for each kind, and `perch` is Boomy's."""

    name: Rect
    tokens: list[Rect]
    hand: Rect
    perch: Rect
    card: Rect


class SeatPanel(Tappable):
    """`boomy` is his art if he is here. `total` is None until scoring, `hand` unless the memory aid is on.

    `flip` runs from 0 to 1 as the card turns face up, and `acting` marks it while it takes effect.
    """

    seat = ObjectProperty(None, allownone=True)
    name = StringProperty()
    stand_in = BooleanProperty(False)
    out = BooleanProperty(False)
    chosen = BooleanProperty(False)
    winner = BooleanProperty(False)
    counting = BooleanProperty(False)
    tokens = ObjectProperty(())
    hand = ObjectProperty(None, allownone=True)
    total = ObjectProperty(None, allownone=True)
    boomy = StringProperty()
    card = StringProperty()
    flip = NumericProperty(1)
    acting = BooleanProperty(False)

    def perch(self) -> tuple[tuple[float, float], float]:
        """Boomy's centre here in the window's pixels, and his size in design units."""
        box = self._zones().perch
        x, y = self.to_window(self.x + px(box.centre[0]), self.top - px(box.centre[1]))
        return (x, y), min(box.w, box.h)

    def paint(self, pen: Pen) -> None:
        if self.seat is None:
            return
        zones, colour = self._zones(), colour_of(self.seat)
        fill = theme.NIGHT if self.out else theme.RAISED if self.chosen or self.down else theme.PANEL
        pen.plate(pen.box, fill, 12)
        if self.chosen or self.winner:
            pen.plate(pen.box, theme.GOLD if self.winner else colour, 12, outline=3)
        self._paint_name(pen, zones.name, theme.MUTED if self.out else colour)
        self._paint_tokens(pen, zones.tokens)
        if self.out:
            pen.plate(pen.box, theme.LINE, 12, outline=1)
            pen.art("exit", zones.perch.middle(0.6 * min(zones.perch.w, zones.perch.h)), theme.LINE)
            pen.text(_("Out"), zones.card, 22, theme.MUTED, bold=True, align="center")
            return
        self._paint_hand(pen, zones.hand)
        if self.winner:
            pen.art("trophy", zones.perch.inset(8), theme.GOLD)
        elif self.boomy:
            pen.art(self.boomy, zones.perch)
        elif self.counting:
            side = 0.7 * min(zones.perch.w, zones.perch.h)
            pen.plate(zones.perch.middle(side), theme.LINE, side / 2, outline=2)
        if self.total is not None:
            self._paint_total(pen, zones.card, colour)
        elif not self.counting:
            self._paint_card(pen, zones.card, colour)

    def _zones(self) -> Zones:
        box = Rect(0, 0, units(self.width), units(self.height))
        arrange = _strip if box.h < 112 else _plate if box.h < 200 else _tower
        zones = arrange(box, 0 if self.hand is None else 24)
        if not self.counting:
            return zones
        return zones._replace(perch=zones.perch._replace(w=zones.card.x + zones.card.w - zones.perch.x))

    def _paint_name(self, pen: Pen, box: Rect, colour: theme.Colour) -> None:
        room = box.cut_right(24)[1] if self.stand_in else box
        taken = pen.text(self.name, room, 26, colour, bold=True, elide=True)
        if self.stand_in:
            pen.art("robot", box.cut_left(taken.w, 4)[1].cut_left(20)[0], theme.MUTED)

    def _paint_tokens(self, pen: Pen, places: list[Rect]) -> None:
        kinds = (("burst", theme.FIRE), ("shrapnel", theme.ICE))
        for count, box, (art, colour) in zip(self.tokens, places, kinds, strict=False):
            picture, number = box.cut_left(min(box.h, 32) - 2, 5)
            pen.art(art, picture, colour if count else theme.LINE)
            pen.text(
                str(count), number, min(box.h * 0.8, 28), theme.PAPER if count else theme.MUTED, bold=True
            )

    def _paint_hand(self, pen: Pen, box: Rect) -> None:
        for card, place in zip(self.hand or (), box.columns(6, 2), strict=False):
            pen.plate(place, theme.KEY, 4)
            pen.art(card, place.inset(2), theme.PAPER)

    def _paint_total(self, pen: Pen, box: Rect, colour: theme.Colour) -> None:
        pen.plate(box, theme.NIGHT, CORNER)
        if self.chosen:
            pen.plate(box, colour, CORNER, outline=2)
        ink = theme.PAPER if self.total else theme.MUTED
        pen.text(self.total or "?", box.inset(3), box.w * 0.66, ink, bold=True, align="center")

    def _paint_card(self, pen: Pen, box: Rect, colour: theme.Colour) -> None:
        if not self.card:
            pen.plate(box, faded(colour, 0.6) if self.chosen else theme.LINE, CORNER, outline=2)
        elif self.card == FACE_DOWN:
            paint_back(pen, box, colour)
        elif self.flip < 1:
            side = colour if self.flip < 0.5 else theme.PAPER
            pen.plate(box.middle(box.w * abs(1 - 2 * self.flip), box.h), side, CORNER)
        elif self.acting:
            pen.plate(box.inset(-5), theme.GOLD, CORNER + 4)
            paint_face(pen, box, self.card, blend(theme.PAPER, theme.GOLD, 0.35))
        else:
            paint_face(pen, box, self.card)


def _strip(box: Rect, hand_height: float) -> Zones:
    """For a third of the table's height."""
    card, rest = box.inset(6).cut_right(58, 2)
    perch, rest = rest.cut_right(68)
    hand, rest = rest.cut_bottom(hand_height)
    name, tokens = rest.cut_left(BADGE - 4)[1].rows(2)
    if not hand_height:
        tokens = tokens._replace(x=rest.x + 6, w=min(120, rest.w - 6)).inset(0, 4).moved(0, 4)
    return Zones(name, tokens.columns(2), hand, perch, card)


def _plate(box: Rect, hand_height: float) -> Zones:
    """For half of it."""
    card, rest = box.inset(8).cut_right(0.7 * (box.h - 16), 6)
    name = Rect(BADGE + 2, 4, card.x - BADGE - 8, 44)
    hand, rest = rest.cut_bottom(hand_height)
    tokens, perch = rest.cut_top(42)[1].cut_left(66)
    return Zones(name, tokens.moved(4, 0).rows(2), hand, perch._replace(y=perch.y - 10, h=perch.h + 10), card)


def _tower(box: Rect, hand_height: float) -> Zones:
    """For all of it."""
    name = Rect(BADGE + 2, 4, box.w - BADGE - 10, 44)
    hand, rest = box.inset(12, 10).cut_top(42)[1].cut_bottom(hand_height * 1.3)
    tokens, rest = rest.cut_bottom(44, 4)
    card, perch = rest.cut_right(104, 6)
    return Zones(name, tokens._replace(w=160).columns(2), hand, perch, card.middle(104, min(card.h, 148)))
