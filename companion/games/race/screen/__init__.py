"""Race to the Boom's board: the nations' panels, clockwise as the players sit, then the card and the keys."""

from typing import Any

from companion.clients.screen.base_app import BaseApp
from companion.clients.screen.boards import Board, Part
from companion.clients.screen.boards.tray import OfferKey
from companion.clients.screen.draw.geometry import px
from companion.clients.screen.draw.painted import Column
from companion.clients.screen.draw.pen import Pen, text_width
from companion.clients.screen.widgets import load_layout
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.core.language import _
from companion.core.parts.cues import Beat
from companion.core.parts.view import Offer, final_offers
from companion.games.race.rules.state import AGENTS
from companion.games.race.screen.motion import Motion
from companion.games.race.screen.panel import NationPanel
from companion.games.race.view import WINS, BoardView
from kv import theme

_ROWS = {2: ((1, 2),), 3: ((1, 2), (3,)), 4: ((1, 2), (4, 3))}
_FAR_SIDE = {2: (1,), 3: (1, 2), 4: (1, 2)}
_FILLS = {
    "funds": theme.GOLD,
    "build": theme.STONE,
    "fire": theme.FIRE,
    "defend": theme.ICE,
    "hire": theme.GOLD,
}
_WIDTHS = {"funds": 98, "build": 106, "fire": 148, "defend": 136, "defend-far": 96, "pass": 88}
_AGENT_WIDTH = 172
_SHAPE = 20


def make_board(app: BaseApp) -> Board:
    load_layout("boards/race")
    return RaceBoard(app)


class RaceBoard(Board):
    turns_whole = True

    def __init__(self, app: BaseApp) -> None:
        super().__init__(app)
        self.panels: dict[int, NationPanel] = {}
        self._far = False
        self.ids.field.bind(pos=self._place_panels, size=self._place_panels)

    @property
    def shown(self) -> BoardView:
        board: BoardView = self.view.board
        return board

    def show(self) -> None:
        view = self.view
        if not self.panels:
            self.panels = {seat: NationPanel(self) for seat in view.setup.seats}
            for panel in self.panels.values():
                self.ids.field.add_widget(panel)
            self._place_panels()
        for nation in self.shown.nations:
            self.panels[nation.seat].show(nation, view)
        if self.live:
            self.ids.offers.show(self)

    def face(self, far: bool) -> None:
        if far != self._far:
            self._far = far
            self._place_panels()
            self.ids.offers.show(self)

    def perform(self, beat: Beat) -> None:
        Motion(self, self.panels, beat.seconds).tell(beat.event)

    def keeps_suspense(self) -> bool:
        """A plain action has no ending to give away, so the next player need not wait for it."""
        return any(beat.cue for beat in self.view.beats)

    def pips(self) -> tuple[bool, ...]:
        return self.shown.pips

    def parts(self) -> dict[str, Part]:
        parts = super().parts()
        for seat, panel in self.panels.items():
            parts[f"seat-{seat}"] = panel, panel.box
            for what in ("gold", "wall", "compass"):
                parts[f"{what}-{seat}"] = panel, panel.frame(what)
        return parts

    def faces_far(self) -> bool:
        """A stand-in needs no screen, so it faces the next person."""
        view = self.view
        first = view.turn or view.winners[0]
        people = [seat for seat in view.seats_in if seat not in view.stand_ins]
        following = min(people, key=lambda seat: (seat < first, seat), default=None)
        return following in _FAR_SIDE[len(view.seats)]

    def _place_panels(self, *_change: object) -> None:
        """On a turned screen the order turns back, so each panel stays on its player's side."""
        if not self.panels:
            return
        field, gap, rows = self.ids.field, px(4), _ROWS[len(self.panels)]
        if self._far:
            rows = tuple(row[::-1] for row in rows[::-1])
        width, height = (field.width - gap) / 2, (field.height + gap) / len(rows) - gap
        for down, row in enumerate(rows):
            for across, seat in enumerate(row):
                x = field.x + (across + (2 - len(row)) / 2) * (width + gap)
                self.panels[seat].size = width, height
                self.panels[seat].pos = x, field.top - height - down * (height + gap)
        for panel in self.panels.values():
            panel.repaint()


