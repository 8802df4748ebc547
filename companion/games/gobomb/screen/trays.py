"""The keys below the table: cards, counts or digits, whichever the game is waiting for."""

from typing import Any

from kivy.properties import ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion.core.language import _
from companion.core.move import Move
from companion.games.gobomb.drafts import Count, Highlight
from companion.games.gobomb.rules import State, card_move
from companion.games.gobomb.rules.reasons import NotInHand, OutOfRange
from companion.games.gobomb.rules.state import HIGHEST_SCORE, HIGHEST_TIME_CARD, OVER, PLAYING
from companion.games.gobomb.screen.faces import ink_of
from companion.games.gobomb.words import refusal
from companion.games.gobomb.words.cards import card_effect, card_title
from companion.ui.draw.pen import Pen
from companion.ui.widgets.badge import colour_of
from companion.ui.widgets.key import Key
from companion.view.snapshot import Snapshot
from kv import theme


class TrayKey(Key):
    """`ring` is the colour of the player whose button has picked it."""

    ring = ObjectProperty(None, allownone=True)

    def paint_ground(self, pen: Pen) -> theme.Colour:
        ink = super().paint_ground(pen)
        if self.ring is not None:
            pen.plate(pen.box.inset(-3), theme.PAPER, theme.RADIUS + 3)
            pen.plate(pen.box, theme.NIGHT)
            pen.plate(pen.box.inset(3), theme.NIGHT if self.why else self.ring, theme.RADIUS - 3)
        return ink


class Tray(BoxLayout):
    """Shows the board's position, for the seat that the board has chosen."""

    def __init__(self, board: Any) -> None:
        self.board = board
        super().__init__()

    def show(self, now: Snapshot, seat: int | None) -> None:
        raise NotImplementedError

    def add_key(self, index: int = 0, **looks: Any) -> TrayKey:
        key = TrayKey(**looks)
        key.bind(on_tap=self.tapped)
        self.add_widget(key, index=index)
        return key

    def tapped(self, key: TrayKey) -> None:
        self.board.play(key.meaning)


class CardTray(Tray):
    def __init__(self, board: Any) -> None:
        super().__init__(board)
        self._keys = {
            card: self.add_key(art=card, text=card_title(card), tint=ink_of(card), art_size=44, font_size=20)
            for card in board.now.state.house.offered
        }

    def show(self, now: Snapshot, seat: int | None) -> None:
        state: State = now.state
        seat = seat or state.boomy
        for card, key in self._keys.items():
            move = card_move(state, seat, card)
            self.board.offer(key, move)
            # Dimming a played card would give the hand away; a tap on it is still refused.
            secret = isinstance(now.game.rules.check(state, move), NotInHand)
            if secret and not self.board.app.settings.memory_aid:
                key.why = now.why_not(now.game.rules.legal(state)[0]) or ""
            key.help = f"{card_title(card)}: {card_effect(card, state.house.copy)}"
            picked = isinstance(now.draft, Highlight) and now.draft.card == card
            key.ring = colour_of(now.seats[seat - 1]) if picked else None


class CountTray(Tray):
    question = StringProperty()

    def __init__(self, board: Any) -> None:
        super().__init__(board)
        self._keys = {
            timer: self.add_key(text=str(timer), font_size=44) for timer in reversed(range(HIGHEST_TIME_CARD))
        }
        self._keys[0].fill = theme.FIRE

    def show(self, now: Snapshot, seat: int | None) -> None:
        state: State = now.state
        first_step = _("First tap who ended up with Boomy")
        second_step = _("{name} has Boomy. Now tap the timer")
        self.question = second_step.format(name=now.names[seat]) if seat else first_step
        for timer, key in self._keys.items():
            self.board.offer(key, Move(seat or state.boomy, "holds", (timer,)))
            if seat is None:
                key.why = key.why or first_step
            key.size_hint_x = 1 if timer < max(state.timer, len(state.players) + 1) else None
            key.width = key.width if key.size_hint_x else 0
            key.help = _("The round ended with the timer at {timer}.").format(timer=timer)
            counted = isinstance(now.draft, Count) and now.draft.timer == timer
            key.ring = colour_of(now.seats[seat - 1]) if counted and seat else None


class Keypad(Tray):
    def __init__(self, board: Any) -> None:
        super().__init__(board)
        self._digits = [
            self.add_key(index=2, text=digit, font_size=34, rapid=True, help=_("Type the sum of the tokens."))
            for digit in "1234567890"
        ]

    def show(self, now: Snapshot, seat: int | None) -> None:
        typed, enter = self.board.typed, self.ids.enter
        full = len(typed) == len(str(HIGHEST_SCORE))
        for key in self._digits:
            key.why = refusal(OutOfRange("score", 0, HIGHEST_SCORE), now.names) if full else ""
        self.board.offer(enter, Move(seat, "score", (int(typed or 0),)))
        if not typed:
            enter.why = _("Type a total first.")
        self.ids.erase.why = "" if typed else _("Type a total first.")

    def tapped(self, key: TrayKey) -> None:
        self.board.type_total(str(int(self.board.typed + key.text)))


class Verdict(Tray):
    text = StringProperty()

    def show(self, now: Snapshot, seat: int | None) -> None:
        self.text = now.game.words.prompt(now.state, now.names)


def tray_for(state: State) -> type[Tray]:
    if state.phase == PLAYING:
        return CountTray if state.house.counting else CardTray
    return Verdict if state.phase == OVER else Keypad
