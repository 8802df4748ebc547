"""A question that lies over the screen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from kivy.properties import StringProperty
from kivy.uix.anchorlayout import AnchorLayout

from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.shell import the_shell
from companion.clients.screen.widgets.key import Key
from companion.clients.screen.widgets.layouts import load_layout
from kv import theme


class Choice(NamedTuple):
    text: str
    action: Callable[[], object] | None = None
    fill: theme.Colour = theme.KEY
    art: str = ""

    def choose(self) -> None:
        if self.action is not None:
            self.action()


class Sheet(Painted, AnchorLayout):
    """Shades the screen behind its one child. A touch beside the child closes it."""

    lasting = False
    """Whether it stays until it is answered, whatever happens behind it."""

    def paint(self, pen: Pen) -> None:
        pen.plate(pen.box, theme.SHADE, 0)

    def on_touch_down(self, touch: Any) -> bool:
        if any(child.collide_point(*touch.pos) for child in self.children):
            super().on_touch_down(touch)
        else:
            the_shell().touch_beside_sheet(touch)
        return True


class Question(Sheet):
    title = StringProperty()
    text = StringProperty()

    def __init__(self, title: str, text: str, choices: Sequence[Choice]) -> None:
        load_layout("widgets/question")
        super().__init__(title=title, text=text)
        for choice in choices:
            key = Key(text=choice.text, fill=choice.fill, art=choice.art)
            key.bind(on_tap=partial(self._choose, choice))
            self.ids.choices.add_widget(key)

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
