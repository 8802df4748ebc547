"""A nation's panel: what is read from a metre away."""

import math
from functools import lru_cache
from typing import NamedTuple

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from companion.clients.screen.boards import Board, signed
from companion.clients.screen.boards.tray import OfferKey
from companion.clients.screen.draw.geometry import Rect, px, units
from companion.clients.screen.draw.pen import Pen, blend, faded, text_width
from companion.clients.screen.widgets.badge import Badge, colour_of, shape_of
from companion.clients.screen.widgets.key import Tappable
from companion.core.language import _
from companion.engine.view.model import GameView
from companion.games.race.rules.state import AGENTS, FULL_WALL
from companion.games.race.view import NationView
from companion.games.race.words import agent_title
from kv import theme

_TALL = 150
_SIDE = 96
_ALIGHT = blend(theme.NIGHT, theme.EMBER, 0.36)
"""The ground of a nation that can win."""


class Places(NamedTuple):
    """Where each thing lies on a panel. `heading` holds the name and the gold, and `figure` the wall's."""

    badge: Rect
    heading: Rect
    coin: Rect
    wall: Rect
    figure: Rect
    agents: dict[str, Rect]
    compass: Rect
    standing: Rect
    banner: Rect
    track: Rect
    tall: bool

    @property
    def slots(self) -> list[Rect]:
        return self.wall.columns(FULL_WALL, 3 + self.tall)


@lru_cache(maxsize=32)
def _places(width: float, height: float, *, compass: bool, standing: bool, banner: bool) -> Places:
    """A tall panel, as two nations or a past game have, gives the wall and the agents a row each.

    The side is for a standing agent's key and "can win". When they need it, a compass moves beside the wall.
    """
    box, tall = Rect(0, 0, width, height), height >= _TALL
    if tall:
        track, box = box.cut_bottom(10)
        top, row = box.cut_top(56)
        agents, row = row.inset(8, 0).cut_bottom(row.h * 0.42, 2)
        side, row = row.cut_right(200 if banner else _SIDE, 2)
        figure, wall = row.cut_right(36, 4)
    else:
        side, box = box.cut_right(_SIDE)
        track, box = box.cut_bottom(10)
        top, row = box.cut_top(50)
        agents, row = row.inset(6, 0).cut_right(120, 2)
        figure, wall = row.cut_right(26, 3)
    key = pointer = side.inset(4)
    if standing and banner and tall:
        key, side = side.cut_right(_SIDE - 8, 4)
    elif standing and banner:
        key, side = side.cut_bottom(theme.TARGET, 2)
    if compass and (standing or banner):
        pointer, wall = wall.cut_left(44)
    badge, heading = top.cut_left(52)
    heading, wall = heading.cut_right(10 if tall else 6)[1], wall.cut_left(6)[1]
    return Places(
        badge.middle(48).moved(2, 1),
        heading,
        heading.cut_right(32)[0].middle(30),
        wall.middle(wall.w, min(wall.h - 10, 52)),
        figure.middle(figure.w, 52),
        dict(zip(AGENTS, agents.columns(len(AGENTS)), strict=True)),
        pointer,
        key,
        side,
        track.inset(10, 0)._replace(h=5),
        tall,
    )


