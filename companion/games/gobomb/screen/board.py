"""The board: the players clockwise round the timer, and a tray of keys below."""

from functools import partial

from kivy.properties import BooleanProperty

from companion.core.language import _
from companion.engine.commands import ClearDraft
from companion.games.gobomb.drafts import Count
from companion.games.gobomb.rules import State, events
from companion.games.gobomb.rules.state import PLAYING, SCORING
from companion.games.gobomb.screen import dial  # noqa: F401  (the layout uses it)
from companion.games.gobomb.screen.drama import Drama
from companion.games.gobomb.screen.faces import mood
from companion.games.gobomb.screen.panel import FACE_DOWN, SeatPanel
from companion.games.gobomb.screen.trays import Tray, tray_for
from companion.games.gobomb.words.cards import card_effect, card_title
from companion.games.gobomb.words.positions import describe_seat, progress
from companion.parts.cues import Beat
from companion.ui.base_app import BaseApp
from companion.ui.boards.board import Board
from companion.ui.widgets.badge import colour_of
from companion.ui.widgets.facing import Facing
from companion.view.model import Cause
from companion.view.snapshot import Snapshot
from kv import theme


class GoBombBoard(Board):
    """`holder` is where Boomy is shown. `typed` is the total on the keypad."""

    in_rows = BooleanProperty(False)

    def __init__(self, app: BaseApp) -> None:
        super().__init__(app)
        self.panels: dict[int, SeatPanel] = {}
        self.holder = 1
        self.typed = ""
        self._tapped: int | None = None
        self._shown = 0
        self._arranged: tuple[int, bool] | None = None
        self._tray: Tray | None = None
        self._drama = Drama(self)

    def show(
        self,
    ) -> None:
        now, shown, self._shown = self.now, self._shown, self.view.moves
        if shown != self._shown:
            self._tapped, self.typed = None, ""
        if now.draft is not None:
            self._tapped = None
        state: State = now.state
        chosen = self._chosen(now)
        self._arrange(len(state.players), self.app.settings.table_flat)
        for seat, name in now.names.items():
            panel = self.panels[seat]
            panel.name = name
            self._show_seat(now, seat, panel, chosen)
        self.show_tokens(state)
        self._show_dial(now, chosen)
        self.perch_boomy(chosen if chosen and state.house.counting else state.boomy)
        if state.phase != PLAYING:
            self.panels[self.holder].boomy = ""
        self._show_tray(now, chosen)

    def perform(self, beat: Beat) -> None:
        self._drama.perform(beat)

    def keeps_suspense(self) -> bool:
        return self.view.cause is Cause.MOVED and _happened(self.now, events.RoundEnded)

    def aside(self) -> str:
        now = self.now
        return _("{cards} cards each").format(cards=now.state.cards) if now.state.phase == PLAYING else ""

    def perch_boomy(self, holder: int) -> None:
        self.holder = holder
        for seat, panel in self.panels.items():
            panel.boomy = mood(self.ids.dial.timer) if seat == holder else ""

    def show_tokens(self, state: State) -> None:
        for panel, player in zip(self.panels.values(), state.players, strict=True):
            panel.tokens = () if state.house.blow_up else (player.explosions, player.shrapnel)

    def type_total(self, typed: str) -> None:
        self.typed = typed
        self.show()

    def _chosen(self, now: Snapshot) -> int | None:
        """The seat that the tray's keys are for."""
        if now.state.phase == SCORING:
            return self._tapped or int(now.state.unscored[0])
        return now.draft.seat if isinstance(now.draft, Count) else self._tapped or now.turn

    def _tap_seat(self, seat: int, panel: SeatPanel) -> None:
        state: State = self.now.state
        if not (panel.counting or (state.phase == SCORING and seat in state.unscored)):
            self.app.say(panel.help)
            return
        self._tapped, self.typed = seat, ""
        if self.now.draft is not None:
            self.app.send(ClearDraft(self.view.revision))
            self.view = self.view._replace(
                board=self.view.board._replace(old=(*self.view.board.old[:3], None))
            )
        self.show()

    def _arrange(self, players: int, flat: bool) -> None:
        """Clockwise from the top left, in two columns, or in two rows for five or six at a flat screen."""
        if self._arranged == (players, flat):
            return
        self._arranged, self.in_rows = (players, flat), flat and players > 4
        ids, seats, half = self.ids, list(range(1, players + 1)), (players + 1) // 2
        if self.in_rows:
            sides, far = {ids.far: seats[:half], ids.near: seats[half:][::-1]}, seats[:half]
        else:
            sides = {ids.left: [1, *seats[half + 1 :][::-1]], ids.right: seats[1 : half + 1]}
            far = seats[: min(2, players - 1)]
        self.panels = {seat: SeatPanel() for seat in seats}
        for side in (ids.far, ids.near, ids.left, ids.right):
            side.clear_widgets()
            for seat in sides.get(side, ()):
                self.panels[seat].bind(on_tap=partial(self._tap_seat, seat))
                facing = Facing(turned=flat and seat in far)
                facing.add_widget(self.panels[seat])
                side.add_widget(facing)

    def _show_seat(self, now: Snapshot, seat: int, panel: SeatPanel, chosen: int | None) -> None:
        state: State = now.state
        playing, score = state.phase == PLAYING, state.player(seat).score
        panel.seat, panel.stand_in = now.seats[seat - 1], now.is_stand_in(seat)
        panel.out, panel.chosen, panel.winner = seat not in state.ring, seat == chosen, seat in now.winners
        panel.counting = playing and state.house.counting and not panel.out
        panel.card = FACE_DOWN if playing and seat == state.boomy else state.laid.get(seat, "")
        panel.flip, panel.acting = 1, False
        aided = self.app.settings.memory_aid and playing and not state.house.counting
        panel.hand = _left_in_hand(state, seat) if aided else None
        if playing or state.house.blow_up:
            panel.total = None
        else:
            panel.total = self.typed if seat == chosen else "" if score is None else str(score)
        panel.help = describe_seat(state, seat, now.names)
        if card := state.laid.get(seat):
            panel.help += f"\n{card_title(card)}: {card_effect(card, state.house.copy)}"

    def _show_dial(self, now: Snapshot, chosen: int | None) -> None:
        state, timer = now.state, self.ids.dial
        timer.timer = now.draft.timer if isinstance(now.draft, Count) else state.timer
        timer.length = max(state.full_timer, state.timer)
        timer.title, timer.figure, timer.colour = progress(state), "", theme.PAPER
        timer.help = _("The top time card. The fuse burns 1 each round, and at 0 Boomy explodes.")
        timer.calls = now.came_from is None and _happened(now, events.HandsReturned)
        if timer.calls:
            timer.caption, timer.art = _("Take your cards back!"), "cards"
        elif state.phase == PLAYING:
            timer.caption, timer.art = _("Left is clockwise"), "clockwise"
        else:
            timer.caption, timer.art = "" if state.house.blow_up else _("The lowest total wins"), ""
        if state.phase == SCORING and chosen:
            timer.title = timer.help = _("{name}’s total").format(name=now.names[chosen])
            timer.figure, timer.colour = self.typed or "?", colour_of(now.seats[chosen - 1])

    def _show_tray(self, now: Snapshot, chosen: int | None) -> None:
        kind = tray_for(now.state)
        if self._tray is None or type(self._tray) is not kind:
            self._tray = kind(self)
            self.ids.tray.clear_widgets()
            self.ids.tray.add_widget(self._tray)
            # The touch that cut an explosion short is about to land on these keys.
            self.ids.tray.do_layout()
            self._tray.do_layout()
        self._tray.show(now, chosen)


def _happened(now: Snapshot, kind: type) -> bool:
    return any(isinstance(event, kind) for event in now.position.events)


def _left_in_hand(state: State, seat: int) -> tuple[str, ...]:
    hand = list(state.hand(seat))
    if (laid := state.laid.get(seat)) in hand:
        hand.remove(laid)
    return tuple(hand)
