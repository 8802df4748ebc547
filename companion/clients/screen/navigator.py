"""Which screen is in view, and the way back from it."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Visit(NamedTuple):
    name: str
    arguments: dict[str, Any]


class Navigator:
    """Keeps the trail of visits, and has `show` build the last one."""

    def __init__(self, show: Callable[[Visit], None]) -> None:
        self._show = show
        self._visits: list[Visit] = []

    def go(self, name: str, /, **arguments: Any) -> None:
        self._visits.append(Visit(name, arguments))
        self.rebuild()

    def back(self, steps: int = 1) -> None:
        """Goes to the screen before, or else home."""
        self._visits = self._visits[:-steps] or [Visit("home", {})]
        self.rebuild()

    def restart_at(self, name: str, /, **arguments: Any) -> None:
        """Goes there, and forgets the way."""
        self._visits = [Visit(name, arguments)]
        self.rebuild()

    def remember(self, **arguments: Any) -> None:
        """Gives the screen in view these arguments as well, whenever it is built again."""
        self._visits[-1].arguments.update(arguments)

    def rebuild(self) -> None:
        self._show(self._visits[-1])
