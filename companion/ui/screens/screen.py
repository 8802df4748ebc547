"""What every screen is."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from kivy.properties import StringProperty
from kivy.uix.boxlayout import BoxLayout

from companion.store.settings import Settings
from companion.store.store import Store
from companion.ui.draw.timeline import Task
from companion.ui.running import running
from companion.view.snapshot import Cause, Snapshot

Answer = TypeVar("Answer")


class Screen(BoxLayout):
    """Only the screen in view exists: going back, or a new language or size, builds it again.

    So whatever must outlive it is kept in the arguments that it was opened with, which `enter` receives.
    """

    at_table: ClassVar[bool] = False
    """Whether the game is in view, so that buttons and stand-ins play."""

    layouts: ClassVar[tuple[str, ...]] = ()
    """Layouts that it needs before its own."""

    def __init__(self) -> None:
        self.app = running()
        self.open = True
        self._tasks: list[Task] = []
        super().__init__()

    def enter(self, *args: Any, **kwargs: Any) -> None:
        """Fill the layout in."""

    def leave(self) -> None:
        self.open = False
        for task in self._tasks:
            task.cancel()

    def table_changed(self, now: Snapshot | None) -> None:
        if now is not None and now.cause is Cause.OPENED:
            self.app.restart_at("table")

    def settings_changed(self, settings: Settings) -> None:
        """A setting changed that needs no rebuilding."""

    def panel_changed(self) -> None:
        """A box was plugged in or lost."""

    def stand_ins_changed(self) -> None:
        """The stand-ins have begun or ceased to wait."""

    def takes(self, button: int) -> bool:
        """Away from the table: whether a press means something. Asked on the panel's thread."""
        return False

    def pressed(self, button: int) -> None:
        """A press that `takes` said yes to."""

    def button_moved(self, button: int, down: bool) -> None:
        """Any button went down or up."""

    def clock_ticked(self, seconds_left: int | None) -> None:
        """The turn clock counts."""

    def typed(self, text: str) -> bool:
        """Keyboard text, with "\\b" for Backspace and "\\n" for Enter. Says whether this screen takes it."""
        return False

    def touched(self) -> None:
        """A finger has come down, and is about to reach what is under it."""

    def after(self, seconds: float, action: Callable[[], object]) -> Task:
        """Unless the screen has been left by then."""
        return self._own(self.app.timeline.after(seconds, action))

    def tween(self, seconds: float, step: Callable[[float], object]) -> Task:
        """It stops when the screen is left."""
        return self._own(self.app.timeline.tween(seconds, step))

    def ask(self, question: Callable[[Store], Answer], then: Callable[[Answer], object]) -> None:
        """Use the store on the table's thread, and hear the answer on the screen's, if it is still open."""
        app = self.app

        def fetch() -> None:
            answer = question(app.engine.store)
            app.post(lambda: self.open and then(answer))

        app.engine.do(fetch)

    def _own(self, task: Task) -> Task:
        self._tasks = [*(other for other in self._tasks if other.live), task]
        return task


class Tools(BoxLayout):
    """In a page's layout: keys for the top bar."""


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
