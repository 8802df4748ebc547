"""The painted parts of the board: a player's panel, the timer, the explosions so far, and the totals."""

import math
from typing import NamedTuple

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from companion.clients.screen.boards import signed
from companion.clients.screen.draw.geometry import Rect, around
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, Point, blend, faded, text_width
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.key import Tappable
from companion.core.language import _, pgettext
from companion.games.gobomb.state import CARDS, EFFECTS, Fuse
from companion.games.gobomb.view import FACE_DOWN, HandCard, Tally
from companion.games.gobomb.words import card_title
from companion.storage.model import Seat
from kv import theme

CORNER = 7
BADGE = 52
AWAITED, UNSCORED, ENTERED = "awaited", "unscored", "entered"
"""What a panel's slot can hold besides a card: the place for the next one, or a total that is kept hidden."""
RIGHT_INK = (0.08, 0.3, 0.75, 1.0)
"""The arrows to the right have a colour of their own, since they are otherwise only mirrored."""


class TokenKind(NamedTuple):
    spot: str
    art: str
    colour: theme.Colour


TOKENS = (TokenKind("explosions", "burst", theme.FIRE), TokenKind("shrapnel", "shrapnel", theme.ICE))


def kinds_of(counts: tuple[int, int]) -> list[TokenKind]:
    """Lists a seat's tokens one by one, explosions first."""
    return [kind for kind, count in zip(TOKENS, counts, strict=True) for _token in range(count)]


def ink_of(card: str) -> theme.Colour:
    steps, burns = EFFECTS[card]
    return theme.EMBER if burns else RIGHT_INK if steps < 0 else theme.NIGHT


def _paint_face(pen: Pen, box: Rect, card: str, fill: theme.Colour) -> None:
    """A card that is too small for its title still says which way it points."""
    pen.plate(box, fill, CORNER)
    steps, label, picture = EFFECTS[card].steps, card_title(card), box
    if any(text_width(card_title(each), theme.BOARD_TEXT, bold=True) > box.w - 2 for each in CARDS):
        label = "" if not steps else pgettext("short", "Left") if steps > 0 else pgettext("short", "Right")
    if label:
        words, picture = box.inset(1, max(2, box.h * 0.12 - 6)).cut_bottom(22)
        pen.text(label, words, theme.BOARD_TEXT, theme.NIGHT, bold=True, align="center")
    pen.art(card, picture.middle(min(0.84 * box.w, 0.94 * picture.h)), ink_of(card))


def _paint_dashes(pen: Pen, box: Rect, colour: theme.Colour) -> None:
    """Outlines a place where something is to be put."""
    for edge in (box.cut_top(3)[0], box.cut_bottom(3)[0]):
        for dash in edge.columns(round(edge.w / 15), 6):
            pen.plate(dash, colour, 0)
    for edge in (box.cut_left(3)[0], box.cut_right(3)[0]):
        for dash in edge.rows(round(edge.h / 15), 6):
            pen.plate(dash, colour, 0)


def paint_token(pen: Pen, box: Rect, kind: TokenKind, value: str, *, moving: bool = False) -> None:
    """Paints a token face down, or face up with its value."""
    pen.plate(box, kind.colour if value else theme.KEY, min(box.w, box.h) / 4)
    if not value:
        pen.art(kind.art, box.middle(0.76 * min(box.w, box.h)), kind.colour, moving=moving)
    elif box.w > 0.6 * box.h:
        size = 72 if box.h > 96 else 40 if box.h > 54 else 28
        pen.text(value, box, size, theme.NIGHT, bold=True, align="center")


class Zones(NamedTuple):
    """The places on a panel. `perch` is Boomy's, and `tokens` has one for each kind."""

    name: Rect
    tokens: list[Rect]
    hand: Rect
    perch: Rect
    slot: Rect


