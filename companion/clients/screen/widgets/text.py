"""Plain text that fits itself into its space."""

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen
from kv import theme


class Text(Painted):
    """A label. `font_size` is in design units. The other properties are those of `Pen.text`."""

    text = StringProperty()
    font_size = NumericProperty(18)
    colour = ObjectProperty(theme.PAPER)
    bold = BooleanProperty(False)
    align = StringProperty("left")
    lines = NumericProperty(1)
    from_top = BooleanProperty(False)
    elide = BooleanProperty(False)

    def paint(self, pen: Pen) -> None:
        pen.text(
            self.text,
            pen.box,
            self.font_size,
            self.colour,
            bold=self.bold,
            align=self.align,
            lines=self.lines,
            top=self.from_top,
            elide=self.elide,
        )
