"""Makes a window that cannot be opened fail plainly."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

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
