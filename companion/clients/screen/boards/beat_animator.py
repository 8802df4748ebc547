"""Plays a view's beats on a board, in step with the lights and the buzzer."""

from collections.abc import Callable
from functools import partial

from companion.clients.screen.boards.board import Board
from companion.clients.screen.draw.timeline import Task, Timeline
from companion.engine.view.model import Cause, GameView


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
