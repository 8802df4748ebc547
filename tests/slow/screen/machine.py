"""Stand-ins for the machine behind the settings, so that no test ever restarts the real one."""

import threading

from companion.clients.screen.screens import THREAD_NAME
from hardware.panel import Status
from tests.hardware.recording import RecordingPanel

THREE_ON_GPIO = Status("gpio", True, (1, 2, 3), {1: "GPIO5", 2: "GPIO6", 3: "GPIO13"})


def panel_with(status):
    return type("WiredPanel", (RecordingPanel,), {"status": status})


def finish_background(ui):
    for thread in threading.enumerate():
        if thread.name == THREAD_NAME:
            thread.join()
    ui.settle()
