"""Alarms and animations on the table's clock, so that tests can move time by hand."""

from collections.abc import Callable

from kivy.clock import Clock as FrameClock

from companion.engine.worker import Clock

BUSY_RATE = 60.0
STILL_RATE = 30.0
"""Touches are polled once a frame, so a slower rate would be felt after any long think."""


class Task:
    """`step` hears how far along it is, from 0 to 1, on each frame. `done` is called at the end."""

    def __init__(
        self,
        start: float,
        seconds: float,
        step: Callable[[float], object] | None,
        done: Callable[[], object] | None,
    ) -> None:
        self.start = start
        self.end = start + seconds
        self.live = True
        self.step = step
        self._done = done

    def cancel(self) -> None:
        self.live = False
        self.step = self._done = None

    def finish(self) -> None:
        """Jump to the end."""
        step, done = self.step, self._done
        self.cancel()
        if step is not None:
            step(1.0)
        if done is not None:
            done()


class Timeline:
    """It asks for frames only while something moves. Otherwise the frame clock slows, unless `brisk`."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.brisk = True
        self._tasks: list[Task] = []
        self._wake = FrameClock.create_trigger(lambda _: self.tick())

    def after(self, seconds: float, done: Callable[[], object]) -> Task:
        return self._add(Task(self.clock(), seconds, None, done))

    def tween(
        self, seconds: float, step: Callable[[float], object], done: Callable[[], object] | None = None
    ) -> Task:
        step(0.0)
        return self._add(Task(self.clock(), seconds, step, done))

    def tick(self) -> None:
        now = self.clock()
        try:
            while due := [task for task in self._tasks if task.live and task.end <= now]:
                min(due, key=lambda task: task.end).finish()
            for task in tuple(self._tasks):
                if task.step is not None:
                    task.step(max(0.0, now - task.start) / (task.end - task.start))
        finally:
            self._plan()

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        self._plan()

    def _add(self, task: Task) -> Task:
        self._tasks.append(task)
        self._plan()
        return task

    def _plan(self) -> None:
        self._tasks = [task for task in self._tasks if task.live]
        self._wake.cancel()
        moving = any(task.step is not None for task in self._tasks)
        FrameClock._max_fps = BUSY_RATE if moving or self.brisk else STILL_RATE
        if self._tasks:
            self._wake.timeout = (
                0 if moving else max(0.0, min(task.end for task in self._tasks) - self.clock())
            )
            self._wake()