def _strip(box: Rect, aided: bool) -> Zones:
    """Lays out a third of the table's height."""
    slot, rest = box.inset(5).cut_right(54, 2)
    side = 48 if aided else 62
    perch = Rect(slot.x - side - 1, 1 if aided else box.h - side - 5, side, side)
    tokens, hand = rest.cut_bottom(21)[0].cut_left(114 if aided else 140)
    return Zones(Rect(BADGE, 5, perch.x + 8 - BADGE, 42), tokens.columns(2), hand, perch, slot)


def _plate(box: Rect, aided: bool) -> Zones:
    """Lays out half of it. A name may reach over Boomy's shoulder."""
    slot, rest = box.inset(8).cut_right(74, 4)
    slot = slot.middle(slot.w, min(slot.h, 104))
    hand, above = rest.cut_top(42)[1].cut_bottom(26 if aided else 0, 2 * aided)
    side = 54 if aided else 90
    perch = Rect(slot.x - side - 2, above.y + above.h + 2 - side, side, side)
    tokens = above._replace(w=perch.x - above.x)
    places = tokens.middle(tokens.w, 24).columns(2) if aided else tokens.middle(tokens.w, 58).rows(2, 4)
    return Zones(Rect(BADGE, 3, perch.x + 0.52 * side - BADGE, 40), places, hand, perch, slot)


def _tower(box: Rect, aided: bool) -> Zones:
    """Lays out all of it."""
    hand, rest = box.inset(10).cut_top(44)[1].cut_bottom(34 if aided else 0)
    tokens, rest = rest.cut_bottom(36, 2)
    slot, perch = rest.cut_right(96, 4)
    name = Rect(BADGE, 6, box.w - BADGE - 10, 44)
    return Zones(
        name, tokens.middle(tokens.w, 28).columns(3)[:2], hand, perch, slot.middle(96, min(slot.h, 134))
    )


