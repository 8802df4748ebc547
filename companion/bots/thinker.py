"""Has a stand-in's questions answered in a process of its own."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import NamedTuple, Protocol

from companion.bots import ThinkingTask, answer
from companion.core.parts.standin import Decision
from companion.system.worker import Worker

NICENESS = 15
PATIENCE = 10.0
"""Seconds beyond its budget after which a silent process is taken for dead."""


class Errand(NamedTuple):
    """A task, and who hears its answer on any thread. One that is no longer `wanted` is skipped."""

    question: ThinkingTask
    then: Callable[[Decision], None]
    wanted: Callable[[], bool]


class Thinker(Protocol):
    def ask(self, errand: Errand, /) -> None: ...

    def close(self) -> None: ...


class ProcessThinker:
    """Thinks in a low-priority process, started when first needed and replaced if it dies. Never blocks."""

    def __init__(self) -> None:
        self.worker = Worker(NICENESS)
        self._errands: SimpleQueue[Errand | None] = SimpleQueue()
        self._courier = threading.Thread(target=self._run_errands, name="thinker", daemon=True)
        self._courier.start()

    def ask(self, errand: Errand) -> None:
        self._errands.put(errand)

    def close(self) -> None:
        self.worker.close()
        self._errands.put(None)
        self._courier.join()

    def _run_errands(self) -> None:
        while (errand := self._errands.get()) is not None:
            if self.worker.closed or not errand.wanted():
                continue
            choice = self._put(errand.question) or self._put(errand.question)
            if not self.worker.closed:
                # If no process will run, a move made without thinking still keeps the game going.
                errand.then(choice or answer(errand.question._replace(seconds=0)))
        self.worker.dismiss()

    def _put(self, question: ThinkingTask) -> Decision | None:
        with suppress(OSError):
            return self.worker.call(partial(answer, question), question.seconds + PATIENCE)
        return None
