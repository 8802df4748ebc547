"""Wakes the screen's loop when there is input, so that a still screen need not poll for it."""

import ctypes
import os
import select
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from kivy.core.window import Window

PAUSE_SECONDS = 0.1
"""After a wake the loop runs at full rate for longer than this, and needs no other."""


def wake_on_input(wake: Callable[[], object]) -> bool:
    """Calls `wake` from a thread whenever input waits. Says whether it can, on this kind of display."""
    connection = _x_connection()
    devices = [] if connection is not None else _input_devices()
    if connection is None and not devices:
        return False
    threading.Thread(target=_watch, args=(connection, devices, wake), name="input", daemon=True).start()
    return True


def _x_connection() -> int | None:
    with suppress(AttributeError, OSError):
        display = Window.get_window_info().display
        if os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY"):
            return int(ctypes.CDLL("libX11.so.6").XConnectionNumber(ctypes.c_void_p(display)))
    return None


def _input_devices() -> list[int]:
    """With no desktop, Kivy reads the kernel's devices. Each reader of one gets all of its events."""
    devices = []
    if os.environ.get("SDL_VIDEODRIVER", "").lower() == "kmsdrm":
        for path in Path("/dev/input").glob("event*"):
            with suppress(OSError):
                devices.append(os.open(path, os.O_RDONLY | os.O_NONBLOCK))
    return devices


def _watch(connection: int | None, devices: list[int], wake: Callable[[], object]) -> None:
    with suppress(OSError):  # The window has closed.
        while watched := devices if connection is None else [connection]:
            for ready in select.select(watched, [], [])[0]:
                if ready != connection and not _drained(ready):
                    devices.remove(ready)
                    os.close(ready)
            wake()
            time.sleep(PAUSE_SECONDS)


def _drained(device: int) -> bool:
    """Is false of a device that has been unplugged."""
    try:
        while os.read(device, 65536):
            pass
    except BlockingIOError:
        return True
    except OSError:
        pass
    return False
