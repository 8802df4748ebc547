"""What a list shows while it has nothing in it."""

from kivy.properties import BooleanProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen
from kv import theme


class Listing(Painted, BoxLayout):
    """A box layout that, while `empty`, says what will come to fill it."""

    empty = BooleanProperty(False)
    art = StringProperty()
    title = StringProperty()
    sentence = StringProperty()

    def paint(self, pen: Pen) -> None:
        if not self.empty:
            return
        pen.plate(pen.box, theme.PANEL)
        picture, words = pen.box.middle(520, 250).cut_top(128, 16)
        pen.plate(picture.middle(128), theme.RAISED, 64)
        pen.art(self.art, picture.middle(72), theme.GOLD)
        heading, below = words.cut_top(38, 4)
        pen.text(self.title, heading, 28, bold=True, align="center")
        pen.text(self.sentence, below, 18, theme.MUTED, align="center", lines=0, top=True)
