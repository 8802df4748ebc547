"""The mock panel on screen: badges show its lights, and touches and keys 1 to 6 push its buttons."""

from collections.abc import Hashable
from typing import Any
from weakref import WeakSet

from hardware.auto import AutoPanel
from hardware.mock import MockPanel
from hardware.panel import Panel


class ScreenLights:
    """A watcher has a `button` and a `level`. While `still`, a light that beats stays as it is."""

    def __init__(self, panel: Panel) -> None:
        self.still = False
        self._panel = panel
        mock = panel.fallback if isinstance(panel, AutoPanel) else panel
        self._mock = mock if isinstance(mock, MockPanel) else None
        self._levels: dict[int, int] = {}
        self._watchers: WeakSet[Any] = WeakSet()
        self._pushed: dict[Hashable, int] = {}

    @property
    def on_screen(self) -> bool:
        return self._panel.status.kind == "mock"

    def watch(self, watcher: Any) -> None:
        self._watchers.add(watcher)
        watcher.level = self._levels.get(watcher.button, 0)

    def note(self, light: int, level: int) -> bool:
        """Notes a light's level, on any thread, and says whether `refresh` is due."""
        self._levels[light] = level
        return self.on_screen and not self.still

    def refresh(self) -> None:
        for watcher in self._watchers:
            watcher.level = self._levels.get(watcher.button, 0)

    def panel_changed(self) -> None:
        for watcher in self._watchers:
            watcher.repaint()
        self.refresh()

    def push(self, button: int, finger: Hashable) -> None:
        if self._mock is not None and finger not in self._pushed:
            self._pushed[finger] = button
            self._mock.push(button)

    def release(self, finger: Hashable) -> None:
        button = self._pushed.pop(finger, None)
        if self._mock is not None and button is not None:
            self._mock.release(button)
