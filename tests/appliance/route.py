"""Finds keys on the glass by walking the same screens off screen, so that no check names a pixel."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.appliance.disks import CACHE, CHECKOUT
from tests.appliance.pictures import still_picture

LAST_SCREEN = CACHE / "off-screen.png"


def off_screen(size, labels=(), last_keys=(), rotation=0, game=None):
    # With no PATH, a key that is tapped here can run none of this machine's tools.
    environment = {"WINDOW_SIZE": "{}x{}".format(*size), "BOOMTABLE_APPLIANCE": "1", "PATH": "/nonexistent"}
    command = [
        sys.executable,
        "-m",
        __name__,
        json.dumps([labels, last_keys, rotation, game, str(LAST_SCREEN)]),
    ]
    done = subprocess.run(command, env=environment, cwd=CHECKOUT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def home_picture(size):
    """The path of the home screen as it should look."""
    off_screen(size)
    return LAST_SCREEN


def tap(pi, *spots):
    for spot in spots:
        pi.do("tap", *spot)
        still_picture(pi)


def walk(pi, *labels, rotation=0):
    """From home, tap the keys that have these labels."""
    tap(pi, *off_screen(pi.size, labels[:-1], labels[-1:], rotation))


def main(labels, last_keys, rotation, game, screenshot):
    """Prints where each key is. `last_keys` are all on the last screen, and are not tapped here."""
    from tests.slow.screen.driver import Driver, Finger

    found = []
    with tempfile.TemporaryDirectory() as folder, Driver(Path(folder)) as ui:
        ui.change(rotation=rotation)
        if game:
            ui.start(game, 2)
        ui.rest()
        for number, label in enumerate([*labels, *last_keys]):
            key = ui.find(label)
            finger = Finger(*key.to_window(*key.center))
            found.append((finger.sx, 1 - finger.sy))
            if number < len(labels):
                ui.tap(key)
        ui.screenshot(Path(screenshot))
    print(json.dumps(found))


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
