"""The board: the table, an explosion's aftermath or the totals, over the instruction card and the keys."""

from functools import cached_property
from typing import Any

from companion.clients.screen.base_app import BaseApp
from companion.clients.screen.boards.board import Board
from companion.clients.screen.draw.geometry import Rect, px
from companion.clients.screen.widgets.badge import colour_of
from companion.clients.screen.widgets.layouts import Facing
from companion.core.language import _
from companion.core.parts.cues import Beat
from companion.core.parts.lesson import REMARK
from companion.engine.commands import ClearDraft
from companion.engine.view.model import InstructionCard
from companion.games.gobomb import events
from companion.games.gobomb.pieces import EXPLOSION
from companion.games.gobomb.screen.aftermath import Aftermath
from companion.games.gobomb.screen.drama import Drama
from companion.games.gobomb.screen.panel import SeatPanel
from companion.games.gobomb.screen.scoring import Tally, TotalRow, TotalsPanel
from companion.games.gobomb.screen.table import PanelRing, fill, players_of
from companion.games.gobomb.screen.trays import CardTray, CountTray, Keypad
from companion.games.gobomb.screen.wording import aftermath_card, compact_card
from companion.games.gobomb.state import OVER, PLAYING, SCORING
from companion.games.gobomb.view import BoardView
from kv import theme

TRAY_HEIGHT = 100


