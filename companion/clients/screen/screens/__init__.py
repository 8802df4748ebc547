"""The screens that all games share, and their base classes.

`app.go("log")` opens `log.LogScreen`, laid out by `kv/screens/log.kv`.
"""

import threading
from collections.abc import Callable
from contextvars import copy_context
from datetime import datetime
from functools import partial
from typing import Any, ClassVar, TypeVar

from kivy.properties import StringProperty
from kivy.uix.layout import Layout

from companion.clients.screen.base_app import BaseApp
from companion.clients.screen.draw.painted import Column, Row
from companion.clients.screen.draw.timeline import Task
from companion.clients.screen.shell import Message
from companion.core import Failure
from companion.core.language import _
from companion.engine.commands import ChangeSettings, Pause
from companion.engine.view.model import GameView, View
from companion.storage.store import Store

Answer = TypeVar("Answer")

_SCREENS = {
    "home": ("home", "games"),
    "seating": ("seating",),
    "players": ("players", "player"),
    "house_rules": ("house_rules", "check_cards"),
    "rules": ("rules", "setup_picture"),
    "table": ("table", "lesson"),
    "result": ("result",),
    "menu": ("menu", "seats", "latecomer"),
    "log": ("log", "change_move"),
    "match": ("match",),
    "phones": ("phones",),
    "history": ("history", "standings"),
    "review": ("review", "correct_game", "bg_stats"),
    "settings": ("settings", "sound", "about"),
    "machine": ("doctor", "date", "touch_check"),
    "hardware": ("hardware",),
}
MODULES = {name: f"{__name__}.{module}" for module, names in _SCREENS.items() for name in names}
"""The module of each screen, by the screen's name."""


class Screen(Column):
    """One screen. Only the one in view exists: going back, or a new language or size, builds it again.

    So whatever must outlive it is kept in the arguments that it was opened with, which `enter` receives.
    """

    layouts: ClassVar[tuple[str, ...]] = ()
    """The layouts that it needs before its own."""
    has_card: ClassVar[bool] = False
    """Whether it shows the table's questions itself. Over any other screen they are a sheet."""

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

    def show_message(self, message: Message) -> bool:
        """Shows a message over the widget with the id heading, and says whether there was room."""
        if message.text:  # A screen that has only just been built has no sizes yet.
            layouts = [widget for widget in self.app.shell.walk(restrict=True) if isinstance(widget, Layout)]
            for layout in (*reversed(layouts), *layouts):
                layout.do_layout()
        return self.app.shell.toast.show(message.text, None if message.remedy else self.ids.get("heading"))

    def keeps_message(self, touch: Any) -> bool:
        """Says whether a touch leaves the message up. Any other puts it away."""
        return False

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


class Tools(Row):
    """The keys that a page's layout puts in the top bar."""


class Page(Screen):
    """A screen with a way back and a title. Its `Tools` stand at the right of the top bar."""

    title = StringProperty()

    def on_kv_post(self, _base: Any) -> None:
        for tools in [child for child in self.children if isinstance(child, Tools)]:
            self.remove_widget(tools)
            self.ids.bar.add_widget(tools)


class GamePage(Page):
    """A page about the game on the table, which is paused while it is open."""

    game: GameView

    def enter(self) -> None:
        self.app.send(Pause(True))
        self.show(self.app.view)

    def show(self, view: View) -> None:
        if view.game is None:
            self.after(0, self.app.restart)
        else:
            self.game = view.game
            self.show_game(view.game)

    def show_game(self, game: GameView) -> None:
        """Draws the page, on entering and at every change."""


THREAD_NAME = "background"


def in_background(
    app: BaseApp,
    work: Callable[[], Answer],
    then: Callable[[Answer], object],
    refused: Callable[[], object] | None = None,
) -> None:
    """Runs a slow call to the machine on another thread.

    `then` hears the answer on the screen's thread. If the machine refuses, the screen says why.
    """

    def run() -> None:
        try:
            answer = work()
        except Failure as error:
            app.post(partial(app.say, str(error)))
            if refused is not None:
                app.post(refused)
        except Exception as error:
            app.post(partial(app.handle_exception, error))
        else:
            app.post(partial(then, answer))

    threading.Thread(target=copy_context().run, args=(run,), name=THREAD_NAME, daemon=True).start()


def date_words(date: str | None) -> str:
    try:
        day = datetime.fromisoformat(date or "")
    except ValueError:
        return _("no date")
    months = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()
    return _("{day} {month} {year}").format(day=day.day, month=months[day.month - 1], year=day.year)
