"""Wakes the screen's loop when there is input, so that a still screen need not poll for it."""

import ctypes
import os
import select
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from kivy.core.window import Window

from companion.system.display import screen_inputs
from hardware.panel import DEVICES, Listing

PAUSE_SECONDS = 0.1
"""After a wake the loop runs at full rate for longer than this, and needs no other."""
RESCAN_SECONDS = 2.0
"""A mouse or a keyboard can be plugged in at any time."""


def wake_on_input(wake: Callable[[], object]) -> bool:
    """Calls `wake` from a thread whenever input waits. Says whether it can, on this kind of display."""
    watch: Callable[[Callable[[], object]], None]
    if (connection := _x_connection()) is not None:
        watch = partial(_watch_connection, connection)
    elif os.environ.get("SDL_VIDEODRIVER", "").lower() == "kmsdrm":
        watch = _watch_devices
    else:
        return False
    threading.Thread(target=watch, args=(wake,), name="input", daemon=True).start()
    return True


def _x_connection() -> int | None:
    with suppress(AttributeError, OSError):
        display = Window.get_window_info().display
        if os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY"):
            return int(ctypes.CDLL("libX11.so.6").XConnectionNumber(ctypes.c_void_p(display)))
    return None


def _watch_connection(connection: int, wake: Callable[[], object]) -> None:
    with suppress(OSError):  # The window has closed.
        while select.select([connection], [], []):
            wake()
            time.sleep(PAUSE_SECONDS)


def _watch_devices(wake: Callable[[], object]) -> None:
    """With no desktop, Kivy reads the kernel's devices. Each reader of one gets all of its events."""
    devices: dict[int, Path] = {}
    inputs = Listing(screen_inputs, DEVICES / "input")
    while True:
        for path in set(inputs()) - set(devices.values()):
            with suppress(OSError):
                devices[os.open(path, os.O_RDONLY | os.O_NONBLOCK)] = path
        if ready := select.select(list(devices), [], [], RESCAN_SECONDS)[0]:
            wake()
            for device in ready:
                if not _drained(device):
                    del devices[device]
                    os.close(device)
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
