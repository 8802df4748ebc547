"""The nations' panels, clockwise as the players sit."""

from typing import Any

from kivy.uix.boxlayout import BoxLayout

from companion.core.move import Move
from companion.games.race import words
from companion.games.race.rules.checks import captures
from companion.games.race.screen import pieces  # noqa: F401  (the layout uses them)
from companion.games.race.screen.capture import CaptureSheet
from companion.games.race.screen.motion import Motion
from companion.games.race.screen.panel import NationPanel
from companion.parts.cues import Beat
from companion.ui.boards.board import Board

_ROWS = {2: ((1, 2),), 3: ((1, 2), (3,)), 4: ((1, 2), (4, 3))}
_FAR_SIDE = {2: (1,), 3: (1, 2), 4: (1, 2)}


class RaceRow(BoxLayout):
    pass


class RaceBoard(Board):
    def __init__(self, app: Any) -> None:
        super().__init__(app)
        self.panels: dict[int, NationPanel] = {}

    def show(self) -> None:
        now = self.now
        players = len(now.seats)
        if len(self.panels) != players:
            self._lay_out(players)
        briefly = now
        for seat, panel in self.panels.items():
            panel.turned = self.app.settings.table_flat and seat in _FAR_SIDE[players]
            panel.show(briefly)

    def perform(self, beat: Beat) -> None:
        Motion(self, self.panels, beat.seconds).tell(beat.event)

    def keeps_suspense(self) -> bool:
        """A plain action has no ending to give away, so the next player need not wait for it."""
        return any(beat.cue for beat in self.view.beats)

    def aside(self) -> str:
        now = self.now
        return "" if now.winners else words.actions_left(now.state.turn)

    def pick(self, move: Move) -> None:
        """Play it, unless it is a shot that could capture."""
        options = captures(self.now.state, int(move.args[0])) if move.verb == "fire" else []
        if options:
            turned = self.panels[self.now.state.turn.seat].turned
            self.app.shell.open_sheet(CaptureSheet(self, move, options, turned=turned))
        else:
            self.play(move)

    def _lay_out(self, players: int) -> None:
        self.ids.rows.clear_widgets()
        self.panels = {}
        for seats in _ROWS[players]:
            row = RaceRow()
            self.ids.rows.add_widget(row)
            for seat in seats:
                self.panels[seat] = NationPanel(seat, board=self, tall=players == 2)
                row.add_widget(self.panels[seat])
