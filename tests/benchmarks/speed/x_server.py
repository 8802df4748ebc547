"""One Xvfb, with room for three windows one below another, and a pointer that XTest moves."""

import ctypes
import os
import subprocess
import time

WIDTH, HEIGHT = 800, 480
PLACES = 3
BYTES_A_WINDOW = WIDTH * HEIGHT * 4
THIS_SCREEN = -1


class XServer:
    def __init__(self, folder):
        self.framebuffer = folder / "Xvfb_screen0"
        told, tell = os.pipe()
        screen = f"{WIDTH}x{HEIGHT * PLACES}x24"
        command = [
            "Xvfb",
            "-displayfd",
            str(tell),
            "-screen",
            "0",
            screen,
            "-fbdir",
            folder,
            "-nocursor",
            "-nolisten",
            "tcp",
        ]
        # It complains of each display number that is taken, on its way to a free one.
        self._process = subprocess.Popen(command, pass_fds=[tell], stderr=subprocess.DEVNULL)
        os.close(tell)
        with os.fdopen(told) as number:
            self.name = f":{int(number.readline())}"
        self._xlib, self._xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._xlib.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._xlib.XOpenDisplay(self.name.encode()))

    def close(self):
        self._xlib.XCloseDisplay(self._display)
        self._process.terminate()
        self._process.wait()

    def put_window(self, pid, place):
        """Returns where its pixels are: a file, and the start and end in it."""
        window = self._xdotool("search", "--sync", "--onlyvisible", "--pid", pid)
        self._xdotool("windowmove", window, 0, place * HEIGHT)
        start = self.framebuffer.stat().st_size - (PLACES - place) * BYTES_A_WINDOW
        return str(self.framebuffer), start, start + BYTES_A_WINDOW

    def point(self, place, x, y):
        self._xtest.XTestFakeMotionEvent(self._display, THIS_SCREEN, x, place * HEIGHT + y, ctypes.c_ulong(0))
        self._xlib.XFlush(self._display)

    def touch(self, *, down):
        """Returns the time just before the event went."""
        self._xtest.XTestFakeButtonEvent(self._display, 1, down, ctypes.c_ulong(0))
        moment = time.monotonic()
        self._xlib.XFlush(self._display)
        return moment

    def _xdotool(self, *arguments):
        environment = {**os.environ, "DISPLAY": self.name}
        return subprocess.check_output(["xdotool", *map(str, arguments)], env=environment, text=True).strip()
