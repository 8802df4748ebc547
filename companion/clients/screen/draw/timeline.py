"""Alarms and animations on the table's clock, so that tests can move time by hand."""

from collections.abc import Callable

from kivy.clock import Clock as FrameClock

from companion.engine.worker import Clock

BUSY_RATE = 60.0
POLLING_RATE = 30.0
"""Where touches are found only by looking once a frame, a slower rate would be felt after any long think."""
WOKEN_RATE = 2.0
"""Where input wakes the loop, it need only notice a device that was plugged in later."""
BRISK_SECONDS = 0.5
EARLINESS = 0.005
"""Kivy spins this long before an alarm. By default it is a third of a frame, however slow the frames."""


class Task:
    """An alarm or an animation.

    `step` hears how far along it is, from 0 to 1, on each frame. `done` is called at the end.
    """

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
        """Jumps to the end."""
        step, done = self.step, self._done
        self.cancel()
        if step is not None:
            step(1.0)
        if done is not None:
            done()


NO_TASK = Task(0, 0, None, None)
"""A task that is over, for whatever has not started one yet."""
NO_TASK.cancel()


class Timeline:
    """Runs tasks. It asks for frames only while something moves, and otherwise slows to `still_rate`."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.still_rate = POLLING_RATE
        FrameClock.clock_resolution = EARLINESS
        self._brisk = NO_TASK
        self._tasks: list[Task] = []
        self._next_frame = FrameClock.create_trigger(lambda _: self.tick())
        self._alarm = FrameClock.create_trigger_free(lambda _: self.tick())

    def hurry(self) -> None:
        """Keeps the full rate for a moment, since whatever has just happened may have more to come."""
        self._brisk.cancel()
        self._brisk = Task(self.clock(), BRISK_SECONDS, None, None)
        self._add(self._brisk)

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
        self._next_frame.cancel()
        self._alarm.cancel()
        moving = any(task.step is not None for task in self._tasks)
        FrameClock._max_fps = BUSY_RATE if moving or self._brisk.live else self.still_rate
        if moving:
            self._next_frame()
        elif self._tasks:
            # Kivy runs an alarm up to a few milliseconds early, and would then spin until it is due.
            self._alarm.timeout = max(0.0, min(task.end for task in self._tasks) - self.clock()) + EARLINESS
            self._alarm()
