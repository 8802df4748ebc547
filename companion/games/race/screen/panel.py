"""A nation's panel: what is read from a metre away."""

import math

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from companion.clients.screen.boards.board import Board
from companion.clients.screen.boards.tray import OfferKey
from companion.clients.screen.draw.geometry import Rect, px, units
from companion.clients.screen.draw.pen import Pen, Point, blend, faded, text_width
from companion.clients.screen.widgets.badge import Badge, colour_of, shape_of
from companion.clients.screen.widgets.key import Tappable
from companion.core.language import _
from companion.engine.view.model import GameView
from companion.games.race.rules.state import AGENTS
from companion.games.race.screen.panel_places import Places, places
from companion.games.race.view import NationView
from companion.games.race.words import agent_title
from kv import theme

_PILL = 28
_STANDING_KEY = 48


class NationPanel(Tappable):
    """A tap says in words what it shows. Its one key withdraws a standing agent.

    For motion: the top `arriving` blocks are `landed` of the way down, the wall is shaken by `jolt`, and
    the compass has `swing` degrees still to turn.
    """

    nation = ObjectProperty(None)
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
        return places(units(self.width), units(self.height), compass=len(self._board.view.seats) > 2)

    @property
    def compass_place(self) -> Rect:
        side = self.places.side
        return side.cut_bottom(_STANDING_KEY)[1] if self.standing.parent else side

    @property
    def target(self) -> "NationPanel":
        """The panel that the compass points at."""
        panel: NationPanel = next(
            other for other in self.parent.children if other.nation.seat == self.nation.compass
        )
        return panel

    @property
    def bearing(self) -> float:
        """Gives the compass's degrees clockwise from east. A panel beside or over it is aimed at squarely."""
        (x, y), target = self.spot(self.compass_place), self.target
        across = 0 if target.x <= x <= target.right else target.center_x - x
        down = 0 if target.y <= y <= target.top else y - target.center_y
        return math.degrees(math.atan2(down, across))

    def spot(self, part: Rect) -> Point:
        """Gives the middle of a part of the panel, on the window."""
        return self.x + px(part.centre[0]), self.top - px(part.centre[1])

    def show(self, nation: NationView, view: GameView) -> None:
        seat = nation.seat
        self.nation, self.name, self.badge.seat = nation, view.names[seat], view.seats[seat - 1]
        self.active, self.stand_in = seat == view.turn or seat in view.winners, seat in view.stand_ins
        self.landed, self.jolt, self.swing = 1, 0, 0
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

    def paint(self, pen: Pen) -> None:
        nation: NationView = self.nation
        at = self.places
        pen.plate(pen.box, theme.RAISED if self.active else theme.PANEL)
        if self.active:
            pen.plate(pen.box, self.colour, outline=3)
        if not nation.in_game:
            self._paint_name(pen, at.heading, theme.MUTED)
            pen.text(_("left the game"), at.wall._replace(w=pen.box.w - 30), 22, theme.MUTED)
            return
        pen.plate(at.track, theme.KEY, 3)
        pen.plate(at.track._replace(w=at.track.w * nation.progress), self.colour, 3)
        self._paint_heading(pen, at)
        self._paint_wall(pen, at)
        self._paint_agents(pen, at)
        self._paint_compass(pen)

    def _place_children(self, *_change: object) -> None:
        at = self.places
        alone = self.nation is None or self.nation.compass is None
        key = at.side if alone else at.side.cut_bottom(_STANDING_KEY)[0]
        for child, box in ((self.badge, at.badge), (self.standing, key.middle(key.w, max(48, key.h)))):
            child.size = px(box.w), px(box.h)
            child.center = self.spot(box)

    def _paint_heading(self, pen: Pen, at: Places) -> None:
        pen.art("coin", at.coin)
        room = at.heading.cut_right(36)[1]
        gold = pen.text(
            str(self.nation.gold), room, 48 if at.tall else 40, theme.GOLD, bold=True, align="right"
        )
        room = room.cut_right(gold.w, 6)[1]
        warning = _("can win") if self.nation.can_win else _("at risk") if self.nation.at_risk else ""
        width = text_width(warning, theme.BOARD_TEXT, bold=True) + 18 * bool(warning)
        taken = self._paint_name(pen, room.cut_right(width, 6 * bool(warning))[1], self.colour)
        if warning:
            pill = Rect(room.x + taken + 6 * bool(taken), room.centre[1] - _PILL / 2, width, _PILL)
            pen.plate(pill, theme.FIRE, _PILL / 2, outline=0 if self.nation.can_win else 2)
            ink = theme.NIGHT if self.nation.can_win else theme.PAPER
            pen.text(warning, pill, theme.BOARD_TEXT, ink, bold=True, align="center")

    def _paint_name(self, pen: Pen, room: Rect, ink: theme.Colour) -> float:
        """Returns the width taken. A name that does not fit leaves the badge's shape to speak for it."""
        robot = 26 * (self.stand_in and room.w >= 26)
        fits = len(self.name) > 1 or self.name.isalnum()
        fits = fits and text_width(self.name, theme.BOARD_TEXT, bold=True) <= room.w - robot
        taken = pen.text(self.name, room.cut_right(robot)[1], 28, ink, bold=True).w if fits else 0
        if robot:
            pen.art("robot", room.cut_left(taken, 4)[1].cut_left(22)[0], theme.MUTED)
        return taken + robot

    def _paint_wall(self, pen: Pen, at: Places) -> None:
        blocks = self.nation.wall
        ink = theme.PAPER if blocks else theme.FIRE
        pen.text(str(blocks), at.figure, 44 if at.tall else 36, ink, bold=True, align="center")
        if self.nation.guard:
            pen.plate(at.wall.inset(-5), theme.ICE, 8, outline=3)
        for index, slot in enumerate(at.slots):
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

    def _paint_compass(self, pen: Pen) -> None:
        place = self.compass_place
        if self.nation.compass is None:
            if len(self._board.view.seats_in) > 2 and self.standing.parent is None:
                pen.art("hexagon", place.middle(min(62, place.h)), blend(theme.PANEL, theme.LINE, 0.7))
            return
        target, size = self.target, theme.BOARD_TEXT
        if place.h >= 80:
            caption, dial = place.cut_bottom(22)
        else:
            caption, dial = place.cut_right(26)
        pen.art("compass", dial.middle(min(66, dial.h, dial.w)), target.colour, self.bearing - self.swing)
        if place.h >= 80 and text_width(target.name, size, bold=True) <= caption.w:
            pen.text(target.name, caption, size, target.colour, bold=True, align="center")
        else:
            pen.art(shape_of(target.badge.seat), caption.middle(20), target.colour)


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
