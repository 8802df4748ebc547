"""What a game's `screen` part provides: `make_board()`, the picture of its table."""

from collections.abc import Callable
from typing import Any, Protocol, cast

from kivy.uix.floatlayout import FloatLayout

from companion.core.game import Game
from companion.core.move import Move
from companion.parts.cues import Beat
from companion.ui.draw.backdrop import Backdrop
from companion.ui.draw.scale import px
from companion.ui.draw.timeline import Task
from companion.ui.running import running
from companion.view.snapshot import Snapshot


class Board(FloatLayout):
    """About 792×368. `now` is the newest snapshot, even while its beats are still being performed.

    A board that is not `live` shows a past game, and takes no touches.
    """

    now: Snapshot

    def __init__(self, **properties: Any) -> None:
        self.app = running()
        self.live = True
        self._tweens: list[Task] = []
        self._sprites: list[Any] = []
        self._backdrop: Backdrop | None = None
        super().__init__(**properties)

    def show(self, now: Snapshot) -> None:
        """Draw the position, still. It must put right whatever a performance changed."""
        raise NotImplementedError

    def begin(self, now: Snapshot) -> None:
        """Beats are about to be performed. In suspense, the board still shows the position before them."""
        if not self.keeps_suspense(now):
            self.show(now)

    def perform(self, beat: Beat) -> None:
        """Start this beat's part of the story."""

    def keeps_suspense(self, now: Snapshot) -> bool:
        """Whether the bars must wait for the last beat, lest they give the ending away."""
        return True

    def aside(self, now: Snapshot) -> str:
        """A few words beside the prompt: "1 action left"."""
        return ""

    def play(self, move: Move) -> None:
        engine = self.app.engine
        engine.do(lambda: engine.table.play(move))

    def offer(self, key: Any, move: Move) -> None:
        """Make a key stand for a move: dimmed, with the reason, if the move is refused."""
        key.meaning = move
        key.why = self.now.why_not(move) or ""

    def tween(
        self, seconds: float, step: Callable[[float], object], done: Callable[[], object] | None = None
    ) -> None:
        """Ends with the performance. With reduced motion nothing moves: it is at its end at once."""
        if self.app.settings.reduced_motion:
            step(1.0)
            if done is not None:
                self.after(seconds, done)
        else:
            self._tweens.append(self.app.timeline.tween(seconds, step, done))

    def after(self, seconds: float, action: Callable[[], object]) -> None:
        self._tweens.append(self.app.timeline.after(seconds, action))

    def add_sprite(self, sprite: Any, width: float, height: float) -> None:
        """Lay a widget over the board until the performance ends. Place it by its `center`."""
        sprite.size_hint, sprite.size = (None, None), (px(width), px(height))
        self._sprites.append(sprite)
        self.add_widget(sprite)

    def set_backdrop(self, widget: Any) -> Backdrop:
        """Draw a part of the board as one picture until the performance ends, to spare a busy scene."""
        self._backdrop = Backdrop(widget)
        return self._backdrop

    def centre_of(self, widget: Any) -> tuple[float, float]:
        """Where a widget appears, even on a panel that is turned."""
        x, y = widget.to_window(*widget.center)
        return x, y

    def halt(self) -> None:
        for task in self._tweens:
            task.cancel()
        for sprite in self._sprites:
            self.remove_widget(sprite)
        if self._backdrop is not None:
            self._backdrop.close()
        self._tweens, self._sprites, self._backdrop = [], [], None

    def on_touch_down(self, touch: Any) -> bool:
        return self.live and bool(super().on_touch_down(touch))


class GameScreen(Protocol):
    def make_board(self) -> Board: ...


def screen_of(game: Game) -> GameScreen | None:
    return cast("GameScreen | None", game.optional_module("screen"))
