"""A board's tray: whose keys they are, a key for each offer, and what takes their place for a while."""

from collections.abc import Callable
from typing import Any

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion.clients.screen.boards.card import prompt_on_the_key
from companion.clients.screen.draw.geometry import Rect, around, px
from companion.clients.screen.draw.painted import Painted, Row
from companion.clients.screen.draw.pen import Pen, blend, faded, ink_on, text_width
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.key import Key
from companion.core.language import _
from companion.core.parts.view import Offer, final_offers
from companion.core.rules import Move
from companion.engine.view.model import GameView
from kv import theme

TRAY_LABEL = 26
LINE = 23
SHAPE = 20


class OfferKey(Key):
    """An offer: its art beside the label and detail, or `stacked` above them.

    It is dimmed if the offer is refused, and loses its `fill` if it is muted. An `outlined` key wears its
    fill as a rim. The table screen sets the rest: `highlight` is the colour of the player whose button has
    stopped on it, a hint or a lesson makes it `suggested`, and `colour_key` is its key on a handset.
    """

    offer: Offer | None = None
    target = ObjectProperty(None, allownone=True)
    target_name = StringProperty()
    muted = BooleanProperty(False)
    outlined = BooleanProperty(False)
    highlight = ObjectProperty(None, allownone=True)
    suggested = BooleanProperty(False)
    colour_key = NumericProperty(0)

    def __init__(self, **properties: object) -> None:
        super().__init__(**{"font_size": 20, "art_size": 32, **properties})

    def show(self, offer: Offer, view: GameView) -> None:
        self.offer, self.meaning, self.revision = offer, offer.move or offer.id, view.revision
        self.text, self.detail, self.art = offer.label, offer.detail, offer.art
        self.help, self.why, self.muted = offer.help, offer.why, offer.muted
        self.target = view.seats[offer.target - 1] if offer.target else None
        self.target_name = view.names[offer.target] if offer.target else ""

    def leads_to(self, move: Move | None) -> bool:
        return self.offer is not None and any(offer.move == move for offer in final_offers([self.offer]))

    def refuse(self) -> None:
        """Leaves an offer's refusal to the engine, which may have a remedy for it."""
        if self.offer and self.offer.id and self.offer.why == self.why:
            self.dispatch("on_tap")
        else:
            super().refuse()

    def paint(self, pen: Pen) -> None:
        ink = self.paint_ground(pen)
        tint = ink if self.why or self.muted or self.highlight else self.tint or ink
        box = pen.box.inset(3, 1)
        height = LINE * (bool(self.text) + bool(self.detail))
        side = min(self.art_size, box.h - height - 6)
        if self.art and self.stacked and side >= SHAPE:
            words, picture = box.middle(box.w, side + 2 + height).cut_bottom(height, 2)
            pen.art(self.art, picture, tint)
            self._paint_lines(pen, words, ink, "center")
        elif self.art and self._least_width() + self.art_size + 12 <= box.w:
            picture, words = box.cut_left(self.art_size + 12)
            pen.art(self.art, picture.middle(self.art_size), tint)
            self._paint_lines(pen, words.middle(words.w, height), ink, "left")
        elif self.detail:
            self._paint_lines(pen, box.middle(box.w, height), ink, "center")
        else:
            pen.text(self.text, box, self.font_size, ink, bold=True, align="center", lines=2)

    def paint_ground(self, pen: Pen) -> theme.Colour:
        halo = theme.MINT if self.suggested else None
        if self.highlight:
            # It must stand out from its neighbours, be they white cards or coloured keys.
            pale = self.fill in (theme.PAPER, theme.WHITE)
            fill, halo = (self.highlight, theme.WHITE) if pale else (theme.WHITE, self.highlight)
            ink, rim = theme.NIGHT, theme.CLEAR
        elif self.why:
            fill, ink, rim = theme.NIGHT, theme.MUTED, faded(theme.LINE, 0.7)
        elif self.muted:
            fill, ink, rim = theme.KEY, theme.PAPER, theme.CLEAR
        elif self.outlined:
            fill, ink, rim = theme.KEY, self.fill, self.fill
        else:
            fill, ink, rim = self.fill, ink_on(self.fill), theme.CLEAR
        if halo:
            pen.plate(pen.box.inset(-4), halo, theme.RADIUS + 4)
        pen.plate(pen.box, blend(fill, ink, 0.25) if self.down else fill)
        if halo:
            pen.plate(pen.box, halo, outline=2)
            pen.plate(pen.box.inset(2), theme.NIGHT, theme.RADIUS - 2, outline=2)
        else:
            pen.plate(pen.box, rim, outline=1 if self.why else 3)
        if self.colour_key:
            _paint_colour_key(pen, self.colour_key)
        return ink

    def _least_width(self) -> float:
        size = theme.BOARD_TEXT
        return max(
            text_width(self.text, size, bold=True), text_width(self.detail, size) + SHAPE * bool(self.target)
        )

    def _paint_lines(self, pen: Pen, box: Rect, ink: theme.Colour, align: str) -> None:
        if self.text:
            row, box = box.cut_top(LINE)
            pen.text(self.text, row.inset(0, -2), self.font_size, ink, bold=True, align=align)
        if self.detail:
            width = text_width(self.detail, theme.BOARD_TEXT)
            shape = SHAPE * bool(self.target and width + SHAPE <= box.w)
            if align == "center":
                box = box.middle(min(box.w, width + shape), box.h)
            if shape:
                pen.art(shape_of(self.target), box.cut_left(shape - 4)[0], ink)
            pen.text(self.detail, box.cut_left(shape)[1], theme.BOARD_TEXT, ink)


