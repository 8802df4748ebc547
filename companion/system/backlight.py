"""The display's backlight. Official touch displays have one; HDMI screens do not."""

import os
from contextlib import suppress
from pathlib import Path

from companion.system.sysfs import ROOT, is_raspberry_pi, read


class Backlight:
    """A Pi's backlight. A laptop's belongs to its desktop, and is left alone."""

    def __init__(self, root: Path = ROOT) -> None:
        folders = sorted((root / "sys/class/backlight").glob("*")) if is_raspberry_pi(root) else []
        self._lamps = {
            folder / "brightness": int(brightest)
            for folder in folders
            if (brightest := read(folder / "max_brightness")).isdecimal()
            and os.access(folder / "brightness", os.W_OK)
        }

    @property
    def available(self) -> bool:
        return bool(self._lamps)

    def set(self, fraction: float) -> None:
        """Sets the level, from 0 to 1. Only 0 is dark, however few steps the lamp has."""
        for lamp, brightest in self._lamps.items():
            level = min(brightest, max(1, round(fraction * brightest))) if fraction > 0 else 0
            # The lamp hangs on an I2C bus that can miss a write, which is no reason to stop a game.
            with suppress(OSError):
                lamp.write_text(str(level), encoding="ascii")