class NationPanel(Tappable):
    """A nation's panel. A tap says in words what it shows, and its one key withdraws a standing agent.

    For motion: the top `arriving` blocks are `landed` of the way down, the wall is shaken by `jolt`, and
    the compass has `swing` degrees still to turn.
    """

    nation = ObjectProperty(None)
    changes = ObjectProperty({})
    rings = ObjectProperty(())
    name = StringProperty()
    active = BooleanProperty(False)
    stand_in = BooleanProperty(False)
    arriving = NumericProperty(0)
    landed = NumericProperty(1)
    jolt = NumericProperty(0)
    swing = NumericProperty(0)

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board
        self.badge = Badge()
        self.standing = OfferKey(stacked=True, font_size=theme.BOARD_TEXT, art_size=34)
        self.standing.bind(on_tap=lambda key: board.choose(key.offer))
        self.add_widget(self.badge)
        self.bind(pos=self._place_children, size=self._place_children)

    @property
    def colour(self) -> theme.Colour:
        return colour_of(self.badge.seat)

    @property
    def places(self) -> Places:
        nation = self.nation
        return _places(
            units(self.width),
            units(self.height),
            compass=bool(nation and nation.compass),
            standing=self.standing.parent is not None,
            banner=bool(nation and nation.can_win),
        )

    @property
    def target(self) -> "NationPanel":
        """The panel that the compass points at."""
        panel: NationPanel = self._board.panels[self.nation.compass]
        return panel

    @property
    def bearing(self) -> float:
        """Gives the compass's degrees clockwise from east. A panel beside or over it is aimed at squarely."""
        (x, y), target = self.point_of(self.places.compass), self.target
        across = 0 if target.x <= x <= target.right else target.center_x - x
        down = 0 if target.y <= y <= target.top else y - target.center_y
        return math.degrees(math.atan2(down, across))

    def show(self, nation: NationView, view: GameView) -> None:
        seat = nation.seat
        self.nation, self.name, self.badge.seat = nation, view.names[seat], view.seats[seat - 1]
        self.active, self.stand_in = seat == view.turn or seat in view.winners, seat in view.stand_ins
        self.landed, self.jolt, self.swing = 1, 0, 0
        self.changes = view.changes.get(seat, {})
        self.rings = tuple(what for ringed, what in view.card.rings if ringed == seat and not view.lesson)
        self.help = _describe(nation, view)
        offer = next((offer for offer in view.offers if offer.id == f"withdraw-{seat}"), None)
        if offer is not None:
            title = _("Guard") if nation.guard else _("Volley")
            self.standing.show(offer._replace(label=title, detail=offer.label), view)
            self.standing.fill = theme.ICE if nation.guard else theme.FIRE
            if self.standing.parent is None:
                self.add_widget(self.standing)
        elif self.standing.parent is not None:
            self.remove_widget(self.standing)
        self._place_children()

    def change(self, **counts: object) -> None:
        """Shows some of the next position ahead of the rest, as a piece arrives."""
        self.nation = self.nation._replace(**counts)

    def on_tap(self) -> None:
        self._board.app.say(self.help)

    def frame(self, what: str) -> Rect:
        """Gives the box round one of the nation's pieces, by its name in the `pieces` part."""
        at = self.places
        if what == "gold":
            figures = text_width(str(self.nation.gold), self._figure_size, bold=True)
            return at.heading.cut_right(figures + self._purse.w + 4)[0].inset(-4, 3).moved(0, 1)
        if what == "wall":
            return at.wall._replace(w=at.figure.x + at.figure.w - at.wall.x).inset(-5).moved(-1, 0)
        if what in AGENTS:
            return at.agents[what].inset(-1, 1)
        return {"compass": at.compass, "standing": at.standing.inset(-3)}.get(what, self.box)

    def paint(self, pen: Pen) -> None:
        nation: NationView = self.nation
        at = self.places
        pen.plate(pen.box, _ALIGHT if nation.can_win else theme.RAISED if self.active else theme.PANEL)
        if nation.can_win:
            pen.plate(at.banner, theme.FIRE)
            words = _("can win").upper()
            pen.text(words, at.banner.inset(4, 2), 48, theme.NIGHT, bold=True, align="center", lines=2)
        if self.active or nation.can_win:
            pen.plate(pen.box, self.colour if self.active else theme.FIRE, outline=3)
        if nation.in_game:
            pen.plate(at.track, theme.KEY, 3)
            pen.plate(at.track._replace(w=at.track.w * nation.progress), self.colour, 3)
            self._paint_heading(pen, at)
            self._paint_wall(pen, at)
            self._paint_agents(pen, at)
            self._paint_compass(pen, at.compass)
        else:
            self._paint_name(pen, at.heading, theme.MUTED)
            pen.text(_("not in the game"), at.wall._replace(w=pen.box.w - 30), 22, theme.MUTED)
        for what in self.rings:
            if nation.in_game or what == "in":
                pen.plate(self.frame(what), theme.WHITE, 8, outline=3)

    def _place_children(self, *_change: object) -> None:
        at = self.places
        for child, box in ((self.badge, at.badge), (self.standing, at.standing)):
            child.size = px(box.w), px(box.h)
            child.center = self.point_of(box)

    @property
    def _figure_size(self) -> int:
        return 46 if self.places.tall else 36

    @property
    def _purse(self) -> Rect:
        """The place of the coin, which the gold's change takes if there is one."""
        change = self.changes.get("gold")
        return _change_place(change, self.places.heading) if change else self.places.coin

    def _paint_heading(self, pen: Pen, at: Places) -> None:
        if change := self.changes.get("gold"):
            _paint_change(pen, change, at.heading, theme.GOLD)
        else:
            pen.art("coin", at.coin)
        room = at.heading.cut_right(self._purse.w, 4)[1]
        gold = pen.text(str(self.nation.gold), room, self._figure_size, theme.GOLD, bold=True, align="right")
        self._paint_name(pen, room.cut_right(gold.w, 6)[1], self.colour)

    def _paint_name(self, pen: Pen, room: Rect, ink: theme.Colour) -> None:
        spare = room.w - text_width(self.name, theme.BOARD_TEXT, bold=True)
        robot = 26 * (self.stand_in and spare >= 26)
        taken = pen.text(
            self.name, room.cut_right(robot)[1], 28, ink, bold=True, lines=1 if spare >= 0 else 2
        )
        if robot:
            pen.art("robot", room.cut_left(taken.w, 4)[1].cut_left(22)[0], theme.MUTED)

    def _paint_wall(self, pen: Pen, at: Places) -> None:
        blocks, change = self.nation.wall, self.changes.get("wall", 0)
        ink = theme.PAPER if blocks else theme.FIRE
        pen.text(str(blocks), at.figure, self._figure_size, ink, bold=True, align="center")
        if self.nation.guard:
            pen.plate(at.wall.inset(-4), theme.ICE, 8, outline=2)
        room = at.wall.cut_right(_change_place(change, at.wall).w)[1] if change else at.wall
        if self.nation.at_risk and text_width(_("at risk"), theme.BOARD_TEXT, bold=True) + 8 <= room.w:
            pen.plate(at.wall.moved(self.jolt, 0), theme.FIRE, 4, outline=2)
            pen.text(_("at risk"), room, theme.BOARD_TEXT, bold=True, align="center")
        else:
            self._paint_blocks(pen, at.slots)
        if change:
            _paint_change(pen, change, at.wall, theme.PAPER)

    def _paint_blocks(self, pen: Pen, slots: list[Rect]) -> None:
        blocks = self.nation.wall
        for index, slot in enumerate(slots):
            landed = self.landed if index >= blocks - self.arriving else 1
            if index >= blocks or landed < 1:
                pen.plate(slot.moved(self.jolt, 0), theme.LINE if blocks else theme.FIRE, 4, outline=2)
            if index < blocks:
                stone = faded(theme.STONE, min(1, 0.3 + 2 * landed))
                pen.plate(slot.moved(self.jolt, -26 * (1 - landed) ** 2), stone, 4)

    def _paint_agents(self, pen: Pen, at: Places) -> None:
        for agent, place in at.agents.items():
            held = agent in self.nation.agents
            side = min(48, place.h - 10, place.w - 3)
            if at.tall:
                tile = place.inset(4, 3)
                pen.plate(tile, self.colour if held else faded(theme.NIGHT, 0.5))
                side = min(side, tile.h - 12)
            colour = theme.NIGHT if at.tall else self.colour
            pen.art(agent, place.middle(side), colour if held else theme.LINE)
            if self.changes.get(agent, 0) < 0:
                pen.art("close", place.middle(side * 0.8), theme.FIRE)

    def _paint_compass(self, pen: Pen, place: Rect) -> None:
        if self.nation.compass is None:
            side_is_free = self.standing.parent is None and not self.nation.can_win
            if side_is_free and len(self._board.view.seats_in) > 2:
                pen.art("hexagon", place.middle(min(62, place.h)), blend(theme.PANEL, theme.LINE, 0.7))
            return
        target, size = self.target, theme.BOARD_TEXT
        if place.w > theme.TARGET:
            caption, place = place.cut_bottom(22)
            if text_width(target.name, size, bold=True) <= caption.w:
                pen.text(target.name, caption, size, target.colour, bold=True, align="center")
            else:
                pen.art(shape_of(target.badge.seat), caption.middle(20), target.colour)
        pen.art("compass", place.middle(min(66, place.h, place.w)), target.colour, self.bearing - self.swing)


