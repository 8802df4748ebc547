"""What a list shows while it has nothing in it."""

from companion.ui.pen import Pen
from kv import theme


def paint_empty(pen: Pen, art: str, title: str, sentence: str) -> None:
    pen.plate(pen.box, theme.PANEL)
    picture, words = pen.box.middle(520, 250).cut_top(128, 16)
    pen.plate(picture.middle(128), theme.RAISED, 64)
    pen.art(art, picture.middle(72), theme.GOLD)
    heading, below = words.cut_top(38, 4)
    pen.text(title, heading, 28, bold=True, align="center")
    pen.text(sentence, below, 18, theme.MUTED, align="center", lines=0, top=True)
