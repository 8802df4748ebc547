"""The cards of the round that has just ended, each with what it did."""

from kivy.properties import ObjectProperty

from companion.clients.screen.draw.geometry import Rect
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.games.gobomb.screen import faces
from companion.games.gobomb.state import EFFECTS
from companion.games.gobomb.view import RowCard
from kv import theme

Players = dict[int, faces.PlayerLook]


class RowAsList(Painted):
    """A line a card, under the timer. `players` are by seat."""

    cards = ObjectProperty(())
    players = ObjectProperty({})

    def paint(self, pen: Pen) -> None:
        if not self.cards:
            return
        pen.plate(pen.box, theme.PANEL)
        worded = _words_fit(self.cards, pen.box.w - 46 - pen.box.h / len(self.cards))
        for card, line in zip(self.cards, pen.box.inset(8, 4).rows(len(self.cards)), strict=True):
            owner, rest = line.cut_left(18, 6)
            picture, words = rest.cut_left(line.h, 6)
            if card.seat is not None:
                seat = self.players[card.seat].seat
                pen.art(shape_of(seat), owner, colour_of(seat))
            pen.art(card.card, picture, _tint(card))
            _paint_did(pen, words, card, self.players, "left", worded=worded)


def paint_row(pen: Pen, row: Rect, cards: tuple[RowCard, ...], players: Players) -> None:
    """Paints the cards side by side, as they lie on the table."""
    boxes = row.columns(len(cards), 4)
    worded = _words_fit(cards, boxes[0].w - 8)
    for card, box in zip(cards, boxes, strict=True):
        pen.plate(box, theme.PANEL)
        if card.fatal:
            pen.plate(box, theme.FIRE, outline=2)
        owner, rest = box.inset(4, 8).cut_top(28, 4)
        words, picture = rest.cut_bottom(28, 4)
        if card.seat is None:
            pen.text(card.title, owner, 20, theme.MUTED, bold=True, align="center")
        else:
            faces.paint_player(pen, owner, players[card.seat], 20, centred=True)
        if card.card != card.acts_as:
            copy, picture = picture.middle(picture.h + 36, picture.h).cut_left(32, 4)
            pen.art(card.card, copy, theme.MUTED)
        pen.art(card.acts_as, picture, _tint(card))
        _paint_did(pen, words, card, players, "center", worded=worded)


def _words_fit(cards: tuple[RowCard, ...], width: float) -> bool:
    return all(faces.fits(card.did, width) for card in cards)


def _paint_did(pen: Pen, box: Rect, card: RowCard, players: Players, align: str, *, worded: bool) -> None:
    """Boomy's move is a picture unless it is `worded`."""
    if worded or not EFFECTS[card.acts_as].steps:
        pen.text(card.did, box, theme.BOARD_TEXT, theme.FIRE if card.fatal else theme.PAPER, align=align)
        return
    seat, side = players[card.holder].seat, min(box.h, 28)
    box = box.middle(3 * side, side) if align == "center" else box._replace(w=3 * side)
    boomy, arrow, shape = box.columns(3)
    pen.art("boomy", boomy)
    pen.art("next", arrow.inset(4), theme.MUTED)
    pen.art(shape_of(seat), shape.inset(3), colour_of(seat))


def _tint(card: RowCard) -> theme.Colour:
    return theme.FIRE if EFFECTS[card.acts_as].burns else theme.PAPER
