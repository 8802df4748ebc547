"""How a card and Boomy look, wherever they are."""

from companion.games.gobomb.words.cards import card_title
from companion.ui.draw.pen import Pen, faded, text_width
from companion.ui.draw.rect import Rect
from kv import theme

CORNER = 7
EMBER = (0.76, 0.22, 0.05, 1.0)
"""Fire, dark enough to be seen on a card."""


def mood(timer: int) -> str:
    """Boomy's art."""
    return "boomy" if timer > 2 else "boomy-worried" if timer == 2 else "boomy-panicked"


def ink_of(card: str) -> theme.Colour:
    return EMBER if card.startswith("burn") else theme.NIGHT


def paint_face(pen: Pen, box: Rect, card: str, fill: theme.Colour = theme.PAPER) -> None:
    """A card too narrow for its title goes by its picture alone."""
    pen.plate(box, fill, CORNER)
    title, picture = card_title(card), box.inset(box.w * 0.14)
    narrowest = text_width(title, theme.SMALLEST_TEXT, bold=True)
    if narrowest <= box.w - 6:
        label, picture = box.inset(3, box.h * 0.08).cut_bottom(max(18, box.h * 0.2))
        label = label.middle(max(narrowest, box.w * 0.84), label.h)
        pen.text(title, label, box.w * 0.22, theme.NIGHT, bold=True, align="center")
    pen.art(card, picture.middle(box.w * 0.68), ink_of(card))


def paint_back(pen: Pen, box: Rect, colour: theme.Colour) -> None:
    pen.plate(box, colour, CORNER)
    pen.plate(box.inset(5), faded(theme.NIGHT, 0.35), CORNER - 3, outline=2)
    pen.text("?", box, box.h * 0.45, theme.NIGHT, bold=True, align="center")
