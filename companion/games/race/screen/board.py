"""The board: the nations' panels, clockwise as the players sit, then the card and the tray."""

from typing import Any

from companion.clients.screen.base_app import BaseApp
from companion.clients.screen.boards.board import Board
from companion.clients.screen.boards.card import CARD_HEIGHT
from companion.clients.screen.draw.geometry import Rect, px, units
from companion.core.language import _
from companion.core.parts.cues import Beat
from companion.games.race.screen import tray  # noqa: F401  (the layout uses it)
from companion.games.race.screen.motion import Motion
from companion.games.race.screen.panel import NationPanel
from companion.games.race.view import BoardView

_ROWS = {2: ((1, 2),), 3: ((1, 2), (3,)), 4: ((1, 2), (4, 3))}
_FAR_SIDE = {2: (1,), 3: (1, 2), 4: (1, 2)}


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
        if len(self.panels) != len(view.seats):
            self.ids.field.clear_widgets()
            self.panels = {seat: NationPanel(self) for seat in view.setup.seats}
            for panel in self.panels.values():
                self.ids.field.add_widget(panel)
            self._place_panels()
        for nation in self.shown.nations:
            self.panels[nation.seat].show(nation, view)
        if self.live:
            self.ids.tray.show(self)

    def face(self, far: bool) -> None:
        if far != self._far:
            self._far = far
            self._place_panels()

    def perform(self, beat: Beat) -> None:
        Motion(self, self.panels, beat.seconds).tell(beat.event)

    def keeps_suspense(self) -> bool:
        """A plain action has no ending to give away, so the next player need not wait for it."""
        return any(beat.cue for beat in self.view.beats)

    def pips(self) -> tuple[bool, ...]:
        return self.shown.pips

    def aside(self) -> str:
        turn = self.view.turn
        return _("can win now") if turn and self.shown.nations[turn - 1].can_win else ""

    def parts(self) -> dict[str, tuple[Any, Rect]]:
        parts = super().parts()
        for seat, panel in self.panels.items():
            at = panel.places
            parts[f"seat-{seat}"] = self.whole(panel)
            parts[f"gold-{seat}"] = panel, at.heading.cut_right(104)[0].moved(10, 2)
            parts[f"wall-{seat}"] = panel, at.wall._replace(w=at.wall.w + at.figure.w - 1).inset(-9)
            parts[f"compass-{seat}"] = panel, at.side.inset(0, -4).moved(3, 0)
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
        if len(rows) > 1:
            self.ids.card.panel_edges = tuple(CARD_HEIGHT + units(height + gap) * count for count in (1, 2))
        for panel in self.panels.values():
            panel.repaint()
