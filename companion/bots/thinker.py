"""Has a stand-in's questions answered in a process of its own."""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple, Protocol

from companion.bots.thinking import ThinkingTask, answer
from companion.core.parts.standin import Decision

PATIENCE = 10.0
"""Seconds beyond its budget after which a silent process is taken for dead."""

# Not `multiprocessing`: it would fork the screen, or import the parent's main module again.
_PROGRAM = "import sys; sys.path.insert(0, sys.argv[1]); from companion.bots.thinking import serve; serve()"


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

    def __init__(self, python: str = sys.executable, patience: float = PATIENCE) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._python = python
        self._patience = patience
        self._errands: SimpleQueue[Errand | None] = SimpleQueue()
        self._courier = threading.Thread(target=self._run_errands, name="thinker", daemon=True)
        self._starting = threading.Lock()
        self._closed = False

    def ask(self, errand: Errand) -> None:
        if self._courier.ident is None:
            self._courier.start()
        self._errands.put(errand)

    def close(self) -> None:
        with self._starting:
            self._closed = True
            if (process := self.process) is not None:
                process.kill()
        self._errands.put(None)
        if self._courier.is_alive():
            self._courier.join()

    def _run_errands(self) -> None:
        while (errand := self._errands.get()) is not None:
            if self._closed or not errand.wanted():
                continue
            choice = self._put(errand.question) or self._put(errand.question)
            if not self._closed:
                # If no process will run, a move made without thinking still keeps the game going.
                errand.then(choice or answer(errand.question._replace(seconds=0)))
        self._dismiss()

    def _put(self, question: ThinkingTask) -> Decision | None:
        try:
            with self._starting:
                if self._closed:
                    return None
                process = self.process = self.process or self._start()
            return self._exchange(process, question)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._dismiss()
            return None

    def _exchange(self, process: "subprocess.Popen[bytes]", question: ThinkingTask) -> Decision:
        assert process.stdin is not None
        assert process.stdout is not None
        alarm = threading.Timer(question.seconds + self._patience, process.kill)
        alarm.daemon = True
        alarm.start()
        try:
            process.stdin.write(pickle.dumps(question))
            process.stdin.flush()
            choice: Decision = pickle.load(process.stdout)
            return choice
        finally:
            alarm.cancel()

    def _start(self) -> "subprocess.Popen[bytes]":
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
        # -P keeps the working directory off the path; the process gets the code that this one runs.
        command = [self._python, "-P", "-c", _PROGRAM, str(Path(__file__).parents[2])]
        return subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=flags, process_group=0
        )

    def _dismiss(self) -> None:
        process, self.process = self.process, None
        if process is not None:
            with suppress(OSError), process:
                process.kill()
