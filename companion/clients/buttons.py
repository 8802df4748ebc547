"""The buttons, lights and buzzer as a client: a panel's gestures become commands, and views become cues."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from companion.engine.commands import Button, Command, Connect, Gesture, Refusal
from companion.engine.engine import Engine
from companion.engine.view.model import TOUCHSCREEN, State, View
from companion.engine.view.projection import view
from companion.feedback.cue_player import CuePlayer
from hardware.gestures import Gestures
from hardware.panel import Panel, Problem, Status
from hardware.player import PatternPlayer

if TYPE_CHECKING:
    from companion.feedback.sound import Sound


class Buttons:
    """A panel, joined to the engine.

    `with buttons:` runs its threads. A test instead calls `open`, moves its clock and ticks `gestures` and
    `player`. `choice` is the panel that was asked for, and `problem` says why this is another. While
    `testing`, every button clicks and none reaches the engine.
    """

    def __init__(
        self, engine: Engine, panel: Panel, choice: str = "auto", problem: Problem | None = None
    ) -> None:
        self.panel = panel
        self.choice = choice
        self.problem = problem
        self.testing = False
        self.player = PatternPlayer(panel, engine.clock)
        self.cues = CuePlayer(self.player)
        self.sound: Sound | None = None
        self.gestures = Gestures(self, engine.clock)
        self.on_status: list[Callable[[Status], None]] = []
        self.on_edge: list[Callable[[int, bool], None]] = []
        """They hear each button go down and up, on the panel's thread."""
        self.on_test: list[Callable[[int, Gesture, int], None]] = []
        """While `testing`, they hear each button's press, hold or colour key."""
        self._engine = engine
        self._view: View | None = None
        self._ever_live: set[int] = set()
        self._went_down: dict[int, tuple[int, float]] = {}
        engine.subscribe(self._follow)
        engine.on_refusal.append(self._blip)

    def __enter__(self) -> Self:
        self.player.start()
        self.gestures.start()
        self.open()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def open(self) -> None:
        self.panel.open(self.gestures)
        self._report(self.panel.status)

    def close(self) -> None:
        """Leaves the panel dark and silent."""
        try:
            self.gestures.close()
            self.player.close()
        finally:
            self.panel.close()

    def status_changed(self, status: Status) -> None:
        self._report(status)
        for listener in tuple(self.on_status):
            listener(status)

    def down(self, button: int) -> None:
        self._went_down[button] = self._answer(button)
        game = self._view and self._view.game
        if game and game.clock and game.clock.strict and not self.testing:
            self._engine.submit(Button(button, Gesture.DOWN, *self._went_down[button]))
        for listener in tuple(self.on_edge):
            listener(button, True)

    def up(self, button: int) -> None:
        for listener in tuple(self.on_edge):
            listener(button, False)

    def press(self, button: int) -> None:
        self._send(button, Gesture.PRESS, *self._went_down[button])

    def hold(self, button: int) -> None:
        self._send(button, Gesture.HOLD, *self._went_down[button])

    def colour_key(self, button: int, key: int) -> None:
        self._send(button, Gesture.KEY, *self._answer(button), key)

    def _answer(self, button: int) -> tuple[int, float]:
        """Lights the button at once by the last view, and returns that view's revision and the time."""
        seen, now = self._view, self._engine.clock()
        if self.testing or not (seen and seen.game and seen.game.locked[0] <= now < seen.game.locked[1]):
            self.cues.answer(button, accepted=self.testing or bool(seen and button in seen.live_buttons))
        return seen.revision if seen else 0, now

    def _send(self, button: int, gesture: Gesture, revision: int, at: float, key: int = 0) -> None:
        if not self.testing:
            self._engine.submit(Button(button, gesture, revision, at, key))
            return
        for listener in tuple(self.on_test):
            listener(button, gesture, key)

    def _report(self, status: Status) -> None:
        if status.kind != "mock":  # It stands in until a device is found, which may have fewer buttons.
            self._ever_live.update(status.live_buttons)
        lost = tuple(sorted(self._ever_live.difference(status.live_buttons)))
        self._engine.submit(Connect(handsets=status.keys, lost=lost))

    def _follow(self, state: State) -> None:
        self._view = view(state, TOUCHSCREEN)
        self.cues.follow(self._view)

    def _blip(self, refusal: Refusal, _command: Command) -> None:
        if not refusal.sounded:
            self.cues.refuse(refusal.seat)
