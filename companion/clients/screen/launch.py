"""The opening of the window. Kivy reads its settings on import, so nothing here imports it at the top."""

import gc
import logging
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import kv
from companion.clients.buttons import Buttons
from companion.clients.phones.phones import Phones
from companion.clients.screen.draw.geometry import DESIGN_SIZE
from companion.core import Failure
from companion.core.language import _
from companion.engine.engine import Engine
from companion.system.display import ask_for_full_refresh_rate, kivy_settings, prepare_display
from companion.system.service import Watchdog

ENVIRONMENT = {
    "KIVY_NO_ARGS": "1",
    "KIVY_NO_CONFIG": "1",
    "KIVY_NO_FILELOG": "1",
    "KIVY_LOG_MODE": "PYTHON",
    # Lets another thread wake the loop at once, not at the next frame.
    "KIVY_CLOCK": "free_all",
    "KIVY_IMAGE": "sdl2",
    "KIVY_TEXT": "sdl2",
    "KIVY_WINDOW": "sdl2",
}

SWITCH_SECONDS = 0.0005
"""How long a light or a tick may wait for the screen's thread. Python's usual 5 ms would bend a rhythm."""
LAUNCH_THRESHOLD = 200_000
"""The collector's threshold until the first frame. Kept high after that, it lets memory grow by a tenth."""
TIDY_SECONDS = 3.0
"""Widgets are cycles, so a screen that was left is collected this soon, and not in the middle of a move."""


class NoWindow(Failure):
    """The display that the environment names is not there, or cannot draw."""


class WindowWish(NamedTuple):
    size: tuple[int, int] | None = None
    fullscreen: bool = False
    rotation: int | None = None


def prepare_kivy(wish: WindowWish, folder: Path | None) -> None:
    os.environ.update(ENVIRONMENT)
    # The graphics driver would otherwise keep its cache in the user's home.
    if folder is None:
        os.environ.setdefault("MESA_SHADER_CACHE_DISABLE", "true")
    else:
        os.environ.setdefault("MESA_SHADER_CACHE_DIR", str(folder / "cache"))
    display = prepare_display()

    from kivy.config import Config

    width, height = wish.size or DESIGN_SIZE
    for provider in Config.options("input"):
        Config.remove_option("input", provider)
    settings = {
        ("kivy", "exit_on_escape"): "0",
        ("graphics", "width"): str(width),
        ("graphics", "height"): str(height),
        ("graphics", "fullscreen"): "auto" if wish.fullscreen else "0",
        ("graphics", "multisamples"): "0",
        **kivy_settings(display),
    }
    for (section, option), value in settings.items():
        Config.set(section, option, value)
    _skip_kivys_styles()


def _skip_kivys_styles() -> None:
    """Has Kivy load an empty `style.kv`. Compiling its own would be a tenth of the launch."""
    import kivy.resources

    own, kivy.kivy_data_dir = kivy.kivy_data_dir, str(Path(kv.__file__).with_name("widgets"))
    import kivy.lang

    kivy.kivy_data_dir = own


def run_window(
    engine: Engine,
    buttons: Buttons,
    phones: Phones,
    folder: Path | None,
    notices: Sequence[str],
    wish: WindowWish,
    start_sound: Callable[[], object],
) -> None:
    """Returns when the window is closed. The sound and the phones wait for its first frame."""
    usual_threshold = gc.get_threshold()
    gc.set_threshold(LAUNCH_THRESHOLD)
    prepare_kivy(wish, folder)

    with failing_plainly():
        from kivy.clock import Clock
        from kivy.core.window import Window

    if Window is None:
        raise NoWindow(_("The window could not be opened. “boomtable doctor” says why."))
    ask_for_full_refresh_rate()

    from companion.clients.screen.app import BoomtableApp
    from companion.clients.screen.draw.timeline import WOKEN_RATE
    from companion.clients.screen.input_waker import wake_on_input

    watchdog = Watchdog()

    def first_frame(*_window: object) -> None:
        Window.unbind(on_flip=first_frame)
        # On DRM, SDL remakes its surface during the first swap, and loses that frame.
        Window.canvas.ask_update()
        watchdog.ready()
        gc.set_threshold(*usual_threshold)
        start_sound()
        phones.open()

    Window.bind(on_flip=first_frame)
    if watchdog.interval:
        # A beat passes through both threads, so it stops if either hangs.
        Clock.schedule_interval(lambda _dt: engine.worker.submit(watchdog.beat), watchdog.interval)
    sys.setswitchinterval(SWITCH_SECONDS)
    # A full collection stops every thread, and nothing that has been imported will ever be garbage.
    gc.freeze()
    app = BoomtableApp(engine, buttons, folder, notices, wish.rotation, phones)
    app.after_new_screen = Clock.create_trigger(lambda _dt: gc.collect(), TIDY_SECONDS)
    if wake_on_input(lambda: app.post(app.timeline.hurry)):
        app.timeline.still_rate = WOKEN_RATE
    app.run()


_DRIVER = "SDL_VIDEODRIVER"


@contextmanager
def failing_plainly() -> Iterator[None]:
    """Shortens the report of a window that will not open. Kivy's window is imported inside it."""
    # When the desktop that the environment names has gone, SDL would go on to draw to nowhere.
    narrowed = sys.platform == "linux" and not os.environ.get(_DRIVER)
    if narrowed:
        os.environ[_DRIVER] = "x11,wayland"
    logger = logging.getLogger("kivy")
    logger.addFilter(_without_stack)
    try:
        yield
    finally:
        logger.removeFilter(_without_stack)
        if narrowed:
            del os.environ[_DRIVER]


def _without_stack(record: logging.LogRecord) -> bool:
    """Keeps only SDL's own reason from Kivy's report, since the rest is of no use to a player."""
    reasons = [line for line in record.getMessage().splitlines() if line.startswith("sdl2 - ")]
    if reasons:
        record.msg, record.args = reasons[0], ()
    return True
