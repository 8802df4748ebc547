"""The widgets that screens are made of. Here are the containers, and the loader of the layouts in `kv/`."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from importlib.resources import files
from typing import Any, NamedTuple, TypeVar

from kivy.graphics import PopMatrix, PushMatrix, Rotate
from kivy.lang import Builder
from kivy.properties import BooleanProperty, NumericProperty, StringProperty
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.clients.screen.draw.painted import Column, Painted, Row
from companion.clients.screen.draw.pen import Pen, text_width
from companion.clients.screen.shell import the_shell
from companion.clients.screen.widgets import badge, controls  # noqa: F401
from companion.clients.screen.widgets.key import Key
from kv import theme

Item = TypeVar("Item")


@cache
def load_layout(name: str) -> None:
    if name != "widgets/base":
        load_layout("widgets/base")
    Builder.load_string(files("kv").joinpath(f"{name}.kv").read_text("utf-8"), filename=f"{name}.kv")


def set_children(layout: Any, widgets: Iterable[Any], slots: int = 0) -> None:
    """Makes these a layout's children, unless they are already. Blanks fill any `slots` that are left."""
    children = list(widgets)
    children += [Widget() for _blank in range(slots - len(children))]
    if layout.children[::-1] != children:
        layout.clear_widgets()
        for child in children:
            layout.add_widget(child)
        # A touch that cut an animation short may be about to land on them.
        layout.do_layout()


class Facing(BoxLayout):
    """A container whose children are drawn and touched upside down while it is `turned`."""

    turned = BooleanProperty(False)

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        with self.canvas.before:
            PushMatrix()
            self._rotation = Rotate()
        with self.canvas.after:
            PopMatrix()
        for name in ("turned", "center"):
            self.fbind(name, self._turn)
        self._turn()

    def to_local(self, x: float, y: float, **_: object) -> tuple[float, float]:
        return (2 * self.center_x - x, 2 * self.center_y - y) if self.turned else (x, y)

    to_parent = to_local

    def on_touch_down(self, touch: Any) -> bool:
        touch.push()
        touch.apply_transform_2d(self.to_local)
        try:
            return bool(super().on_touch_down(touch))
        finally:
            touch.pop()

    def _turn(self, *_: object) -> None:
        self._rotation.origin = round(2 * self.center_x) / 2, round(2 * self.center_y) / 2
        self._rotation.angle = 180 if self.turned else 0


class Pager(BoxLayout):
    """The keys to turn pages with. It takes no room while there is only one. `page` counts from 0."""

    page = NumericProperty(0)
    pages = NumericProperty(1)

    def count(self, items: int, per_page: int) -> range:
        """Sets the number of pages, and returns the indexes of the items on this one."""
        self.pages = max(1, -(-items // per_page))
        self.turn(0)
        return range(self.page * per_page, min(items, (self.page + 1) * per_page))

    def page_of(self, items: Sequence[Item], per_page: int) -> list[Item]:
        return [items[index] for index in self.count(len(items), per_page)]

    def turn(self, pages: int) -> None:
        """Forwards or backwards, as far as there are pages."""
        self.page = max(0, min(self.pages - 1, self.page + pages))

    def on_touch_down(self, touch: Any) -> bool:
        return bool(self.pages > 1 and super().on_touch_down(touch))


class Listing(Painted, Column):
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


WIDEST = 84


class Alerts(Row):
    """A key for each of the shell's lasting warnings, which explains it."""

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        shell = the_shell()
        shell.bind(alerts=self._show)
        self._show(shell, shell.alerts)

    def _show(self, _shell: Any, alerts: dict[str, str]) -> None:
        self.clear_widgets()
        for title, sentence in alerts.items():
            width = min(WIDEST, text_width(title, 14, bold=True) + 16)
            key = Key(text=title, help=sentence, fill=theme.FIRE, font_size=14, fixed_width=width)
            key.bind(on_tap=lambda tapped: the_shell().say(tapped.help))
            self.add_widget(key)


class Choice(NamedTuple):
    text: str
    action: Callable[[], object] | None = None
    fill: theme.Colour = theme.KEY
    art: str = ""

    def choose(self) -> None:
        if self.action is not None:
            self.action()


class Question(Painted, AnchorLayout):
    """A sheet that shades the screen behind it. A touch beside it closes it."""

    title = StringProperty()
    text = StringProperty()

    lasting = False
    """Whether it stays until it is answered, whatever happens behind it."""

    def __init__(self, title: str, text: str, choices: Sequence[Choice]) -> None:
        load_layout("widgets/question")
        super().__init__(title=title, text=text)
        for each in choices:
            key = Key(text=each.text, fill=each.fill, art=each.art, on_tap=partial(self._choose, each))
            self.ids.choices.add_widget(key)

    def paint(self, pen: Pen) -> None:
        pen.plate(pen.box, theme.SHADE, 0)

    def on_touch_down(self, touch: Any) -> bool:
        if self.children[0].collide_point(*touch.pos):
            super().on_touch_down(touch)
        else:
            the_shell().touch_beside_sheet(touch)
        return True

    def _choose(self, choice: Choice, _key: Key) -> None:
        the_shell().close_sheet()
        choice.choose()


class TableQuestion(Question):
    """One of the engine's questions, which stays until the engine has its answer."""

    lasting = True

    def __init__(self, about: str, text: str, choices: Sequence[Choice]) -> None:
        super().__init__("", text, choices)
        self.about = about

    def on_touch_down(self, touch: Any) -> bool:
        AnchorLayout.on_touch_down(self, touch)
        return True

    def _choose(self, choice: Choice, _key: Key) -> None:
        choice.choose()
