"""The base of a game's board, the animator that plays a view's beats on it, and the plain board."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.properties import BooleanProperty, ObjectProperty, StringProperty
from kivy.uix.floatlayout import FloatLayout

from companion.clients.screen.base_app import BaseApp
from companion.clients.screen.boards import card, headline  # noqa: F401  (the layouts use them)
from companion.clients.screen.boards.tray import OfferKey
from companion.clients.screen.draw.geometry import Rect, px
from companion.clients.screen.draw.painted import Backdrop, Painted
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.draw.timeline import Task, Timeline
from companion.clients.screen.widgets import load_layout, set_children
from companion.clients.screen.widgets.badge import colour_of
from companion.core.game import Game
from companion.core.parts.cues import Beat
from companion.core.parts.view import Offer
from companion.engine.commands import Choose
from companion.engine.view.model import Cause, GameView
from kv import theme

KEYS_A_ROW = 6

Part = tuple[Any, Rect]
"""A widget, and a place on it."""


class Board(FloatLayout):
    """All below the top bar, 792×420: panels, an `InstructionCard` and a `Tray`, with the ids card and tray.

    `view` is the newest, even while its beats are still being performed. A board that is not `live` shows a
    past game in 792×358, with no card and no tray, and takes no touches. A `ClockRing` with the id clock
    takes the place of the top bar's. A board keeps the number of seats that it first shows.
    """

    view: GameView
    live = BooleanProperty(True)
    narration = StringProperty()
    """What the card says during the suspense. It ends with the performance."""

    turns_whole = False
    """Whether the whole screen turns to the far side. If not, the headline and card do, and the board
    turns whatever else it likes, with `Facing`."""

    def __init__(self, app: BaseApp, **properties: Any) -> None:
        self.app = app
        self._tweens: list[Task] = []
        self._sprites: list[Any] = []
        self._backdrop: Backdrop | None = None
        super().__init__(**properties)

    def show(self) -> None:
        """Draws the view, still. It must put right whatever a performance changed."""
        raise NotImplementedError

    def perform(self, beat: Beat) -> None:
        """Starts this beat's part of the story."""

    def keeps_suspense(self) -> bool:
        """Says whether the old position must stay until the last beat, lest the ending be given away."""
        return True

    def headline(self) -> tuple[str, theme.Colour]:
        view = self.view
        speaker = view.acting or next(iter(view.winners), None)
        return view.headline, colour_of(view.seats[speaker - 1]) if speaker else theme.PAPER

    def teaser(self) -> str:
        """Gives a headline for the suspense, if even naming the move would give too much away."""
        return ""

    def pips(self) -> tuple[bool, ...]:
        """Says of each of the turn's actions whether it is still to come, for dots beside the headline."""
        return ()

    def faces_far(self) -> bool:
        """Says whether the person who must act sits on the far side. It is asked of a flat screen only."""
        return False

    def face(self, far: bool) -> None:
        """Hears that the whole screen has turned to the far side, or back."""

    def offer_keys(self) -> list[OfferKey]:
        return [widget for widget in self.walk(restrict=True) if isinstance(widget, OfferKey)]

    def parts(self) -> dict[str, Part]:
        """Names what a lesson can point at, each a widget and a place on it. A key goes by its offer's id."""
        return {key.offer.id: (key, key.box) for key in self.offer_keys() if key.offer}

    def choose(self, offer: Offer, number: int | None = None) -> None:
        """Takes up an offer, or asks its second question."""
        if offer.choices and not offer.why:
            self.ids.tray.ask(offer, self.view, self.choose)
        else:
            self.app.send(Choose((offer.choices or (offer,))[-1].id, self.view.revision, number))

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
        """Lays a widget over the board until the performance ends. Place it by its `center`."""
        sprite.size_hint, sprite.size = (None, None), (px(width), px(height))
        self._sprites.append(sprite)
        self.add_widget(sprite)

    def set_backdrop(self, widget: Any) -> Backdrop:
        """Draws a part of the board as one picture until the performance ends, to spare a busy scene."""
        self._backdrop = Backdrop(widget)
        return self._backdrop

    def halt(self) -> None:
        for task in self._tweens:
            task.cancel()
        for sprite in self._sprites:
            self.remove_widget(sprite)
        if self._backdrop is not None:
            self._backdrop.close()
        self._tweens, self._sprites, self._backdrop = [], [], None
        self.narration = ""

    def on_touch_down(self, touch: Any) -> bool:
        return self.live and bool(super().on_touch_down(touch))


