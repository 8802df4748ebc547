"""Which screen is in view, and the way back from it."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from companion.engine.engine import Engine
from companion.ui.screens import MODULES
from companion.ui.screens.screen import Screen
from companion.ui.shell.shell import Shell
from companion.ui.widgets.layouts import load_layout


class Visit(NamedTuple):
    name: str
    arguments: dict[str, Any]


class Navigator:
    """A screen's module and layout load on its first visit."""

    def __init__(self, shell: Shell, engine: Engine, post: Callable[[Callable[[], object]], None]) -> None:
        self._shell = shell
        self._station = engine
        self._post = post
        self._visits: list[Visit] = []
        self._screen: Screen | None = None

    @property
    def screen(self) -> Screen:
        assert self._screen is not None
        return self._screen

    def go(self, name: str, /, **arguments: Any) -> None:
        self._visits.append(Visit(name, arguments))
        self.rebuild()

    def back(self, steps: int = 1) -> None:
        """To the screen before, or else home."""
        self._visits = self._visits[:-steps] or [Visit("home", {})]
        self.rebuild()

    def restart_at(self, name: str, /, **arguments: Any) -> None:
        """Go there, and forget the way."""
        self._visits = [Visit(name, arguments)]
        self.rebuild()

    def remember(self, **arguments: Any) -> None:
        """Enter the screen in view with these as well, whenever it is built again."""
        self._visits[-1].arguments.update(arguments)

    def rebuild(self) -> None:
        name, arguments = self._visits[-1]
        module = import_module(MODULES[name])
        kind = getattr(module, name.title().replace("_", "") + "Screen")
        for layout in (*kind.layouts, name):
            load_layout(layout)
        if self._screen is not None:
            self._screen.leave()
        screen: Screen = kind()
        self._screen = screen
        self._shell.show(screen)
        engine = self._station
        engine.presses.divert = None if screen.at_table else lambda _button: False
        engine.attend(screen.at_table)
        engine.do(lambda: engine.signals.stand(engine.table.now))
        screen.enter(**arguments)
        # The panel's thread may ask at any instant, and until now the screen could not have answered.
        if screen.open and not screen.at_table:
            engine.presses.divert = partial(self._offer_press, screen)

    def _offer_press(self, screen: Screen, button: int) -> bool:
        taken = screen.takes(button)
        if taken:
            self._post(lambda: screen.pressed(button) if screen.open else None)
        return taken
