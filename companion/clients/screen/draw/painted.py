"""Widgets that paint themselves with a pen, once a frame at most."""

from functools import cache
from typing import Any, ClassVar

from kivy.core.window import Window
from kivy.graphics import InstructionGroup
from kivy.properties import NumericProperty, ObjectProperty, Property, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.clients.screen.draw.pen import Pen, Writing
from kv import theme

_stale: dict["Painted", None] = {}


class Painted(Widget):
    """Override `paint`. It runs again when the widget moves, or one of a subclass's properties changes."""

    unseen: ClassVar[tuple[str, ...]] = ()
    """Properties that make no difference to its looks."""

    def __init__(self, **properties: Any) -> None:
        self.writings: list[Writing] = []
        self._group = InstructionGroup()
        super().__init__(**properties)
        self.canvas.before.add(self._group)
        kind: Any = type(self)
        for name in _painted_properties(kind):
            self.fbind(name, self.repaint)
        self.repaint()

    def paint(self, pen: Pen) -> None:
        """Paints the widget. A subclass overrides it."""

    def repaint(self, *_: object) -> None:
        if not _stale:
            Window.canvas.ask_update()
        _stale[self] = None

    def _paint_now(self) -> None:
        self._group.clear()
        pen = Pen(self, self._group)
        if self.width >= 1 and self.height >= 1:
            self.paint(pen)
        self.writings = pen.writings


def paint_stale(*_: object) -> None:
    """Runs just before a frame, when the layout has settled, so no text is drawn at a passing size."""
    while _stale:
        widget, _none = _stale.popitem()
        if widget.parent is not None:
            widget._paint_now()


@cache
def _painted_properties(kind: Any) -> list[str]:
    own = (vars(base) for base in kind.__mro__ if issubclass(base, Painted))
    declared = [name for members in own for name, member in members.items() if isinstance(member, Property)]
    return ["pos", "size", "parent", *(name for name in declared if name not in kind.unseen)]


Window.bind(on_draw=paint_stale)


class Art(Painted):
    art = StringProperty()
    colour = ObjectProperty(theme.PAPER)
    angle = NumericProperty()

    def paint(self, pen: Pen) -> None:
        if self.art:
            pen.art(self.art, pen.box, self.colour, self.angle)


class Plate(Painted, BoxLayout):
    """A box layout on a rounded ground."""

    fill = ObjectProperty(theme.PANEL)
    outline = ObjectProperty(theme.CLEAR)
    radius = NumericProperty(theme.RADIUS + 2)

    def paint(self, pen: Pen) -> None:
        pen.plate(pen.box, self.fill, self.radius)
        pen.plate(pen.box, self.outline, self.radius, outline=3)