class BeatAnimator:
    """Gives a view's beats to a board, each at its time.

    `settled` is called once the board shows the view, still. In `suspense` it shows the one before.
    """

    def __init__(self, board: Board, timeline: Timeline, settled: Callable[[], None]) -> None:
        self.suspense = False
        self._board = board
        self._timeline = timeline
        self._settled = settled
        self._tasks: list[Task] = []

    @property
    def running(self) -> bool:
        return bool(self._tasks)

    def start(self, view: GameView) -> None:
        board = self._board
        if self.running and view.cause is Cause.NOTED:
            board.view = view
            return
        if self.running:
            self.cancel()
            board.show()
        board.view = view
        if not view.beats:
            self._settle()
            return
        self.suspense = board.keeps_suspense()
        if not self.suspense:
            board.show()
        board.perform(view.beats[0])
        delay = view.since - self._timeline.clock()
        for beat, following in zip(view.beats, (*view.beats[1:], None), strict=True):
            delay += beat.seconds
            step = self._settle if following is None else partial(board.perform, following)
            self._tasks.append(self._timeline.after(delay, step))

    def cut_short(self) -> None:
        if self.running:
            self._settle()

    def cancel(self) -> None:
        for task in self._tasks:
            task.cancel()
        self._tasks, self.suspense = [], False
        self._board.halt()

    def _settle(self) -> None:
        self.cancel()
        self._board.show()
        self._settled()


def signed(change: int) -> str:
    """Writes a change of a count, with a true minus sign."""
    return f"{change:+}".replace("-", "−")


def make_board(app: BaseApp, game: Game) -> Board:
    """Builds a game's board, by its `screen` part's `make_board(app)` if it has one."""
    part: Any = game.optional_module("screen")
    if part is None:
        load_layout("boards/plain")
    board: Board = part.make_board(app) if part else PlainBoard(app)
    return board


class PlainPanel(Painted):
    seat = ObjectProperty(None, allownone=True)
    name = StringProperty()
    acting = BooleanProperty(False)

    def paint(self, pen: Pen) -> None:
        pen.plate(pen.box, theme.RAISED if self.acting else theme.PANEL)
        if self.acting:
            pen.plate(pen.box, colour_of(self.seat), outline=3)
        name = pen.box.inset(6, 4).cut_top(50)[1]
        pen.text(self.name, name, 26, colour_of(self.seat), bold=True, align="center")


class PlainBoard(Board):
    """The board of a game that has none of its own: its players, its position in words, and its moves."""

    def show(self) -> None:
        view, panels, keys = self.view, self.ids.panels, self.ids.offers
        if not panels.children:
            set_children(panels, [PlainPanel() for _seat in view.seats])
        for number, panel in enumerate(reversed(panels.children), 1):
            panel.seat, panel.name = view.seats[number - 1], view.names[number]
            panel.acting = number == view.acting
        self.ids.picture.text = "\n".join(view.picture)
        kept = keys.children[::-1][: len(view.offers)]
        set_children(keys, [*kept, *(self._key() for _offer in view.offers[len(kept) :])])
        keys.cols = max(1, min(KEYS_A_ROW, len(view.offers)))
        for key, offer in zip(reversed(keys.children), view.offers, strict=True):
            key.show(offer, view)

    def _key(self) -> OfferKey:
        return OfferKey(fill=theme.PAPER, font_size=26, on_tap=lambda key: self.choose(key.offer))
