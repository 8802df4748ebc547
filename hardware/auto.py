"""A USB box whenever one answers, and another panel the rest of the time."""

import threading

from hardware.panel import Cause, Panel, PanelListener, Status, let_go

# Having no box is no fault under `auto`, but being shut out of a likely one is worth saying.
WORTH_SAYING = (Cause.NO_PERMISSION, Cause.PORT_BUSY)


class AutoPanel:
    def __init__(self, box: Panel, fallback: Panel) -> None:
        self.box = box
        self.fallback = fallback
        self.status = fallback.status
        self._lock = threading.RLock()
        self._active = fallback
        self._had_box = False
        self._lights: dict[int, int] = {}
        self._tone = 0

    def open(self, listener: PanelListener) -> None:
        self._gates = {panel: _Gate(self, panel, listener) for panel in (self.fallback, self.box)}
        for panel, gate in self._gates.items():
            panel.open(gate)

    def set_light(self, light: int, level: int) -> None:
        with self._lock:
            self._lights[light] = level
            self._active.set_light(light, level)

    def set_tone(self, hz: int) -> None:
        with self._lock:
            self._tone = hz
            self._active.set_tone(hz)

    def close(self) -> None:
        self.fallback.close()
        self.box.close()

    def is_active(self, panel: Panel) -> bool:
        return panel is self._active

    def reconsider(self, listener: PanelListener) -> None:
        box = self.box.status
        self._had_box |= box.connected
        # With nothing real to fall back on, a lost box stays the panel, so that its loss is shown.
        use_box = box.connected or (self._had_box and self.fallback.status.kind == "mock")
        wanted, leaving = (self.box if use_box else self.fallback), self._active
        if wanted is not leaving:
            self._hand_over(wanted)
            self._gates[leaving].let_go()
        status = wanted.status
        if box.problem and box.problem.cause in WORTH_SAYING:
            status = status._replace(problem=box.problem)
        if status != self.status:
            self.status = status
            listener.status_changed(status)

    def _hand_over(self, panel: Panel) -> None:
        with self._lock:
            for light, level in self._lights.items():
                self._active.set_light(light, 0)
                panel.set_light(light, level)
            self._active.set_tone(0)
            panel.set_tone(self._tone)
            self._active = panel


class _Gate:
    """Passes on one panel's buttons while it is the one in use."""

    def __init__(self, auto: AutoPanel, panel: Panel, listener: PanelListener) -> None:
        self._auto, self._panel, self._listener = auto, panel, listener
        self._down: set[int] = set()

    def edge(self, button: int, down: bool) -> None:
        if self._auto.is_active(self._panel):
            (self._down.add if down else self._down.discard)(button)
            self._listener.edge(button, down)

    def held(self, button: int) -> None:
        if self._auto.is_active(self._panel):
            self._down.add(button)
            self._listener.held(button)

    def defer_hold(self, button: int, deferred: bool) -> None:
        if self._auto.is_active(self._panel):
            self._listener.defer_hold(button, deferred)

    def key(self, button: int, key: int) -> None:
        if self._auto.is_active(self._panel):
            self._listener.key(button, key)

    def status_changed(self, status: Status) -> None:
        self._auto.reconsider(self._listener)

    def let_go(self) -> None:
        down, self._down = self._down, set()
        let_go(self._listener, down)
