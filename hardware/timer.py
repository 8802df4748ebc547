"""A thread that sleeps until something is due."""

import threading
from collections.abc import Callable

Clock = Callable[[], float]

# Sums of seconds are not exact, and a clock that is set to a deadline must count as having reached it.
ROUNDING = 1e-6


class Timer:
    """Calls `tick` at each deadline that it returns, and whenever woken. With no deadline it only waits."""

    def __init__(self, name: str, tick: Callable[[], float | None], clock: Clock) -> None:
        self._tick = tick
        self._clock = clock
        self._woken = threading.Event()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def close(self) -> None:
        self._closed = True
        self.wake()
        if self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join(timeout=1)

    def _run(self) -> None:
        while True:
            self._woken.clear()
            if self._closed:
                return
            try:
                deadline = self._tick()
            except Exception as error:
                # A listener's fault must not end the thread that will turn the buzzer off.
                report(error)
                deadline = self._clock() + 0.05
            self._woken.wait(None if deadline is None else max(0.0, deadline - self._clock()))


def report(error: Exception) -> None:
    """Treat an exception as uncaught, from a thread that has to carry on."""
    details = (type(error), error, error.__traceback__, threading.current_thread())
    threading.excepthook(threading.ExceptHookArgs(details))
