"""The players, clockwise round the timer."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.uix.boxlayout import BoxLayout

from companion.clients.screen.draw.geometry import px
from companion.clients.screen.shell import the_shell
from companion.core.language import _
from companion.engine.view.model import GameView
from companion.games.gobomb.screen.dial import ExplosionTrack, TimerDial
from companion.games.gobomb.screen.faces import PlayerLook, mood
from companion.games.gobomb.screen.panel import AWAITED, ENTERED, UNSCORED, SeatPanel
from companion.games.gobomb.screen.row import RowAsList
from companion.games.gobomb.screen.scoring import TallyPanel
from companion.games.gobomb.state import PLAYING
from companion.games.gobomb.view import BoardView, RowCard, SeatView


def fill(layout: Any, *widgets: Any) -> None:
    """Makes these a layout's children, and leaves it alone if they are already."""
    if layout.children[::-1] != list(widgets):
        layout.clear_widgets()
        for widget in widgets:
            if widget.parent is not None:
                widget.parent.remove_widget(widget)
            layout.add_widget(widget)
        # A touch that cut an animation short may be about to land on them.
        layout.do_layout()


def players_of(view: GameView) -> dict[int, PlayerLook]:
    return {seat: PlayerLook(view.seats[seat - 1], name) for seat, name in view.names.items()}


class PanelRing(BoxLayout):
    """Seat 1 is at the top left. `holder` is where Boomy is shown."""

    def __init__(self, seats: int, tapped: Callable[[int, SeatPanel], None]) -> None:
        super().__init__()
        self.panels = {seat: SeatPanel(on_tap=partial(tapped, seat)) for seat in range(1, seats + 1)}
        self.holder = 1
        self.dial = TimerDial(on_tap=lambda dial: the_shell().say(dial.help))
        self.dial.help = _("The top time card. The fuse burns 1 each round, and at 0 Boomy explodes.")
        self.progress = ExplosionTrack()
        self.row = RowAsList(size_hint_y=None)
        self.tally = TallyPanel()
        self._clock = BoxLayout(spacing=px(2))
        # With an odd number of players the spare place shows the progress, and all panels stay equal.
        self._spare = seats % 2
        places, half = [*self.panels.values(), *[self.progress] * self._spare], (seats + 1) // 2
        fill(self.ids.left, places[0], *places[:half:-1])
        fill(self.ids.right, *places[1 : half + 1])

    def show(self, view: GameView, board: BoardView, chosen: int | None) -> None:
        """`chosen` is the seat that must act, or that the keys are for."""
        for place in board.seats:
            panel = self.panels[place.seat]
            panel.seat, panel.name = view.seats[place.seat - 1], view.names[place.seat]
            panel.stand_in, panel.chosen = place.seat in view.stand_ins, place.seat == chosen
            panel.out, panel.hand, panel.help = place.out, place.hand, place.help
            panel.counting = board.counting and board.phase == PLAYING and not place.out
            panel.slot, panel.flip, panel.acting = _slot(board, place), 1, False
            panel.tokens = place.explosions, place.shrapnel
        outs = sum(place.out for place in board.seats)
        self.progress.done = outs if board.blow_up else board.explosions
        self.progress.length = len(board.seats) - 1 if board.blow_up else board.length
        self.progress.caption = board.progress if self._spare else ""
        self.dial.timer, self.dial.length = (
            board.counted[1] if board.counted else board.timer,
            board.full_timer,
        )
        if board.phase == PLAYING:
            self.perch_boomy(chosen if chosen and board.counting else board.holder)
            self._show_middle(board.last_round, players_of(view))
        else:
            self.perch_boomy(0)
            fill(self.ids.middle, self.tally)

    def perch_boomy(self, holder: int) -> None:
        self.holder = holder
        for seat, panel in self.panels.items():
            panel.boomy = mood(self.dial.timer) if seat == holder else ""

    def _show_middle(self, row: tuple[RowCard, ...], players: dict[int, PlayerLook]) -> None:
        self.row.cards, self.row.players = row, players
        self.row.height = px(8 + len(row) * (30 if len(row) < 5 else 25 if len(row) < 7 else 23))
        if not self._spare:
            self._clock.orientation = "horizontal" if row else "vertical"
            self.progress.size_hint = (0.8, 1) if row else (1, 0.17)
        fill(self._clock, self.dial, *[self.progress] * (not self._spare))
        fill(self.ids.middle, self._clock, *[self.row] * bool(row))


def _slot(board: BoardView, place: SeatView) -> str:
    if board.phase != PLAYING:
        return ENTERED if place.entered else UNSCORED
    return AWAITED if board.laying and place.seat == board.holder else place.card
