"""The board of Go Bomb!: the players clockwise round the timer, or their totals, over the card and keys."""

from functools import partial
from typing import Any

from companion.clients.screen.base_app import BaseApp
from companion.clients.screen.boards import Board, Part
from companion.clients.screen.boards.tray import TRAY_LABEL, OfferKey
from companion.clients.screen.widgets import load_layout, set_children
from companion.clients.screen.widgets.badge import colour_of
from companion.core.language import _
from companion.core.parts.cues import Beat
from companion.core.parts.view import Offer
from companion.engine.commands import Play
from companion.games.gobomb import events
from companion.games.gobomb.pieces import BOOMY, TIMER
from companion.games.gobomb.screen.animation import Animation
from companion.games.gobomb.screen.panels import (
    AWAITED,
    ENTERED,
    UNSCORED,
    ExplosionTrack,
    SeatPanel,
    TallyPanel,
    TotalRow,
    TotalsPanel,
    ink_of,
)
from companion.games.gobomb.state import CARDS, OVER, PLAYING, SCORING
from companion.games.gobomb.view import BoardView, SeatView, mood, round_offer
from kv import theme

KEY_HEIGHT = 80
NUMBER_SIZE = 40


def make_board(app: BaseApp) -> Board:
    load_layout("boards/gobomb")
    return GoBombBoard(app)


