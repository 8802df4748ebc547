"""Run a script under CPython with the few things that only MicroPython has."""

import io
import runpy
import sys
import time
from types import SimpleNamespace

if __name__ == "__main__":
    time.ticks_ms = lambda: time.monotonic_ns() // 1_000_000
    time.ticks_diff = lambda later, earlier: later - earlier
    sys.modules["micropython"] = SimpleNamespace(kbd_intr=lambda byte: None)
    sys.stdin = SimpleNamespace(fileno=lambda: 0, buffer=io.FileIO(0, "r"))
    sys.stdout = io.TextIOWrapper(io.FileIO(1, "w"), write_through=True)
    runpy.run_path(sys.argv[1], run_name="__main__")