class SeatPanel(Tappable):
    """A player's place. `boomy` is his art, or the winner's cup, and the `lit` player's input counts.

    `slot` has this round's card, or a `spent` one of the last round; None means no slot. `flip` runs from 0
    to 1 as the card turns face up, and it is `acting` while it takes effect. `rings` and `changes` go by the
    names of the pieces' spots.
    """

    seat = ObjectProperty(None, allownone=True)
    name = StringProperty()
    stand_in = BooleanProperty(False)
    out = BooleanProperty(False)
    lit = BooleanProperty(False)
    late = BooleanProperty(False)
    tokens = ObjectProperty((0, 0))
    changes = ObjectProperty({})
    rings = ObjectProperty(())
    hand = ObjectProperty(())
    boomy = StringProperty()
    slot = StringProperty(allownone=True)
    spent = BooleanProperty(False)
    flip = NumericProperty(1)
    acting = BooleanProperty(False)

    def perch(self) -> tuple[Point, float]:
        """Returns Boomy's centre here in pixels, and his size in design units."""
        box = self._zones().perch
        return self.point_of(box), min(box.w, box.h)

    def paint(self, pen: Pen) -> None:
        if self.seat is None:
            return
        zones, colour = self._zones(), colour_of(self.seat)
        if self.out:
            pen.plate(pen.box, theme.LINE, outline=1)
            pen.text(_("Out"), zones.slot, 22, theme.MUTED, bold=True, align="center")
        else:
            pen.plate(pen.box, theme.RAISED if self.lit or self.down else theme.PANEL)
            pen.plate(pen.box, colour if self.lit else theme.CLEAR, outline=3)
            self._paint_pieces(pen, zones, colour)
        if "in" in self.rings:
            pen.plate(pen.box.inset(3), theme.GOLD, outline=3)
        robot = self.stand_in and text_width(self.name, theme.BOARD_TEXT, bold=True) + 22 <= zones.name.w
        room = zones.name.cut_right(22 * robot)[1]
        taken = pen.text(self.name, room, 28, theme.MUTED if self.out else colour, bold=True, elide=True)
        if robot:
            pen.art("robot", zones.name.cut_left(taken.w, 3)[1].cut_left(18)[0], theme.MUTED)

    def _zones(self) -> Zones:
        box = self.box
        zones = (_strip if box.h < 100 else _plate if box.h < 180 else _tower)(box, bool(self.hand))
        if self.slot is not None or self.out:
            return zones
        across = zones.slot.x + zones.slot.w - zones.perch.x - zones.perch.w
        return zones._replace(perch=zones.perch.moved(across / (1 + (box.h >= 180)), 0))

    def _paint_pieces(self, pen: Pen, zones: Zones, colour: theme.Colour) -> None:
        self._paint_tokens(pen, zones.tokens)
        if self.hand:
            _paint_hand(pen, zones.hand, self.hand)
        perch = zones.perch.middle(min(zones.perch.w, zones.perch.h))
        if self.boomy:
            pen.art(self.boomy, perch, theme.GOLD)
        elif self.late:
            pen.plate(perch.inset(0.14 * perch.w), theme.FIRE, perch.w)
            pen.art("timer", perch.inset(0.25 * perch.w), theme.NIGHT)
        if "boomy" in self.rings:
            pen.arc(perch.middle(0.8 * perch.w).moved(-0.07 * perch.w, 0.11 * perch.w), theme.GOLD, 4)
        if self.slot is not None:
            self._paint_slot(pen, zones.slot, colour)

    def _paint_tokens(self, pen: Pen, places: list[Rect]) -> None:
        """Paints each kind's count, and on a gold tag how it has just changed."""
        for count, kind, place in zip(self.tokens, TOKENS, places, strict=True):
            change, size = self.changes.get(kind.spot, 0), theme.BOARD_TEXT if place.h < 26 else 24
            if not (count or change or kind.spot in self.rings):
                continue
            picture, rest = place.cut_left(place.h - 2)
            number, rest = rest.cut_left(0.6 * size + 3)
            pen.art(kind.art, picture, kind.colour)
            pen.text(str(count), number.inset(0, -2), size, bold=True, align="center")
            if kind.spot in self.rings:
                pen.plate(place._replace(w=rest.x - place.x).inset(-2), theme.GOLD, 6, outline=2)
            if change:
                tag = rest.cut_left(24)[0].middle(24, 19).moved(size / 6 - 3, 0)
                pen.plate(tag, theme.GOLD, 5)
                pen.text(
                    signed(change), tag.inset(-2), theme.BOARD_TEXT, theme.NIGHT, bold=True, align="center"
                )

    def _paint_slot(self, pen: Pen, box: Rect, colour: theme.Colour) -> None:
        if not self.slot:
            pen.plate(box, theme.LINE, CORNER, outline=2)
        elif self.slot in (AWAITED, UNSCORED):
            _paint_dashes(pen, box, colour if self.lit else theme.LINE)
            pen.text("?" * (self.slot == UNSCORED), box, 36, colour, bold=True, align="center")
        elif self.slot in (ENTERED, FACE_DOWN):
            pen.plate(box, colour, CORNER)
            pen.plate(box.inset(5), faded(theme.NIGHT, 0.35), CORNER - 3, outline=2)
            pen.art("check" if self.slot == ENTERED else "fuse", box.middle(0.56 * box.w), theme.NIGHT)
        elif self.flip < 1:
            side = colour if self.flip < 0.5 else theme.PAPER
            pen.plate(box.middle(box.w * abs(1 - 2 * self.flip), box.h), side, CORNER)
        elif self.acting:
            pen.plate(box.inset(-4), theme.GOLD, CORNER + 4)
            _paint_face(pen, box, self.slot, blend(theme.PAPER, theme.GOLD, 0.35))
        else:
            _paint_face(pen, box, self.slot, blend(theme.PAPER, theme.PANEL, 0.45 * self.spent))


