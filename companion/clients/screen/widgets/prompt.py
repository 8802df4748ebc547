"""The headline of the table screen."""

from kivy.properties import ObjectProperty, StringProperty

from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, text_width
from kv import theme

PIP = 22


class Prompt(Painted):
    """Who is to do what, a dot for each action that `pips` has, and a smaller `aside`."""

    text = StringProperty()
    aside = StringProperty()
    pips = ObjectProperty(())
    colour = ObjectProperty(theme.PAPER)

    def paint(self, pen: Pen) -> None:
        box, small = pen.box.inset(6, 0), theme.BOARD_TEXT
        pips, aside = PIP * len(self.pips), text_width(self.aside, small) + 14 * bool(self.aside)
        if self.aside and text_width(self.text, 24, bold=True) + pips + aside > box.w:
            aside = 0
            if max(text_width(self.text, small, bold=True) + pips, text_width(self.aside, small)) <= box.w:
                below, box = box.cut_bottom(21)
                pen.text(self.aside, below, small, theme.MUTED)
        room = box.cut_right(pips + aside)[1]
        lines = 1 if text_width(self.text, 20, bold=True) <= room.w else 2
        taken = pen.text(self.text, room, 30 if lines == 1 else 20, self.colour, bold=True, lines=lines)
        rest = box.cut_left(taken.w)[1]
        for left in self.pips:
            pip, rest = rest.cut_left(PIP)
            pen.plate(pip.middle(16).moved(4, 1), self.colour, 8, outline=0 if left else 3)
        if aside:
            pen.text(self.aside, rest.cut_left(14)[1].moved(0, 2), small, theme.MUTED)