def _paint_colour_key(pen: Pen, number: int) -> None:
    """Paints a handset's key at the right edge: its colour, with a dot for each place down the handset."""
    pill = around((pen.box.w - 6, pen.box.h / 2), 11, 40)
    pen.plate(pill.inset(-2), theme.NIGHT, 8)
    pen.plate(pill, theme.COLOUR_KEYS[number - 1], 6)
    for dot in pill.middle(5, 9 * number).rows(number):
        pen.plate(dot.middle(5), theme.NIGHT, 3)


class WaitKey(OfferKey):
    """The tray's one key while the table waits. Its `detail` is what is to be done first."""

    def paint(self, pen: Pen) -> None:
        ink, box = self.paint_ground(pen), pen.box.inset(12, 4)
        if self.detail:
            first, box = box.middle(box.w, min(box.h, 76)).cut_top(28)
            pen.text(self.detail, first, 22, ink, align="center")
        width = min(box.w, 44 + text_width(self.text, 34, bold=True))
        pen.label(self.art, self.text, box.middle(width, box.h), 34, ink)


class Tray(Painted, BoxLayout):
    """A tab that says whose keys they are, over its one child. The table screen fills the tab in.

    For a while it may show other keys instead: the one that goes on, or those of a second question.
    """

    seat = ObjectProperty(None, allownone=True)
    name = StringProperty()
    tip = StringProperty()
    question = StringProperty()

    def __init__(self, **properties: Any) -> None:
        self._own: Any = None
        self._wait_key: WaitKey | None = None
        super().__init__(size_hint_y=None, padding=(0, px(TRAY_LABEL), 0, 0), **properties)

    def paint(self, pen: Pen) -> None:
        if pen.box.h <= TRAY_LABEL:
            return
        colour = colour_of(self.seat) if self.seat else theme.LINE
        strip = pen.box.cut_top(TRAY_LABEL - 4)[0]
        pen.plate(strip.cut_bottom(2)[0], colour, 0)
        if self.seat:
            tab, strip = strip.cut_left(text_width(self.name, theme.BOARD_TEXT, bold=True) + 42, 10)
            pen.plate(tab, colour, 8)
            pen.plate(tab.cut_bottom(8)[0], colour, 0)
            pen.label(shape_of(self.seat), self.name, tab.inset(9.5, 0), theme.BOARD_TEXT, theme.NIGHT)
        if self.question:
            pen.text(self.question, strip.moved(0, -1), theme.BOARD_TEXT, bold=True)
        else:
            pen.text(self.tip, strip.moved(0, -1), theme.BOARD_TEXT, theme.MUTED, align="right")

    def show_keys(self, view: GameView, choose: Callable[[Offer], object]) -> None:
        """Shows the board's own keys, or while the table waits the one that says to go on."""
        self.question = ""
        if view.wait is None:
            self._swap(None)
            return
        key = self._wait_key = self._wait_key or WaitKey(on_tap=lambda tapped: choose(tapped.offer))
        key.show(view.wait, view)
        key.detail = prompt_on_the_key(view)
        key.fill = colour_of(key.target) if key.target else theme.GOLD
        self._swap(key)

    def ask(self, offer: Offer, view: GameView, choose: Callable[[Offer], object]) -> None:
        """Shows the choices of an offer's second question, until one is chosen or the game moves on."""
        keys, fill = Row(), colour_of(view.seats[offer.target - 1]) if offer.target else theme.PAPER
        for choice in offer.choices:
            key = OfferKey(stacked=True, art_size=44, fill=fill, on_tap=lambda tapped: choose(tapped.offer))
            key.show(choice, view)
            keys.add_widget(key)
        cancel = Key(text=_("Cancel"), art="close", stacked=True, font_size=20, fixed_width=104)
        cancel.bind(on_tap=lambda _key: self.show_keys(view, choose))
        keys.add_widget(cancel)
        self._swap(keys)
        self.question = offer.question

    def _swap(self, other: Any) -> None:
        self._own = self._own or self.children[0]
        if self.children != [other or self._own]:
            self.clear_widgets()
            self.add_widget(other or self._own)
            for key in self.walk(restrict=True):
                if isinstance(key, Key):
                    key.note_change()