class GoBombBoard(Board):
    def __init__(self, app: BaseApp) -> None:
        super().__init__(app)
        self.aftermath = Aftermath(on_tap=lambda _widget: self.clear_card(self.view.revision))
        self.ranking = TotalsPanel()
        self._turned_aftermath = Facing()
        self._turned_aftermath.add_widget(self.aftermath)
        self._cards, self._counts = CardTray(self.choose), CountTray(self.choose)
        self._drama = Drama(self)
        self._tapped: int | None = None
        self._tallies: dict[int, Tally] = {}
        self._moves = 0
        self._far = False

    @cached_property
    def table(self) -> PanelRing:
        return PanelRing(len(self.view.seats), self._tap_seat)

    @cached_property
    def _keypad(self) -> Keypad:
        return Keypad(self._type, self.choose)

    @property
    def in_aftermath(self) -> bool:
        board: BoardView = self.view.board
        waits = self.view.card.waits_for in (EXPLOSION, REMARK)
        return bool(board.hits) and (waits or board.phase == OVER or not self.live)

    def show(self) -> None:
        view = self.view
        board: BoardView = view.board
        self._forget_what_is_over(board)
        chosen = self._chosen(board)
        self._far = board.phase == PLAYING and self.sits_far(chosen or board.holder)
        if self.in_aftermath:
            self._show_aftermath(board)
        elif board.ranking:
            self.show_ranking(len(board.ranking))
        else:
            self.table.show(view, board, chosen)
            self._lay(self.table, self._tray(board, chosen))

    def show_before_the_round(self, board: BoardView) -> None:
        """Puts the table in view as the round found it, whatever was shown last."""
        self.table.show(self.view, board, None)
        self._lay(self.table, self._counts if board.counting else self._cards)

    def show_ranking(self, revealed: int) -> None:
        view, players = self.view, players_of(self.view)
        places = (view.board.seats[seat - 1] for seat in view.board.ranking)
        self.ranking.standings = tuple(
            TotalRow(
                players[each.seat], (each.explosions, each.shrapnel), each.total, each.seat in view.winners
            )
            for each in places
        )
        self.ranking.revealed = revealed
        self._lay(self.ranking, None, card=view.lesson is not None)

    def perform(self, beat: Beat) -> None:
        self._drama.perform(beat)

    def keeps_suspense(self) -> bool:
        ended = any(isinstance(beat.event, events.RoundEnded) for beat in self.view.beats)
        return ended or bool(self.view.board.ranking)

    def teaser(self) -> str:
        return _("And now, the totals") if self.view.board.ranking else ""

    def headline(self) -> tuple[str, theme.Colour]:
        view = self.view
        if self.in_aftermath and not view.winners:
            return _("BOOM! {name} had Boomy").format(name=view.names[view.board.hits[0].seat]), theme.FIRE
        if view.board.laying:
            return view.headline, colour_of(view.seats[view.board.holder - 1])
        return super().headline()

    def instructions(self, buttons: str) -> InstructionCard:
        if self.in_aftermath:
            return aftermath_card(self.view)
        return compact_card(self.view, buttons, self._chosen(self.view.board))

    def parts(self) -> dict[str, tuple[Any, Rect]]:
        table = self.table
        widgets = {f"seat-{seat}": panel for seat, panel in table.panels.items()}
        named = {**widgets, "timer": table.dial, "row": table.row, "progress": table.progress}
        shown = {name: self.whole(widget) for name, widget in named.items() if widget.get_root_window()}
        return super().parts() | shown

    def faces_far(self) -> bool:
        return self._far

    def sits_far(self, seat: int) -> bool:
        """The first half of the seats are on the far side. Nothing turns to a stand-in."""
        view = self.view
        flat = self.live and self.app.settings.table_flat
        return flat and seat <= (len(view.seats) + 1) // 2 and seat not in view.stand_ins

    def _forget_what_is_over(self, board: BoardView) -> None:
        """A total that arrives from a phone leaves alone the one that is being typed here."""
        unscored = [offer.target for offer in self.view.offers if offer.takes_number]
        self._tallies = {seat: tally for seat, tally in self._tallies.items() if seat in unscored}
        if board.counted or (self._moves != self.view.moves and self._tapped not in unscored):
            self._tapped = None
        self._moves = self.view.moves

    def _chosen(self, board: BoardView) -> int | None:
        if board.phase == SCORING:
            return self._tapped or self.view.offers[0].target
        if board.counting:
            return board.counted[0] if board.counted else self._tapped
        return board.holder if board.laying and not board.highlight else self.view.turn

    def _tray(self, board: BoardView, chosen: int | None) -> Any:
        view = self.view
        if board.phase == SCORING and chosen:
            tally, panel = self._tallies.get(chosen, Tally()), self.table.tally
            panel.player, panel.tokens = players_of(view)[chosen], self.table.panels[chosen].tokens
            panel.tally = tally
            self._keypad.show(view, chosen, tally)
            return self._keypad
        if board.counting:
            self._counts.show(view, chosen)
            return self._counts
        self._cards.show(view)
        return self._cards

    def _show_aftermath(self, board: BoardView) -> None:
        aftermath = self.aftermath
        aftermath.hits, aftermath.cards, aftermath.players = (
            board.hits,
            board.last_round,
            players_of(self.view),
        )
        aftermath.revision = self.view.revision
        self._turned_aftermath.turned = self._far = self.sits_far(board.hits[0].seat)
        self._lay(self._turned_aftermath, None)

    def _lay(self, stage: Any, tray: Any, *, card: bool = True) -> None:
        ids, trays = self.ids, [tray] if tray and self.live else []
        ids.tray.height, ids.card.height = px(TRAY_HEIGHT) * len(trays), px(64) * (card and self.live)
        if ids.stage.children != [stage]:
            ids.column.do_layout()
        fill(ids.stage, stage)
        fill(ids.tray, *trays)

    def _type(self, tally: Tally) -> None:
        self._tapped = self._chosen(self.view.board)
        self._tallies[self._tapped or 0] = tally
        self.show()

    def _tap_seat(self, seat: int, panel: SeatPanel) -> None:
        board: BoardView = self.view.board
        if not any(offer.target == seat for offer in self.view.offers):
            self.app.say(panel.help)
            return
        self._tapped = seat
        if board.counted:
            self.app.send(ClearDraft(self.view.revision))
            self.view = self.view._replace(board=board._replace(counted=None))
        self.show()
        self.ids.card.show(self.instructions(""))
