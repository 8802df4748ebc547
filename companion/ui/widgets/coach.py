"""What a lesson adds to the table screen: the coach's words, and a ring round the thing to tap."""

from collections.abc import Iterator
from typing import Any

from kivy.properties import NumericProperty, ObjectProperty, StringProperty

from companion.core.language import _
from companion.core.move import Move
from companion.ui.draw.painted import Painted
from companion.ui.draw.pen import Pen, faded, text_width
from companion.ui.draw.rect import Rect, around
from companion.ui.draw.scale import units
from companion.ui.shell.shell import the_shell
from companion.ui.widgets.bars import BETWEEN, Instructions
from companion.ui.widgets.key import Tappable
from companion.view.model import LessonView
from kv import theme


class Coach(Instructions):
    """Bright while it waits for the learner. `recap` is the last move in words."""

    stage = ObjectProperty(None, allownone=True)
    recap = StringProperty()

    def paint(self, pen: Pen) -> None:
        stage: LessonView | None = self.stage
        if stage is None:
            return
        ink = theme.NIGHT if stage.text else theme.PAPER
        pen.plate(pen.box, theme.MINT if stage.text else theme.PANEL)
        footer, box = pen.box.inset(10, 3).cut_bottom(18)
        mark, box = box.cut_left(34, 10)
        pen.art("trophy" if stage.over else "hint" if stage.text else "eye", mark, ink)
        pen.text(stage.text or self.recap, box, 19, ink, bold=True, lines=2, elide=not stage.text)
        count, footer = footer.cut_left(40, 4)
        pen.text(f"{min(stage.done + 1, stage.steps)}/{stage.steps}", count, 14, ink, bold=True)
        track, footer = footer.cut_left(min(footer.w, 208), 10)
        for step, dash in enumerate(track.middle(track.w, 6).columns(stage.steps, 3)):
            pen.plate(dash, ink if step <= stage.done else faded(ink, 0.25), 3)
        aside = BETWEEN.join(self.button_words()) if stage.text else _("Watch what happens")
        if text_width(aside, 14) <= footer.w:
            pen.text(aside, footer, 14, ink, align="right")

    def on_tap(self) -> None:
        """Its words are already whole."""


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
        disc = around((min(ring.x + ring.w - 2, pen.box.w - 18), ring.y + 2), 34)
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