def _change_place(change: int, row: Rect) -> Rect:
    width = max(34, text_width(signed(change), theme.BOARD_TEXT, bold=True) + 7)
    return row.cut_right(width)[0].middle(width, 28)


def _paint_change(pen: Pen, change: int, row: Rect, gain: theme.Colour) -> None:
    """Paints, at the right of a row, what a count has lost or gained since its owner's last turn."""
    place = _change_place(change, row)
    pen.plate(place.inset(-2), theme.NIGHT, 16)
    pen.plate(place, gain if change > 0 else theme.FIRE, 14)
    pen.text(signed(change), place, 20, theme.NIGHT, bold=True, align="center")


def _describe(nation: NationView, view: GameView) -> str:
    name = view.names[nation.seat]
    text = _("{name} has {count} of the {all} agents. Whoever holds them all wins.")
    lines = [text.format(name=name, count=len(nation.agents), all=len(AGENTS))]
    if nation.agents:
        lines.append(", ".join(map(agent_title, nation.agents)))
    if nation.compass is not None:
        text = _("{name}’s compass stops {target}’s shots until {name}’s next turn.")
        lines.append(text.format(name=name, target=view.names[nation.compass]))
    if nation.at_risk:
        lines.append(_("With no wall and no gold, a shot can capture an agent."))
    return "\n".join(lines)
