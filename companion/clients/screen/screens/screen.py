"""The base classes of the screens."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from kivy.properties import StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion.clients.screen.base_app import BaseApp
from companion.clients.screen.draw.timeline import Task
from companion.engine.commands import ChangeSettings
from companion.engine.view.model import View
from companion.storage.store import Store

Answer = TypeVar("Answer")


class Screen(BoxLayout):
    """One screen. Only the one in view exists: going back, or a new language or size, builds it again.

    So whatever must outlive it is kept in the arguments that it was opened with, which `enter` receives.
    """

    layouts: ClassVar[tuple[str, ...]] = ()
    """The layouts that it needs before its own."""

    def __init__(self, app: BaseApp) -> None:
        self.app = app
        self.open = True
        self._tasks: list[Task] = []
        super().__init__()

    def enter(self, *args: Any, **kwargs: Any) -> None:
        """Fills the layout in."""

    def leave(self) -> None:
        self.open = False
        for task in self._tasks:
            task.cancel()

    def show(self, view: View) -> None:
        """Hears each new view. A change of mode or of game opens another screen instead."""

    def go_back(self) -> None:
        self.app.back()

    def change(self, **settings: object) -> None:
        self.app.send(ChangeSettings(settings))

    def panel_changed(self) -> None:
        """Hears that a box was plugged in or lost."""

    def phones_changed(self) -> None:
        """Hears that `app.phones.status` has changed."""

    def button_moved(self, button: int, down: bool) -> None:
        """Hears that any button went down or up."""

    def typed(self, text: str) -> bool:
        """Hears the keyboard, with "\\b" for Backspace and "\\n" for Enter, and says if it takes text."""
        return False

    def takes_touch(self, touch: Any) -> bool:
        """Hears that a finger has landed, and says whether the touch is to go no further."""
        return False

    def after(self, seconds: float, action: Callable[[], object]) -> Task:
        """Sets an alarm, which is called off if the screen is left."""
        return self._own(self.app.timeline.after(seconds, action))

    def tween(self, seconds: float, step: Callable[[float], object]) -> Task:
        """Starts an animation, which stops if the screen is left."""
        return self._own(self.app.timeline.tween(seconds, step))

    def ask(self, question: Callable[[Store], Answer], then: Callable[[Answer], object]) -> None:
        """Asks about the history or the saved players, and hears the answer if the screen is still open."""
        self.app.ask(question, lambda answer: self.open and then(answer))

    def _own(self, task: Task) -> Task:
        self._tasks = [*(other for other in self._tasks if other.live), task]
        return task


class Tools(BoxLayout):
    """The keys that a page's layout puts in the top bar."""


class Page(Screen):
    """A screen with a way back and a title. Its `Tools` stand at the right of the top bar."""

    title = StringProperty()

    @property
    def tools(self) -> Any:
        return self.ids.tools

    def on_kv_post(self, _base: Any) -> None:
        for tools in [child for child in self.children if isinstance(child, Tools)]:
            self.remove_widget(tools)
            self.tools.add_widget(tools)
