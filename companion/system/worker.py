"""A low-priority process that calls functions for the table, so that they never hold its interpreter's lock.

Not `multiprocessing`: it would fork the screen, or import the parent's main module again.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from companion.system.computer import python_command

Result = TypeVar("Result")


class Worker:
    """The parent's end. The process starts when it is needed, and ends however the parent does.

    One thread calls `call` and `dismiss`, and any may `close`.
    """

    def __init__(self, niceness: int, stderr: int | None = None) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.closed = False
        self._niceness = niceness
        self._stderr = stderr
        self._starting = threading.Lock()

    def call(self, function: Callable[[], Result], patience: float) -> Result:
        """Raises `OSError` if the process dies, or gives no answer within `patience` seconds."""
        process = self.process or self._start()
        assert process.stdin is not None
        assert process.stdout is not None
        alarm = threading.Timer(patience, process.kill)
        alarm.daemon = True
        alarm.start()
        try:
            process.stdin.write(pickle.dumps(function))
            process.stdin.flush()
            result: Result = pickle.load(process.stdout)
            return result
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.dismiss()
            raise OSError("the worker ended") from error
        finally:
            alarm.cancel()

    def dismiss(self) -> None:
        """Ends the process. The next call starts another."""
        process, self.process = self.process, None
        if process is not None:
            with suppress(OSError), process:
                process.kill()

    def close(self) -> None:
        """Makes the call that is under way fail, and every later one."""
        with self._starting:
            self.closed = True
            if process := self.process:
                process.kill()

    def _start(self) -> "subprocess.Popen[bytes]":
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
        with self._starting:
            if self.closed:
                raise OSError("the worker is closed")
            self.process = subprocess.Popen(
                python_command(__name__, str(self._niceness)),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._stderr,
                creationflags=flags,
                process_group=0,
            )
            return self.process


def _serve(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            os.write(sys.stdout.fileno(), pickle.dumps(pickle.load(sys.stdin.buffer)()))


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
