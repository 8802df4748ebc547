"""Runs the product with a stand-in for hidapi, in which a Buzz! set is plugged.

The set is wired to the pseudo-terminal in the first argument, so that another process presses it.
"""

import os
import select
import sys

from companion.cli.main import main as run_product
from tests.hardware.fake_usb import FakeBuzz, FakeHidapi


class WiredBuzz(FakeBuzz):
    """It is also hidapi's handle. It reads `DOWN n` and `UP n`, and writes `LED n level` for its lamps."""

    def __init__(self, port):
        super().__init__()
        self._port = os.open(port, os.O_RDWR | os.O_NOCTTY)

    def open_path(self, _path):
        os.write(self._port, b"TONE 0\n")  # which is how a `FakeBox` knows that it is connected

    def read(self, _length, milliseconds):
        if not select.select([self._port], [], [], milliseconds / 1000)[0]:
            return []
        for word, handset in map(bytes.split, os.read(self._port, 4096).splitlines()):
            change = self.closed.add if word == b"DOWN" else self.closed.discard
            change(self.switch_of(int(handset), "red"))
        return list(self.report())

    def write(self, report):
        before, self.written = self.lights, [report]
        for handset, level in self.lights.items():
            if level != before[handset]:
                os.write(self._port, b"LED %d %d\n" % (handset, level))


def main(arguments):
    port, *flags = arguments
    library = sys.modules["hidraw"] = FakeHidapi()
    buzz = library.plug(WiredBuzz(port))
    library.device = lambda: buzz
    return run_product(flags)
