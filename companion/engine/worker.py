"""The one thread that changes the table, so that a slow commit never holds up a frame."""

import heapq
import itertools
import threading
import time
from collections.abc import Callable
from contextvars import copy_context

Job = Callable[[], object]
Clock = Callable[[], float]


class Worker:
    """Runs jobs in the order that they fall due. Until `start`, the caller runs them with `run_due`."""

    def __init__(self, clock: Clock = time.monotonic) -> None:
        self.clock = clock
        self.on_error: Callable[[Exception], None] | None = None
        self._jobs: list[tuple[float, int, Job]] = []
        self._order = itertools.count()
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._closing = False

    def submit(self, job: Job, delay: float = 0.0) -> None:
        with self._changed:
            heapq.heappush(self._jobs, (self.clock() + delay, next(self._order), job))
            self._changed.notify()

    def wait(self) -> None:
        """Return once all that is due so far has run."""
        if self._thread is None:
            self.run_due()
            return
        done = threading.Event()
        self.submit(done.set)
        done.wait()

    def run_due(self) -> None:
        while (job := self._take_due()) is not None:
            try:
                job()
            except Exception as error:
                if self.on_error is None:
                    raise
                self.on_error(error)

    def start(self) -> None:
        if self.on_error is None:
            self.on_error = _print_error
        self._thread = threading.Thread(
            target=copy_context().run, args=(self._serve,), name="table", daemon=True
        )
        self._thread.start()

    def close(self) -> None:
        """Finish what is due, and drop what is not."""
        with self._changed:
            self._closing = True
            self._changed.notify()
        if self._thread is not None:
            self._thread.join()
            self._thread = None

    def _take_due(self) -> Job | None:
        with self._changed:
            if self._jobs and self._jobs[0][0] <= self.clock():
                return heapq.heappop(self._jobs)[2]
            return None

    def _serve(self) -> None:
        while True:
            self.run_due()
            with self._changed:
                pause = self._jobs[0][0] - self.clock() if self._jobs else None
                if pause is not None and pause <= 0:
                    continue
                if self._closing:
                    return
                self._changed.wait(pause)


def _print_error(error: Exception) -> None:
    import traceback

    traceback.print_exception(error)
