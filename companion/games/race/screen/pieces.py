"""A nation's pieces, as they lie on its panel."""

import math

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from companion.core.language import _
from companion.games.race.rules.state import FULL_WALL, PRICES
from companion.games.race.words.terms import agent_title
from companion.ui.draw.pen import Pen, Point, blend, faded, text_width
from companion.ui.draw.rect import Rect
from companion.ui.draw.scale import px, units
from companion.ui.shell.shell import the_shell
from companion.ui.widgets.key import Tappable
from kv import theme

_ROOMY = 80
"""A piece at least this high or wide has room to be drawn large."""


class Piece(Tappable):
    """It makes no move, so a tap explains it just as a long press does."""

    def on_tap(self) -> None:
        the_shell().say(self.help)

    def spot(self, part: Rect | None = None) -> Point:
        """The middle of its focus, or of another part, on the window."""
        across, down = (part or self.focus).centre
        x, y = self.to_window(self.x + px(across), self.top - px(down))
        return x, y

    @property
    def box(self) -> Rect:
        return Rect(0, 0, units(self.width), units(self.height))

    @property
    def focus(self) -> Rect:
        """The piece itself, without its number or caption."""
        return self.box


class Nameplate(Piece):
    """`pips` says of each of the turn's actions whether it is still to come."""

    name = StringProperty()
    colour = ObjectProperty(theme.PAPER)
    stand_in = BooleanProperty(False)
    pips = ObjectProperty(())

    def paint(self, pen: Pen) -> None:
        room = pen.box.cut_right(28 * self.stand_in)[1]
        taken = pen.text(self.name, room, 26, self.colour, bold=True, elide=True)
        rest = pen.box.cut_left(taken.w, 6)[1]
        if self.stand_in:
            robot, rest = rest.cut_left(22)
            pen.art("robot", robot, theme.MUTED)
        if rest.w >= 20 * len(self.pips):
            for left in self.pips:
                pip, rest = rest.cut_left(20)
                pen.plate(pip.middle(14).moved(3, 1), self.colour, 7, outline=0 if left else 2)


class Purse(Piece):
    gold = NumericProperty(0)

    @property
    def focus(self) -> Rect:
        return self.box.cut_right(34)[0].middle(30)

    def paint(self, pen: Pen) -> None:
        pen.art("coin", self.focus)
        pen.text(
            str(self.gold), pen.box.cut_right(38)[1].inset(0, -4), 42, theme.GOLD, bold=True, align="right"
        )


