"""The keys below the table: cards, counts or token values, whichever the game is waiting for."""

from collections.abc import Callable
from typing import Any

from kivy.properties import ObjectProperty
from kivy.uix.boxlayout import BoxLayout

from companion.clients.screen.boards.tray import OfferKey
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.widgets.badge import colour_of
from companion.clients.screen.widgets.key import Key
from companion.core.language import _
from companion.core.parts.view import Offer
from companion.engine.view.model import GameView
from companion.games.gobomb.screen.faces import ink_of
from companion.games.gobomb.screen.scoring import MOST_TOKENS, Tally
from companion.games.gobomb.screen.table import fill
from companion.games.gobomb.state import HIGHEST_SCORE
from companion.games.gobomb.view import BoardView
from kv import theme


class PickableKey(OfferKey):
    """`ring` is the colour of the player whose button has picked it."""

    ring = ObjectProperty(None, allownone=True)

    def paint_ground(self, pen: Pen) -> theme.Colour:
        ink = super().paint_ground(pen)
        if self.ring is not None:
            pen.plate(pen.box.inset(-3), self.ring, theme.RADIUS + 3, outline=9)
            pen.plate(pen.box.inset(6), theme.NIGHT, theme.RADIUS - 5, outline=2)
        return ink


class CountKey(PickableKey):
    def paint(self, pen: Pen) -> None:
        pen.text(self.text, pen.box, 52, self.paint_ground(pen), bold=True, align="center")


class OfferTray(BoxLayout):
    def __init__(self, choose: Callable[[Offer], object]) -> None:
        super().__init__()
        self._choose = choose
        self._keys: list[Any] = []

    def keys(self, kind: type[PickableKey], count: int) -> list[Any]:
        while len(self._keys) < count:
            self._keys.append(kind(art_size=54, on_tap=lambda key: self._choose(key.offer)))
        fill(self, *self._keys[:count])
        return self._keys[:count]


class CardTray(OfferTray):
    def show(self, view: GameView) -> None:
        board: BoardView = view.board
        for key, offer in zip(self.keys(PickableKey, len(view.offers)), view.offers, strict=True):
            key.show(offer._replace(help=f"{offer.label}: {offer.help}"), view)
            key.tint = ink_of(offer.id)
            picked = view.turn if offer.id == board.highlight else None
            key.ring = colour_of(view.seats[picked - 1]) if picked else None


class CountTray(OfferTray):
    """A key for each time card, from the highest that a round can end on. None moves as the timer falls."""

    def show(self, view: GameView, holder: int | None) -> None:
        board: BoardView = view.board
        counts = next(offer.choices for offer in view.offers if offer.target == (holder or board.holder))
        timers = reversed(range(max(board.full_timer, len(board.seats) + 1)))
        keys = self.keys(CountKey, max(board.full_timer, len(board.seats) + 1))
        for key, timer in zip(keys, timers, strict=True):
            offer = next((each for each in counts if each.move.args == (timer,)), None)
            if offer is None:
                why = _("The fuse always burns, so the timer is now below {timer}.").format(timer=board.timer)
                offer = Offer("", counts[0].move._replace(args=(timer,)), str(timer), why=why)
            key.show(offer, view)
            key.why = key.why or ("" if holder else _("First tap who ended up with Boomy"))
            key.fill = theme.PAPER if timer else theme.FIRE
            key.ring = (
                colour_of(view.seats[holder - 1]) if holder and board.counted == (holder, timer) else None
            )


class Keypad(BoxLayout):
    """A digit is a token's whole value, or its last digit after "10+"."""

    def __init__(self, typed: Callable[[Tally], object], choose: Callable[[Offer], object]) -> None:
        self.tally, self.typed, self.choose = Tally(), typed, choose
        super().__init__()
        self._digits = {digit: Key(text=str(digit)) for digit in (*range(1, 10), 0)}
        for key in self._digits.values():
            key.font_size, key.fill, key.rapid = 36, theme.PAPER, True
            key.help = _("Tap each token’s number, and they are added up.")
            key.bind(on_tap=lambda key: self.typed(self.tally.digit(int(key.text))))
            self.add_widget(key, index=3)

    def show(self, view: GameView, seat: int, tally: Tally) -> None:
        self.tally, ids = tally, self.ids
        for amount, key in (*self._digits.items(), (10, ids.ten)):
            full = tally.total + amount > HIGHEST_SCORE or len(tally.values) == MOST_TOKENS
            key.why = _("Nobody’s tokens add up to that much.") if full else ""
        ids.erase.why = _("Tap a token’s number first.") if tally == Tally() else ""
        offer = next(offer for offer in view.offers if offer.target == seat)
        move = offer.move._replace(args=(tally.total,))
        ids.enter.show(offer._replace(move=move, art="check", target=None, why=ids.erase.why), view)
        place = view.board.seats[seat - 1]
        ids.enter.muted = len(tally.values) < place.explosions + place.shrapnel