def _paint_hand(pen: Pen, box: Rect, hand: tuple[HandCard, ...]) -> None:
    for held, place in zip(hand, box.columns(len(hand), 2), strict=True):
        pen.plate(place, theme.NIGHT if held.played else theme.PAPER, 4)
        pen.art(held.card, place.inset(1), theme.LINE if held.played else ink_of(held.card))


class TimerDial(Tappable):
    """The timer inside a cord with a piece for each count, which burns away towards the top.

    A hidden `fuse` has the `timer` None. Its cord is pale where it is sure to hold, and red where it may go
    off. While it is `in_doubt` it may have run out already, and once it is `spent` it shows its length.
    """

    timer = ObjectProperty(0, allownone=True)
    length = NumericProperty(1)
    fuse = ObjectProperty(None, allownone=True)
    in_doubt = BooleanProperty(False)
    spent = BooleanProperty(False)
    ringed = BooleanProperty(False)

    def paint(self, pen: Pen) -> None:
        box = pen.box.middle(0.94 * min(pen.box.w, pen.box.h))
        length = max(self.length, self.timer or 0)
        fuse: Fuse = self.fuse or Fuse(length, length, length - (self.timer or 0))
        danger = fuse.burned + 1 >= fuse.shortest
        pen.plate(box.inset(box.w * 0.085), blend(theme.PANEL, theme.FIRE, 0.22 * danger), box.w)
        for piece in range(1, fuse.longest + 1):
            colour = (
                theme.KEY if piece <= fuse.burned else theme.STONE if piece < fuse.shortest else theme.FIRE
            )
            start = 1 - piece / fuse.longest
            pen.arc(box, colour, box.w * 0.065, start + 0.006, start + 1 / fuse.longest - 0.006)
        (x, y), angle = box.centre, -math.tau * fuse.burned / fuse.longest
        spark = around(
            (x + 0.467 * box.w * math.sin(angle), y - 0.467 * box.w * math.cos(angle)), 0.17 * box.w
        )
        pen.art("burst", spark, theme.GOLD)
        pen.art("burst", spark.inset(spark.w * 0.29), theme.FIRE)
        if self.ringed:
            pen.arc(box.inset(box.w * 0.085), theme.GOLD, 5)
        if self.fuse is None:
            pen.text(str(self.timer), box, box.w * 0.56, bold=True, align="center")
        else:
            self._paint_range(pen, box, fuse)

    def _paint_range(self, pen: Pen, box: Rect, fuse: Fuse) -> None:
        if self.spent:
            figure, caption = str(fuse.longest), pgettext("fuse", "long")
        elif self.in_doubt:
            figure, caption = "?", ""
        else:
            ends = dict.fromkeys((fuse.left.start, fuse.left.stop - 1))
            figure, caption = "–".join(map(str, ends)), pgettext("fuse", "left")
        words, number = box.middle(0.62 * box.w, 0.42 * box.w).moved(0, 4).cut_bottom(24 * bool(caption))
        size = box.w * (0.29 if len(figure) > 1 else 0.38)
        pen.text(figure, number.inset(0, -12), size, bold=True, align="center")
        pen.text(caption, words, 20, theme.MUTED, align="center")


class ExplosionTrack(Painted):
    """A burst for each explosion so far, and a Boomy for each to come, over an optional `caption`."""

    done = NumericProperty(0)
    length = NumericProperty(1)
    caption = StringProperty()

    def paint(self, pen: Pen) -> None:
        box = pen.box.middle(pen.box.w, min(pen.box.h, 84))
        if self.caption:
            words, box = box.cut_bottom(28)
            pen.text(self.caption, words, 20, theme.MUTED, align="center")
        side = min(box.h, box.w / self.length, 48)
        for number, place in enumerate(box.middle(side * self.length, side).columns(self.length)):
            pen.art("burst" if number < self.done else "boomy", place.inset(1), theme.FIRE)