class Wall(Piece):
    """The top `arriving` blocks are `landed` of the way down. A `note` takes the place of the blocks."""

    blocks = NumericProperty(0)
    arriving = NumericProperty(0)
    landed = NumericProperty(1)
    jolt = NumericProperty(0)
    guarded = BooleanProperty(False)
    note = StringProperty()
    colour = ObjectProperty(theme.FIRE)

    @property
    def focus(self) -> Rect:
        box = self.box.cut_right(34)[1].inset(5, 7)
        return box.middle(box.w, min(box.h, 96))

    @property
    def slots(self) -> list[Rect]:
        """In one row, or where it is high enough in two, filled from the bottom."""
        ground = self.focus
        if ground.h < _ROOMY:
            return ground.columns(FULL_WALL, 4)
        return [slot for row in ground.rows(2, 4)[::-1] for slot in row.columns(FULL_WALL // 2, 4)]

    def paint(self, pen: Pen) -> None:
        count = pen.box.cut_right(30)[0].middle(30, 56)
        pen.text(
            str(self.blocks),
            count,
            40,
            theme.PAPER if self.blocks else self.colour,
            bold=True,
            align="center",
        )
        if self.guarded:
            pen.plate(self.focus.inset(-5), theme.ICE, 9, outline=3)
        if self.note:
            ground = self.focus.moved(self.jolt, 0)
            pen.plate(ground, faded(theme.NIGHT, 0.6), 6)
            pen.plate(ground, self.colour, 6, outline=2)
            pen.text(self.note, ground.inset(6, 2), 18, self.colour, bold=True, align="center")
            return
        for index, slot in enumerate(self.slots):
            pen.plate(slot, theme.LINE, 5, outline=1.5)
            if index < self.blocks:
                landed = self.landed if index >= self.blocks - self.arriving else 1
                _paint_block(pen, slot.moved(self.jolt, -26 * (1 - landed) ** 2), min(1, 0.3 + 2 * landed))


def _paint_block(pen: Pen, box: Rect, alpha: float = 1) -> None:
    pen.plate(box, faded(blend(theme.STONE, theme.NIGHT, 0.3), alpha), 5)
    pen.plate(box.cut_bottom(4)[1], faded(theme.STONE, alpha), 5)


class Compass(Piece):
    """Points at the panel `target`, in that player's colour. `swing` is the degrees still to turn."""

    target = ObjectProperty(None, allownone=True)
    name = StringProperty()
    colour = ObjectProperty(theme.PAPER)
    turned = BooleanProperty(False)
    swing = NumericProperty(0)

    @property
    def focus(self) -> Rect:
        side = min(72, self.box.h, self.box.w)
        return self.box.cut_right(side)[0].middle(side)

    @property
    def bearing(self) -> float:
        """Degrees clockwise from east, on the window. A panel above or below is aimed at squarely."""
        (x, y), target = self.spot(), self.target
        across = 0 if target.x <= x <= target.right else target.center_x - x
        down = 0 if target.y <= y <= target.top else y - target.center_y
        return math.degrees(math.atan2(down, across))

    def paint(self, pen: Pen) -> None:
        if self.target is None:
            pen.art("hexagon", self.focus, theme.LINE)
            return
        pen.art("compass", self.focus, self.colour, self.bearing + 180 * self.turned - self.swing)
        room = pen.box.cut_right(self.focus.w, 4)[1]
        caption = _("against {name}").format(name=self.name)
        if text_width(caption, 15, bold=True) <= room.w:
            pen.text(caption, room, 15, bold=True, align="right")
        elif room.w >= 30:
            pen.text(self.name, room, 15, bold=True, align="right", elide=True)


class AgentTile(Tappable):
    """Shows its price until it is held, and then the player's colour."""

    agent = StringProperty()
    colour = ObjectProperty(theme.PAPER)
    held = BooleanProperty(False)
    last_needed = BooleanProperty(False)

    def paint(self, pen: Pen) -> None:
        fill, ink, ring = self._colours()
        pen.plate(pen.box, blend(fill, ink, 0.25) if self.down else fill)
        pen.plate(pen.box, ring, outline=2.5)
        box = pen.box.inset(2, 4)
        if box.w >= 112:
            picture, words = box.inset(4, 0).cut_left(30, 2)
            title, status = words.middle(words.w, 36).rows(2)
        else:
            status, picture = box.cut_bottom(17, 1)
            title, picture = picture.cut_bottom(18 if min(pen.box.w, pen.box.h) >= _ROOMY else 0)
        tint = faded(ink, 0.45) if self.why and not self.held else ink
        pen.art(self.agent, picture.middle(min(40, picture.h - 1, picture.w)), tint)
        if title.h:
            pen.text(agent_title(self.agent), title, 14, ink, align="center")
        if not self.held:
            pen.text(str(PRICES[self.agent]), status, 15, ink, bold=True, align="center")
        elif self.why:
            pen.art("check", status.middle(14), ink)
        else:
            label = status.middle(min(status.w - 4, 52), 18)
            pen.plate(label, theme.NIGHT, 7)
            pen.text(_("Use"), label, 15, bold=True, align="center")

    def _colours(self) -> tuple[theme.Colour, theme.Colour, theme.Colour]:
        """The fill, the ink and the ring. Held agents are the score, so they are never dimmed."""
        if self.held:
            return self.colour, theme.NIGHT, theme.CLEAR
        if self.why:
            return theme.NIGHT, theme.MUTED, theme.FIRE if self.last_needed else theme.CLEAR
        return theme.KEY, theme.GOLD, theme.FIRE if self.last_needed else theme.GOLD
