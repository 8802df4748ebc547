"""The keys of a board's tray, and the sheet that asks a key's second question."""

from collections.abc import Callable

from kivy.properties import BooleanProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion.clients.screen.draw.geometry import Rect, px
from companion.clients.screen.draw.painted import Plate, Text
from companion.clients.screen.draw.pen import Pen, blend, faded, ink_on, text_width
from companion.clients.screen.shell import the_shell
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.key import Key
from companion.clients.screen.widgets.sheet import Sheet
from companion.core.language import _
from companion.core.move import Move
from companion.core.parts.view import Offer, final_offers
from companion.engine.view.model import GameView
from companion.engine.view.names import shape_sign
from kv import theme

LINE = 23
SHAPE = 20


class OfferKey(Key):
    """Draws an offer: its art beside the label and detail, or `stacked` above them.

    It is dimmed if the offer is refused, and loses its `fill` if it is muted. An `outlined` key wears its
    fill as a rim. A hint or an aim makes it `highlighted`. `by_press` marks it with a small arcade button,
    since a press plays it. A name that does not fit gives way to the shape.
    """

    offer: Offer | None = None
    target = ObjectProperty(None, allownone=True)
    target_name = StringProperty()
    muted = BooleanProperty(False)
    outlined = BooleanProperty(False)
    by_press = BooleanProperty(False)
    highlighted = BooleanProperty(False)

    def __init__(self, **properties: object) -> None:
        super().__init__(**{"font_size": 20, "art_size": 32, **properties})

    def show(self, offer: Offer, view: GameView) -> None:
        self.offer, self.meaning, self.revision = offer, offer.move, view.revision
        self.text, self.detail, self.art = offer.label, offer.detail, offer.art
        self.help, self.why, self.muted = offer.help, offer.why, offer.muted
        self.target = view.seats[offer.target - 1] if offer.target else None
        self.target_name = view.names[offer.target] if offer.target else ""

    def leads_to(self, move: Move | None) -> bool:
        return self.offer is not None and any(offer.move == move for offer in final_offers([self.offer]))

    def paint(self, pen: Pen) -> None:
        ink = self.paint_ground(pen)
        tint = ink if self.why or self.muted else self.tint or ink
        if self.by_press:
            pen.plate(Rect(pen.box.w - 15, 3, 11, 11), ink, 6, outline=1)
            pen.plate(Rect(pen.box.w - 12, 6, 5, 5), ink, 2)
        box = pen.box.inset(3, 1)
        height = LINE * (bool(self.text) + bool(self.detail))
        side = min(self.art_size, box.h - height - 4)
        if self.art and self.stacked and side >= SHAPE:
            words, picture = box.middle(box.w, side + 2 + height).cut_bottom(height, 2)
            pen.art(self.art, picture, tint)
            self._paint_lines(pen, words, ink, "center")
        elif self.art and self._least_width() + self.art_size + 12 <= box.w:
            picture, words = box.cut_left(self.art_size + 12)
            pen.art(self.art, picture.middle(self.art_size), tint)
            self._paint_lines(pen, words.middle(words.w, height), ink, "left")
        else:
            self._paint_lines(pen, box.middle(box.w, height), ink, "center")

    def paint_ground(self, pen: Pen) -> theme.Colour:
        if self.why:
            fill, ink, rim = theme.NIGHT, theme.MUTED, faded(theme.LINE, 0.7)
        elif self.muted:
            fill, ink, rim = theme.KEY, theme.PAPER, theme.CLEAR
        elif self.outlined:
            fill, ink, rim = theme.KEY, self.fill, self.fill
        else:
            fill, ink, rim = self.fill, ink_on(self.fill), theme.CLEAR
        if self.highlighted:
            # A white ring is lost among white cards.
            fill = theme.GOLD if fill == theme.PAPER else fill
            pen.plate(pen.box.inset(-4), theme.WHITE, theme.RADIUS + 4)
        pen.plate(pen.box, blend(fill, ink, 0.25) if self.down else fill)
        if self.highlighted:
            pen.plate(pen.box, theme.NIGHT, outline=2)
        else:
            pen.plate(pen.box, rim, outline=1 if self.why else 3)
        return ink

    def _least_width(self) -> float:
        size = theme.BOARD_TEXT
        return max(
            text_width(self.text, size, bold=True), text_width(self.detail, size) + SHAPE * bool(self.target)
        )

    def _paint_lines(self, pen: Pen, box: Rect, ink: theme.Colour, align: str) -> None:
        size, label, detail = theme.BOARD_TEXT, self.text, self.detail
        if text_width(label, size, bold=True) > box.w:
            label = self._with_shape(label)
        shape = SHAPE * bool(self.target)
        if text_width(detail, size) + shape > box.w:
            detail, shape = self._with_shape(detail), 0
        if label:
            row, box = box.cut_top(LINE)
            pen.text(label, row.inset(0, -2), self.font_size, ink, bold=True, align=align)
        if detail:
            if align == "center":
                box = box.middle(min(box.w, text_width(detail, size) + shape), box.h)
            if shape:
                pen.art(shape_of(self.target), box.cut_left(shape - 4)[0], ink)
            pen.text(detail, box.cut_left(shape)[1], size, ink)

    def _with_shape(self, text: str) -> str:
        if self.target is None or self.target_name not in text:
            return text
        before, _name, after = text.rpartition(self.target_name)
        return before + shape_sign(self.target) + after


class SecondQuestion(Sheet):
    def __init__(self, offer: Offer, view: GameView, chosen: Callable[[Offer], object]) -> None:
        super().__init__()
        self._chosen = chosen
        title = Text(text=offer.question, font_size=28, bold=True, align="center", size_hint_y=0.3)
        keys = BoxLayout(spacing=px(8))
        for choice in offer.choices:
            fill = colour_of(view.seats[offer.target - 1]) if offer.target else theme.PAPER
            key = OfferKey(stacked=True, art_size=56, fill=fill, on_tap=self._choose)
            key.show(choice, view)
            keys.add_widget(key)
        cancel = Key(text=_("Cancel"), art="close", art_size=20, font_size=20, size_hint_y=0.42)
        cancel.bind(on_tap=lambda _key: the_shell().close_sheet())
        plate = Plate(orientation="vertical", padding=px(16), spacing=px(12), radius=18)
        plate.size_hint, plate.size = (None, None), (px(660), px(280))
        for part in (title, keys, cancel):
            plate.add_widget(part)
        self.add_widget(plate)

    def _choose(self, key: OfferKey) -> None:
        the_shell().close_sheet()
        if key.offer is not None:
            self._chosen(key.offer)