class NeighbourKey(OfferKey):
    """A key to fire at a neighbour or defend against one. The name has a line to itself."""

    def paint(self, pen: Pen) -> None:
        ink, size = self.paint_ground(pen), theme.BOARD_TEXT
        if self.offer is None or self.offer.move is None:
            return
        above, below = pen.box.middle(pen.box.w - 6, 46).rows(2)
        fires = self.offer.move.verb == "fire"
        action, forecast = (_("Fire"), self.detail) if fires else (_("Defend from"), "")
        taken = text_width(action, size, bold=True)
        if (both := taken + 6 + text_width(forecast, size)) > above.w or not forecast:
            pen.text(forecast or action, above, size, ink, bold=True, align="center")
        else:
            first, second = above.middle(both, above.h).cut_left(taken, 6)
            pen.text(action, first, size, ink, bold=True)
            pen.text(forecast, second, size, ink)
        if (both := _SHAPE + text_width(self.target_name, size)) <= below.w:
            mark, below = below.middle(both, below.h).cut_left(_SHAPE - 4, 4)
            pen.art(shape_of(self.target), mark, ink)
        pen.text(self.target_name, below, size, ink, align="center")


class RaceKeys(Column):
    """The acting player's keys: the actions in one row, and the agents in another.

    A neighbour's two keys lie on the side of that neighbour's panel. Withdraw is on its owner's panel.
    """

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self.keys: dict[str, OfferKey] = {}

    def show(self, board: RaceBoard) -> None:
        view = board.view
        offers = {offer.id: offer for offer in view.offers}
        actions = _action_row(offers, board)
        others = [name for name in (*AGENTS, "defend-far", "pass") if name in offers]
        if {*actions, *others} != self.keys.keys():
            self._lay_out(actions, others, board)
        laid = [*self.ids.actions.children[::-1], *self.ids.agents.children[::-1]]
        self.keys = dict(zip((*actions, *others), laid, strict=True))
        for name, key in self.keys.items():
            key.show(offers[name], view)
            _dress(key, offers[name], colour_of(view.seats[(view.turn or view.winners[0]) - 1]))

    def _lay_out(self, actions: list[str], others: list[str], board: RaceBoard) -> None:
        for names, row in ((actions, self.ids.actions), (others, self.ids.agents)):
            row.clear_widgets()
            for name in names:
                verb, _dash, side = name.partition("-")
                kind = NeighbourKey if side in ("left", "right") and "defend-left" in names else OfferKey
                key = kind(art_size=26, size_hint_x=_WIDTHS.get(name) or _WIDTHS.get(verb, _AGENT_WIDTH))
                key.bind(on_tap=lambda tapped: board.choose(tapped.offer))
                row.add_widget(key)


def _action_row(offers: dict[str, Offer], board: RaceBoard) -> list[str]:
    if "defend-left" not in offers:
        return [name for name in ("funds", "fire-left", "build") if name in offers]
    targets = {side: board.panels[offers[f"fire-{side}"].target or 0] for side in ("left", "right")}
    west, east = sorted(targets, key=lambda side: targets[side].x)
    return [f"fire-{west}", f"defend-{west}", "funds", "build", f"defend-{east}", f"fire-{east}"]


def _dress(key: OfferKey, offer: Offer, own: theme.Colour) -> None:
    """Colours a key by its action. An ability has its owner's colour, and a winning move is solid gold."""
    verb, far = offer.move.verb if offer.move else "", offer.id == "defend-far"
    wins = any(each.stop and each.stop.rank == WINS for each in final_offers([offer]))
    key.fill = theme.GOLD if wins else _FILLS.get(verb, own)
    key.outlined = far or (verb == "hire" and not wins)
    key.art = offer.art if offer.id in AGENTS else ""
    key.detail = _("far") if far else offer.detail