class GoBombBoard(Board):
    """Go Bomb!'s board, with seat 1 at the top left. `holder` is where Boomy is shown, and `mood` his art."""

    def __init__(self, app: BaseApp) -> None:
        super().__init__(app)
        ids = self.ids
        # These two leave the layout at times, and an id alone would not keep them alive.
        self._ring, self._timer = ids.ring.__self__, ids.timer.__self__
        self.dial, self.track = ids.dial.__self__, ExplosionTrack()
        self.tally, self.totals = TallyPanel(), TotalsPanel()
        self.holder, self.mood = 0, ""
        self.panels: dict[int, SeatPanel] = {}
        self._keys: list[OfferKey] = []
        self._animation = Animation(self)

    def _lay_panels(self, count: int) -> None:
        self.panels = {seat: SeatPanel(on_tap=partial(self._tap_seat, seat)) for seat in range(1, count + 1)}
        # With an odd number of players the spare place has the track, and all panels stay equal.
        spare = count % 2
        self.track.size_hint_y = 1 if spare else 0.13
        set_children(self._timer, [self.dial, *[self.track] * (not spare)])
        places: list[Any] = [*self.panels.values(), *[self.track] * spare]
        set_children(self.ids.left, [places[0], *places[: len(places) // 2 : -1]])
        set_children(self.ids.right, places[1 : len(places) // 2 + 1])

    def show(self) -> None:
        view = self.view
        board: BoardView = view.board
        if board.ranking:
            self.show_totals(*(self.total_row(seat) for seat in reversed(board.ranking)))
            return
        self.show_table(board)
        for seat, panel in self.panels.items():
            spots = [what for owner, what in view.card.rings if owner == seat]
            panel.rings = (*spots, *["boomy"] * (BOOMY in view.card.rings and seat == board.holder))
            panel.lit, panel.changes = seat == view.acting, view.changes.get(seat, {})
        self.dial.ringed = TIMER in view.card.rings
        self.ids.clock.opacity = 0 if view.wait else 1
        self._show_keys([offer for offer in view.offers if not (board.tally and offer.target)])

    def show_table(self, board: BoardView) -> None:
        """Shows the players and the timer as that board has them, with nobody lit and nothing ringed."""
        view, dial, track = self.view, self.dial, self.track
        if not self.panels:
            self._lay_panels(len(board.seats))
        spent = {card.seat: card.card for card in board.last_round}
        for place in board.seats:
            panel = self.panels[place.seat]
            panel.seat, panel.name = view.seats[place.seat - 1], view.names[place.seat]
            panel.stand_in, panel.out, panel.late = place.seat in view.stand_ins, place.out, place.late
            panel.tokens, panel.hand, panel.help = (place.explosions, place.shrapnel), place.hand, place.help
            panel.slot, panel.flip, panel.acting = _slot(board, place), 1, False
            panel.lit, panel.rings, panel.changes = False, (), {}
            panel.spent = panel.slot == "" and place.seat in spent and place.seat != view.acting
            if panel.spent:
                panel.slot = spent[place.seat]
        holder, dial.timer = board.counted or (board.holder, board.timer)
        dial.length, dial.fuse, dial.help = board.full_timer, board.fuse, board.timer_help
        dial.in_doubt = dial.spent = dial.ringed = False
        track.opacity = int(board.length > 1)
        track.done, track.length = board.explosions, board.length
        track.caption = board.progress * (len(board.seats) % 2)
        self.mood = "trophy" if board.phase == OVER else mood(dial.timer) if board.counted else board.mood
        self.perch_boomy(0 if board.phase == SCORING else holder)
        if tally := board.tally:
            scorer = self.panels[tally.seat]
            self.tally.seat, self.tally.name, self.tally.tokens = scorer.seat, scorer.name, scorer.tokens
        self.tally.tally = tally
        set_children(self.ids.middle, [self.tally if board.phase == SCORING else self._timer])
        self._set_stage(self._ring)

    def perch_boomy(self, holder: int) -> None:
        self.holder = holder
        for seat, panel in self.panels.items():
            panel.boomy = self.mood if seat == holder else ""

    def total_row(self, seat: int) -> TotalRow:
        view = self.view
        place: SeatView = view.board.seats[seat - 1]
        tokens = place.explosions, place.shrapnel
        values = place.values or (None,) * sum(tokens)
        won = seat in view.winners
        return TotalRow(view.seats[seat - 1], view.names[seat], tokens, values, place.total or 0, won)

    def show_totals(self, *rows: TotalRow | None) -> None:
        self.totals.rows = rows
        self._show_keys([])
        self._set_stage(self.totals)

    def perform(self, beat: Beat) -> None:
        self._animation.perform(beat)

    def keeps_suspense(self) -> bool:
        ended = events.first(events.RoundEnded, (beat.event for beat in self.view.beats))
        return bool(ended or self.view.board.ranking)

    def teaser(self) -> str:
        board: BoardView = self.view.board
        return _("And now, the totals") if board.ranking and not board.before else ""

    def headline(self) -> tuple[str, theme.Colour]:
        view = self.view
        if view.board.cards_back and view.wait:
            return _("Everyone: take your cards back"), theme.GOLD
        # Once the holder's card is down, the next player is the one to name.
        if view.turn and view.acting not in (None, view.board.holder):
            seat = view.turn
            return _("{name}, play a card").format(name=view.names[seat]), colour_of(view.seats[seat - 1])
        return super().headline()

    def parts(self) -> dict[str, Part]:
        named = {f"seat-{seat}": panel for seat, panel in self.panels.items()} | {"timer": self.dial}
        shown = {name: (widget, widget.box) for name, widget in named.items() if widget.get_root_window()}
        return super().parts() | shown

    def faces_far(self) -> bool:
        board: BoardView = self.view.board
        return board.phase == PLAYING and self.sits_far(self.view.acting or board.holder)

    def sits_far(self, seat: int) -> bool:
        """The first half of the seats are on the far side. Nothing turns to a stand-in."""
        view = self.view
        flat = self.live and self.app.settings.table_flat
        return flat and seat <= (len(view.seats) + 1) // 2 and seat not in view.stand_ins

    def choose(self, offer: Offer, number: int | None = None) -> None:
        """A round that nobody entered is on no key, so it is sent as a move."""
        if offer.move and offer.move.verb == "holds" and not (offer.choices or self.view.board.counting):
            self.app.send(Play(offer.move, self.view.revision))
            return
        super().choose(offer, number)
        for key in self.offer_keys() if offer.choices else ():
            key.font_size, key.fill = NUMBER_SIZE, theme.FIRE if key.text == "0" else key.fill

    def _tap_seat(self, seat: int, panel: SeatPanel) -> None:
        view = self.view
        board: BoardView = view.board
        offer = next((offer for offer in view.offers if offer.target == seat), None)
        if view.turn and board.timer and not (panel.out or view.lesson):
            question = _("A missed round left Boomy with {name}, and the timer at:")
            offer = round_offer(seat, board.timer, "", question.format(name=panel.name))
        if offer is None:
            self.app.say(panel.help)
        else:
            self.choose(offer)

    def _show_keys(self, offers: list[Offer]) -> None:
        tally = self.view.board.tally
        while len(self._keys) < len(offers):
            self._keys.append(OfferKey(stacked=True, art_size=48, on_tap=lambda key: self.choose(key.offer)))
        for key, offer in zip(self._keys, offers, strict=False):
            is_card = offer.id in CARDS
            card = offer._replace(help=f"{offer.label}: {offer.help}", detail="")
            key.show(card if is_card else offer, self.view)
            key.tint = ink_of(offer.id) if is_card else None
            key.fill = colour_of(key.target) if key.target else theme.PAPER
            key.font_size = NUMBER_SIZE if offer.id.startswith("digit") else 20
            key.rapid = bool(tally and (tally.values or tally.tens))
        set_children(self.ids.row, self._keys[: len(offers) * self.live])

    def _set_stage(self, stage: Any) -> None:
        self.ids.tray.fixed_height = TRAY_LABEL + KEY_HEIGHT if stage is self._ring else 0
        set_children(self.ids.stage, [stage])


def _slot(board: BoardView, place: SeatView) -> str | None:
    if board.phase == SCORING:
        return ENTERED if place.entered else UNSCORED
    if board.counting or board.phase == OVER:
        return None
    return AWAITED if board.laying and place.seat == board.holder else place.card
