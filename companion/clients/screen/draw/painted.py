"""The basic widgets: those that paint themselves with a pen, once a frame at most, and rows of them."""

from functools import cache, lru_cache
from typing import Any, ClassVar

from kivy.core.window import Window
from kivy.graphics import (
    ClearBuffers,
    ClearColor,
    Color,
    Fbo,
    InstructionGroup,
    PopMatrix,
    PushMatrix,
    Rectangle,
    Translate,
)
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, Property, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.clients.screen.draw.geometry import Rect, px, units
from companion.clients.screen.draw.pen import Pen, Point, Writing
from kv import theme

_stale: dict["Painted", None] = {}


class Sized(Widget):
    """A widget that can take a fixed width or height, in design units, and not a share of its layout's."""

    size_hint_x: float | None
    size_hint_y: float | None
    fixed_width = NumericProperty(None)
    fixed_height = NumericProperty(None)

    def on_fixed_width(self, _widget: Any, width: float) -> None:
        self.size_hint_x, self.width = None, px(width)

    def on_fixed_height(self, _widget: Any, height: float) -> None:
        self.size_hint_y, self.height = None, px(height)


class Row(Sized, BoxLayout):
    """A box layout with the usual gap between its children."""


class Column(Row):
    """A row that runs downwards."""


class Painted(Sized):
    """A widget whose `paint` runs again when it moves, or one of a subclass's properties changes."""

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

    @property
    def box(self) -> Rect:
        return Rect(0, 0, units(self.width), units(self.height))

    def point_of(self, part: Rect) -> Point:
        """Gives the middle of a part of `box`, in the pixels that the widget is placed by."""
        return self.x + px(part.centre[0]), self.top - px(part.centre[1])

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
    """A picture. One whose size is animated is `moving`."""

    art = StringProperty()
    colour = ObjectProperty(theme.PAPER)
    angle = NumericProperty()
    moving = BooleanProperty(False)

    def paint(self, pen: Pen) -> None:
        if self.art:
            pen.art(self.art, pen.box, self.colour, self.angle, moving=self.moving)


class Plate(Painted, BoxLayout):
    """A box layout on a rounded ground."""

    fill = ObjectProperty(theme.PANEL)
    outline = ObjectProperty(theme.CLEAR)
    radius = NumericProperty(theme.RADIUS + 2)

    def paint(self, pen: Pen) -> None:
        pen.plate(pen.box, self.fill, self.radius)
        pen.plate(pen.box, self.outline, self.radius, outline=3)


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


class Backdrop:
    """A widget drawn as one picture until `close`, one at a time. It follows its looks, but not its place."""

    def __init__(self, widget: Any) -> None:
        self._canvas, self._home = widget.canvas, widget.parent.canvas
        x, y = round(widget.x), round(widget.y)
        size = round(widget.right) - x, round(widget.top) - y
        self._picture = _blank_picture(size)
        self._tint = Color(1, 1, 1)
        self._shown = InstructionGroup()
        copy = Rectangle(texture=self._picture.texture, pos=(x, y), size=size)
        for step in (self._picture, self._tint, copy):
            self._shown.add(step)
        self._swap(self._canvas, self._shown)
        wipe = ClearColor(*theme.NIGHT), ClearBuffers()
        for step in (*wipe, PushMatrix(), Translate(-x, -y), self._canvas, PopMatrix()):
            self._picture.add(step)

    def dim(self, share: float) -> None:
        """Fades the picture into the night behind."""
        self._tint.a = 1 - share

    def close(self) -> None:
        self._picture.clear()
        self._shown.clear()
        self._swap(self._shown, self._canvas)

    def _swap(self, old: Any, new: Any) -> None:
        index = self._home.indexof(old)
        self._home.remove(old)
        self._home.insert(index, new)


@lru_cache(maxsize=1)
def _blank_picture(size: tuple[int, int]) -> Any:
    """Makes the frame buffer, which is kept because each new one compiles a shader."""
    picture = Fbo(size=size)
    picture.texture.min_filter = picture.texture.mag_filter = "nearest"
    return picture
