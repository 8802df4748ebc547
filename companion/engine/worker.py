"""The one thread that changes the table, so that a slow commit never holds up a frame."""

import heapq
import itertools
import threading
import time
from collections.abc import Callable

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

    def submit(self, job: Job, at: float = 0.0) -> None:
        """Queues a job, to run no sooner than the second `at`."""
        with self._changed:
            heapq.heappush(self._jobs, (max(self.clock(), at), next(self._order), job))
            self._changed.notify()

    def wait(self) -> None:
        """Returns once all that is due so far has run."""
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
                self.report(error)

    def report(self, error: Exception) -> None:
        """Hands an error to `on_error`. With none, as in a test, it is raised."""
        if self.on_error is None:
            raise error
        self.on_error(error)

    def start(self) -> None:
        if self.on_error is None:
            self.on_error = _print_error
        self._thread = threading.Thread(target=self._serve, name="table", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Finishes what is due, and drops what is not."""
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


class Alarm:
    """One job that is due later on the table's thread. Setting it again calls the earlier one off."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._latest = 0

    def set(self, delay: float, job: Job) -> None:
        self.set_for(self._worker.clock() + delay, job)

    def set_for(self, second: float, job: Job) -> None:
        self.cancel()
        own = self._latest
        self._worker.submit(lambda: job() if own == self._latest else None, second)

    def cancel(self) -> None:
        self._latest += 1


def _print_error(error: Exception) -> None:
    import traceback

    traceback.print_exception(error)
