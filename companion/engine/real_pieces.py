"""Keeps track of where the real pieces are, as the game changes."""

from companion.core.parts.pieces import Layout, pieces_of
from companion.engine.view.card import as_told
from companion.engine.view.ledger import Ledger, Occasion
from companion.engine.view.model import Purpose
from companion.engine.view.snapshot import Snapshot
from companion.engine.worker import Clock
from companion.storage.model import PlayedMove
from companion.storage.settings import Preferences


class RealPieces:
    """Gives each snapshot's next ledger. Its clock stands still while the card is out of sight.

    Set `printed` where steps scroll by as text and stay in sight, so that each is asked for just once.
    """

    def __init__(self, preferences: Preferences, clock: Clock) -> None:
        self.printed = False
        self._preferences = preferences
        self._clock = clock
        self._hidden_for = 0.0
        self._hidden_at: float | None = None

    def hide(self, hidden: bool) -> None:
        if hidden and self._hidden_at is None:
            self._hidden_at = self._clock()
        elif not hidden and self._hidden_at is not None:
            self._hidden_for += self._clock() - self._hidden_at
            self._hidden_at = None

    def after_move(self, now: Snapshot, entry: PlayedMove, animated: float) -> Ledger:
        """Gives the ledger after a move, whose card shows `animated` seconds from now."""
        move, by_stand_in = entry
        pieces, ledger, moment = pieces_of(now.game), self._standing(now), self._moment()
        layout = self._layout(now, Occasion.MOVE)
        already = pieces.moved_already(now.position, by_stand_in) if pieces else {}
        # Stand-ins' steps gather until a person moves, which in the demo is never.
        if (by_stand_in and now.purpose is not Purpose.DEMO) or move.is_correction:
            ledger = ledger.found(already, moment).net(layout, moment, moment + animated)
            mover = None if by_stand_in else ledger.mover
        else:
            ledger = ledger.ticked() if move.seat == ledger.mover else ledger.done()
            ledger, mover = ledger.found(already, moment).then(layout, moment + animated), move.seat
        return ledger._replace(occasion=Occasion.MOVE, mover=mover, cleared=0)

    def after(self, now: Snapshot, occasion: Occasion) -> Ledger:
        """Follows any change that is not a move."""
        jump, moment = occasion in (Occasion.BACK, Occasion.FORWARD, Occasion.REWRITE), self._moment()
        ledger = self._standing(now).net(self._layout(now, occasion), moment, moment, jump=jump)
        return ledger._replace(occasion=occasion, mover=now.turn if jump else None, cleared=0)

    def _standing(self, now: Snapshot) -> Ledger:
        return now.ledger.done() if self.printed else now.ledger

    def _layout(self, now: Snapshot, occasion: Occasion) -> Layout:
        pieces, on_screen = pieces_of(now.game), self._preferences.now.count_on == "screen"
        return pieces.layout(as_told(now.position, occasion), on_screen) if pieces else {}

    def _moment(self) -> float:
        return (self._clock() if self._hidden_at is None else self._hidden_at) - self._hidden_for
