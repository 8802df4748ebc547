"""Plays a snapshot's beats on a board, in step with the lights and the buzzer."""

from collections.abc import Callable
from functools import partial

from companion.ui.boards.board import Board
from companion.ui.draw.timeline import Task, Timeline
from companion.view.snapshot import Snapshot


class BeatAnimator:
    """`settled` is called once the board shows the snapshot, still."""

    def __init__(self, board: Board, timeline: Timeline, settled: Callable[[], None]) -> None:
        self._board = board
        self._timeline = timeline
        self._settled = settled
        self._tasks: list[Task] = []

    @property
    def running(self) -> bool:
        return bool(self._tasks)

    def start(self, now: Snapshot) -> None:
        board = self._board
        if self.running:
            self.cancel()
            board.show(board.now)
        board.now = now
        if not now.beats:
            self._settle()
            return
        board.begin(now)
        board.perform(now.beats[0])
        delay = now.since - self._timeline.clock()
        for beat, following in zip(now.beats, (*now.beats[1:], None), strict=True):
            delay += beat.seconds
            step = self._settle if following is None else partial(board.perform, following)
            self._tasks.append(self._timeline.after(delay, step))

    def cut_short(self) -> None:
        if self.running:
            self._settle()

    def cancel(self) -> None:
        for task in self._tasks:
            task.cancel()
        self._tasks = []
        self._board.halt()

    def _settle(self) -> None:
        self.cancel()
        self._board.show(self._board.now)
        self._settled()
