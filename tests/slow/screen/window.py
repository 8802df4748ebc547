"""Import this before Kivy: it sets up one off-screen window for the whole process.

An off-screen window cannot grow, so each size needs a process of its own, with WINDOW_SIZE=1280x720.
"""

import os

from companion.clients.screen.launch import WindowWish, prepare_kivy

os.environ["SDL_VIDEODRIVER"] = "offscreen"
SIZE = tuple(map(int, os.environ.get("WINDOW_SIZE", "800x480").split("x")))
prepare_kivy(WindowWish(SIZE), None)

from kivy.core.window import Window  # noqa: E402

# Programs that the tests start must not take this for a display.
del os.environ["SDL_VIDEODRIVER"]

__all__ = ["SIZE", "Window"]
