"""What the bars above and below a board show."""

from kivy.properties import BooleanProperty, ListProperty, ObjectProperty, StringProperty

from companion.core.language import _
from companion.ui.draw.painted import Painted
from companion.ui.draw.pen import Pen, text_width
from companion.ui.shell.shell import the_shell
from companion.ui.widgets.badge import paint_light
from companion.ui.widgets.key import Tappable
from kv import theme

BETWEEN = "  •  "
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
            below, box = box.cut_bottom(21)
            pen.text(self.aside, below, small, theme.MUTED)
            aside = 0
        room = box.cut_right(pips + aside)[1]
        lines = 1 if text_width(self.text, 20, bold=True) <= room.w else 2
        taken = pen.text(self.text, room, 30 if lines == 1 else 20, self.colour, bold=True, lines=lines)
        rest = box.cut_left(taken.w)[1]
        for left in self.pips:
            pip, rest = rest.cut_left(PIP)
            pen.plate(pip.middle(16).moved(4, 1), self.colour, 8, outline=0 if left else 3)
        if aside:
            pen.text(self.aside, rest.cut_left(14)[1].moved(0, 2), small, theme.MUTED)


class Instructions(Tappable):
    """What to do with the real pieces, and what the next player's button would do. A tap shows it large."""

    lines = ListProperty()
    idle = BooleanProperty(False)
    seat = ObjectProperty(None, allownone=True)
    press = StringProperty()
    hold = StringProperty()
    art = StringProperty("hand")

    def button_words(self) -> list[str]:
        meanings = ((_("Press: {action}"), self.press), (_("Hold: {action}"), self.hold))
        return [template.format(action=action) for template, action in meanings if action]

    def paint(self, pen: Pen) -> None:
        pen.plate(pen.box, theme.PANEL)
        box = pen.box.inset(10, 2)
        if meanings := self.button_words():
            width = min(210, max(text_width(meaning, 15) for meaning in meanings))
            words, box = box.cut_right(width, 6)
            light, box = box.cut_right(30, 10)
            if self.seat is None:
                pen.plate(light.middle(24), theme.MUTED, 12, outline=3)
            else:
                paint_light(pen, light, self.seat, 1)
            pen.text("\n".join(meanings), words, 15, lines=2)
        if self.idle and not self.lines:
            pen.text(_("Nothing to move on the table"), box.inset(4, 0), 18, theme.MUTED)
        if self.lines:
            mark, box = box.cut_left(26, 10)
            pen.art(self.art, mark, theme.GOLD)
            text = BETWEEN.join(self.lines)
            if text_width(text, 18, bold=True) <= box.w:
                pen.text(text, box, 21, bold=True, elide=True)
            else:
                pen.text(self._in_two_rows(box.w) or text, box, 17, bold=True, lines=2, elide=True)

    def _in_two_rows(self, width: float) -> str | None:
        """Broken between two instructions, with as many in the first row as fit, if the rest fit too."""
        for cut in reversed(range(1, len(self.lines))):
            rows = BETWEEN.join(self.lines[:cut]), BETWEEN.join(self.lines[cut:])
            if all(text_width(row, 17, bold=True) <= width for row in rows):
                return "\n".join(rows)
        return None

    def on_tap(self) -> None:
        the_shell().say("\n".join(self.lines))
