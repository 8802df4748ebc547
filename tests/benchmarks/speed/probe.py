"""Runs the product or the baseline unchanged, and notes each frame that it draws.

Usage: python -m tests.benchmarks.speed.probe MODULE ARGUMENT…, where MODULE has `main(arguments)`.
It announces the first frame on standard output, and then answers the calls that come on standard input.
"""

import mmap
import os
import pickle
import sys
import threading
import time
from functools import partial
from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path

PATIENCE = 20.0


class Probe:
    """A frame lasts from when the loop wakes until the X server has its pixels."""

    def __init__(self):
        self._frames = []
        self._pixels = None
        self._watched = None
        self._changed_in = None
        self._changed = threading.Event()

    def attach(self, window):
        from kivy.clock import Clock

        flip = window.flip

        def noted_flip():
            flip()
            # Kivy's clock is not `time.monotonic`, so only a length is taken from it.
            now, length = time.monotonic(), Clock.time() - Clock.get_time()
            self._frames.append((now - length, now))
            if self._watched is not None and self._pixels() != self._watched:
                self._watched, self._changed_in = None, self._frames[-1]
                self._changed.set()

        def first_flip():
            window.flip = noted_flip
            noted_flip()
            threading.Thread(target=self._serve, name="probe", daemon=True).start()

        window.flip = first_flip

    def find_pixels(self, framebuffer, start, end):
        with Path(framebuffer).open("rb") as file:
            screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._pixels = lambda: screen[start:end]

    def watch(self):
        self._changed.clear()
        self._watched = self._pixels()

    def first_change(self):
        """The first frame after which the window's pixels differ from those at `watch`."""
        assert self._changed.wait(PATIENCE), "the screen never changed"
        return self._changed_in

    def frames(self, start, end=float("inf")):
        return [(began, ended) for began, ended in self._frames if start <= began < end]

    def _serve(self):
        # Unbuffered, since Python cannot exit while a thread is inside a buffered read.
        calls = os.fdopen(0, "rb", buffering=0)
        answer = "the first frame is up"
        while True:
            sys.__stdout__.buffer.write(pickle.dumps(answer))
            sys.__stdout__.buffer.flush()
            try:
                name, arguments = pickle.load(calls)
            except EOFError:
                os._exit(1)
            try:
                answer = (getattr(self, name, None) or partial(_backstage, name))(*arguments)
            except Exception as error:
                answer = RuntimeError(f"{name}: {error!r}")


def _backstage(name, *arguments):
    return getattr(import_module(f"{__package__}.backstage"), name)(*arguments)


class WhenWindowOpens:
    """An import hook, because each program must be the one to import Kivy, with its own settings."""

    def __init__(self, then):
        self._then = then

    def find_spec(self, name, path, _target=None):
        if name != "kivy.core.window":
            return None
        spec = PathFinder.find_spec(name, path)
        execute = spec.loader.exec_module

        def execute_and_tell(module):
            execute(module)
            self._then(module.Window)

        spec.loader.exec_module = execute_and_tell
        return spec


if __name__ == "__main__":
    module, *arguments = sys.argv[1:]
    del sys.argv[1:]
    sys.stdout = sys.stderr  # The real one carries the answers.
    # Pillow is a development tool here. A stock Kivy app would load it, and so seem slower and bigger.
    sys.modules["PIL"] = None
    sys.meta_path.insert(0, WhenWindowOpens(Probe().attach))
    sys.exit(import_module(module).main(arguments))