class TallyPanel(Painted):
    """A player's `tokens`, each turned face up as its value is entered, and the sum so far."""

    seat = ObjectProperty(None, allownone=True)
    name = StringProperty()
    tokens = ObjectProperty((0, 0))
    tally = ObjectProperty(None, allownone=True)

    def paint(self, pen: Pen) -> None:
        pen.plate(pen.box, theme.PANEL)
        tally: Tally | None = self.tally
        if tally is None:
            text = _("Enter your total on your phone, or tap your name")
            pen.text(text, pen.box.inset(12), 24, theme.MUTED, align="center", lines=0)
            return
        name, rest = pen.box.inset(10, 8).cut_top(36, 2)
        total, rest = rest.cut_bottom(62, 2)
        pen.label(shape_of(self.seat), self.name, name, 28, colour_of(self.seat))
        kinds = kinds_of(self.tokens)
        entered = [*map(str, tally.values), f"{tally.tens // 10}_" * bool(tally.tens)]
        across = len(kinds) if len(kinds) <= 3 else math.ceil(len(kinds) / 2)
        down = math.ceil(len(kinds) / across)
        side = min(64, rest.w / across, rest.h / down)
        lines = rest.middle(side * across, side * down).rows(down)
        places = [place.inset(3) for line in lines for place in line.columns(across)]
        for index, (kind, place) in enumerate(zip(kinds, places, strict=False)):
            paint_token(pen, place, kind, entered[index] if index < len(entered) else "")
            if index == len(tally.values):
                pen.plate(place.inset(-3), colour_of(self.seat), place.w / 4 + 3, outline=3)
        pen.text(f"= {tally.total if any(entered) else '?'}", total, 52, bold=True, align="center")


class TotalRow(NamedTuple):
    """A player's line of the totals. `values` has each token's, or None while it is face down."""

    seat: Seat
    name: str
    tokens: tuple[int, int]
    values: tuple[int | None, ...]
    total: int
    won: bool = False


class TotalsPanel(Painted):
    """Everyone's tokens and total, a row each. A row that is None is still to be revealed."""

    rows = ObjectProperty(())

    def token_place(self, row: int, index: int) -> Point:
        """Returns the centre of one of a row's tokens, in pixels."""
        return self.point_of(self._token_places(self._lines()[row], sum(self.rows[row].tokens))[index])

    def paint(self, pen: Pen) -> None:
        for row, box in zip(self.rows, self._lines(), strict=True):
            if row is None:
                pen.plate(box, theme.LINE, outline=1)
                pen.text("?", box, 36, theme.MUTED, bold=True, align="center")
            else:
                self._paint_row(pen, box, row)

    def _lines(self) -> list[Rect]:
        return self.box.rows(len(self.rows), 4) if self.rows else []

    @staticmethod
    def _token_places(line: Rect, count: int) -> list[Rect]:
        room = line.inset(12, 4).cut_left(290)[1].cut_right(90)[1]
        side = min(64, room.h, room.w / max(1, count) - 4)
        return [around((room.x + (side + 4) * (at + 0.5), room.centre[1]), side) for at in range(count)]

    def _paint_row(self, pen: Pen, box: Rect, row: TotalRow) -> None:
        pen.plate(box, theme.RAISED if row.won else theme.PANEL)
        size = int(min(40, max(28, 0.5 * box.h)))
        cup, rest = box.inset(12, 4).cut_left(44, 8)
        if row.won:
            pen.plate(box, theme.GOLD, outline=3)
            pen.art("trophy", cup, theme.GOLD)
        pen.label(shape_of(row.seat), row.name, rest.cut_left(234)[0], size, colour_of(row.seat))
        places = self._token_places(box, sum(row.tokens))
        for kind, value, place in zip(kinds_of(row.tokens), row.values, places, strict=True):
            paint_token(pen, place, kind, "" if value is None else str(value))
        pen.text(str(row.total), rest.cut_right(84)[0].inset(0, -4), size + 12, bold=True, align="right")
