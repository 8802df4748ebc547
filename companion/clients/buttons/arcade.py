"""Joins a panel to the engine: its buttons send commands, and its lights and buzzer follow views."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from companion.clients.buttons.presses import Presses
from companion.engine.commands import Refusal
from companion.engine.engine import Engine
from companion.engine.view.model import TOUCHSCREEN
from companion.feedback.cue_player import CuePlayer
from hardware.fingers import Fingers
from hardware.panel import Panel, Problem, Status
from hardware.player import PatternPlayer

if TYPE_CHECKING:
    from companion.feedback.sound import Sound


class Arcade:
    """The buttons, lights and buzzer, as a client of the engine.

    `with arcade:` runs its threads. A test instead calls `open`, moves its clock and calls `tick`.

    `choice` is the panel that was asked for, and `problem` says why this is another.
    """

    def __init__(
        self, engine: Engine, panel: Panel, choice: str = "auto", problem: Problem | None = None
    ) -> None:
        self.panel = panel
        self.choice = choice
        self.problem = problem
        self.player = PatternPlayer(panel, engine.clock)
        self.cues = CuePlayer(self.player)
        self.sound: Sound | None = None
        self.presses = Presses(engine, self.cues)
        self.fingers = Fingers(self.presses, engine.clock)
        self.on_status: list[Callable[[Status], None]] = []
        engine.subscribe(self.presses.follow, TOUCHSCREEN)
        engine.subscribe(self.cues.follow, TOUCHSCREEN)
        engine.on_refusal.append(self._blip)

    def __enter__(self) -> Self:
        self.player.start()
        self.fingers.start()
        self.open()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def open(self) -> None:
        self.panel.open(self)

    def close(self) -> None:
        """Leaves the panel dark and silent."""
        try:
            self.fingers.close()
            self.player.close()
        finally:
            self.panel.close()

    def edge(self, button: int, down: bool) -> None:
        self.fingers.edge(button, down)

    def held(self, button: int) -> None:
        self.fingers.held(button)

    def doubt(self, button: int, doubted: bool) -> None:
        self.fingers.doubt(button, doubted)

    def status_changed(self, status: Status) -> None:
        if not status.connected:
            self.fingers.reset()
        for listener in tuple(self.on_status):
            listener(status)

    def _blip(self, refusal: Refusal) -> None:
        if not refusal.sounded:
            self.cues.refuse(refusal.seat)
