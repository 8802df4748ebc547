"""Finds keys on the glass by walking the same screens off screen, so that no check names a pixel."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.appliance.disks import CACHE, CHECKOUT
from tests.appliance.pictures import still_picture

LAST_SCREEN = CACHE / "off-screen.png"


def off_screen(size, *arguments):
    # With no PATH, a key that is tapped here can run none of this machine's tools.
    environment = {"WINDOW_SIZE": "{}x{}".format(*size), "BOOMTABLE_APPLIANCE": "1", "PATH": "/nonexistent"}
    command = [sys.executable, "-m", __name__, *map(str, arguments)]
    done = subprocess.run(command, env=environment, cwd=CHECKOUT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def home_picture(size):
    """The path of the home screen as it should look."""
    off_screen(size, 0)
    return LAST_SCREEN


def walk(pi, *labels, rotation=0):
    """From home, tap the keys that have these labels."""
    for spot in off_screen(pi.size, rotation, *labels):
        pi.do("tap", *spot)
        still_picture(pi)


def main(rotation, *labels):
    from tests.ui.driver import Driver, Finger

    found = []
    with tempfile.TemporaryDirectory() as folder, Driver(Path(folder)) as ui:
        ui.change(rotation=int(rotation))
        ui.rest()
        for number, label in enumerate(labels, 1):
            key = ui.find(label)
            finger = Finger(*key.to_window(*key.center))
            found.append((finger.sx, 1 - finger.sy))
            if number < len(labels):
                ui.tap(key)
        ui.screenshot(LAST_SCREEN)
    print(json.dumps(found))


if __name__ == "__main__":
    main(*sys.argv[1:])
