"""The ring that a lesson draws round the thing to tap."""

from collections.abc import Iterator
from typing import Any

from kivy.properties import NumericProperty, ObjectProperty

from companion.core.move import Move
from companion.ui.draw.painted import Painted
from companion.ui.draw.pen import Pen, faded
from companion.ui.draw.rect import Rect, around
from companion.ui.draw.scale import units
from companion.ui.shell.shell import the_shell
from companion.ui.widgets.key import Tappable
from kv import theme


class Ring(Painted):
    """Lies over the whole window, sheets included. It closes in on its control as `closed` goes to 1."""

    awaited = ObjectProperty(None, allownone=True)
    closed = NumericProperty(1)

    def control(self) -> Any:
        """The one that makes the move, or else the one that leads to it."""
        if self.awaited is None:
            return None
        shell, (seat, verb, args) = the_shell(), self.awaited
        leading = [
            control
            for control in _controls(shell.sheet or shell.screen)
            if control.meaning == Move(seat, verb, args[: len(control.meaning.args)])
        ]
        return max(leading, key=lambda control: len(control.meaning.args), default=None)

    def paint(self, pen: Pen) -> None:
        control = self.control()
        if control is None:
            return
        x, y = control.to_window(*control.center)
        box = around((units(x - self.x), units(self.top - y)), units(control.width), units(control.height))
        ring = box.inset(-6 - 22 * (1 - self.closed) ** 2)
        pen.plate(ring.inset(-2), faded(theme.NIGHT, self.closed), 18, outline=8)
        pen.plate(ring, faded(theme.MINT, self.closed), 16, outline=5)
        self._paint_pointer(pen, ring)

    def _paint_pointer(self, pen: Pen, ring: Rect) -> None:
        """It sits on the lower corner where there is room, clear of the coach's words above the tray."""
        below = ring.y + ring.h - 2
        disc = around(
            (min(ring.x + ring.w - 2, pen.box.w - 18), below if below + 19 < pen.box.h else ring.y + 2), 34
        )
        pen.plate(disc.inset(-2), faded(theme.NIGHT, self.closed), 19)
        pen.plate(disc, faded(theme.MINT, self.closed), 17)
        pen.art("hand", disc.middle(22), faded(theme.NIGHT, self.closed))


def _controls(widget: Any) -> Iterator[Any]:
    """Those in view that stand for a move."""
    if widget.opacity and min(widget.size) >= 1:
        if isinstance(widget, Tappable) and isinstance(widget.meaning, Move):
            yield widget
        for child in widget.children:
            yield from _controls(child)
