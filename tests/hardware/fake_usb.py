"""A stand-in for hidapi, and controllers to plug into it."""

import queue
import time

from hardware.hid import HANDSETS

# Five axes, a hat, twelve buttons and a byte of the maker's own, as on a "Zero Delay" board.
ENCODER_DESCRIPTOR = bytes.fromhex(
    "0501 0904 a101 7508 9505 26ff00 0930 0931 0932 0933 0934 8102 7504 9501 2507 0939 8142"
    "7501 950c 2501 0509 1901 290c 8102 0600ff 9508 0901 8102 c0"
)
# Report 1 has two axes and ten buttons, and report 2 the battery's level.
PAD_DESCRIPTOR = bytes.fromhex(
    "0501 0905 a101 8501 7508 9502 0930 0931 8102 a4 0509 1901 290a 7501 950a 8102 9506 8103 b4"
    "8502 9501 0506 0920 8102 c0"
)


class FakeController:
    """It reports each change. `push` and `release` take a switch's number, counted from 1."""

    ids, name, usage, descriptor = (0x1234, 0x5678), "Some  Pad ", 5, PAD_DESCRIPTOR
    head, first_bit, length = b"\x01", 24, 5

    def __init__(self):
        self.closed = set()
        self.written = []
        self.reports = queue.Queue()
        self.opened = False

    def report(self, axis=0x7F):
        bits = sum(1 << self.first_bit + switch for switch in self.closed)
        return (int.from_bytes(self.head + bytes([axis] * 2), "little") | bits).to_bytes(
            self.length, "little"
        )

    def send(self, report):
        """Returns once the host has dealt with it."""
        self.reports.put(report)
        deadline = time.monotonic() + 10
        while self.opened and self.reports.unfinished_tasks:
            assert time.monotonic() < deadline, "the host is not reading"
            time.sleep(0.0005)

    def switch(self, *switches, closed):
        self.closed = self.closed | {*switches} if closed else self.closed - {*switches}
        self.send(self.report())

    def push(self, number):
        self.switch(number - 1, closed=True)

    def release(self, number):
        self.switch(number - 1, closed=False)

    def take(self, report):
        self.written.append(report)
        return len(report)


class FakeEncoder(FakeController):
    ids, name, usage, descriptor = (0x0079, 0x0006), "Generic   USB  Joystick  ", 4, ENCODER_DESCRIPTOR
    head, first_bit, length = b"", 44, 8


class FakeBuzz(FakeController):
    """`push` and `release` take a handset. Like the wireless set, it is silent until it is written to."""

    ids, name, usage = (0x054C, 0x1000), "Wbuzz", 4
    head, first_bit, length = b"", 16, 5

    @property
    def lights(self):
        return {handset: self.written[-1][1 + handset] if self.written else 0 for handset in (1, 2, 3, 4)}

    def push(self, number, colour="red"):
        assert self.written
        self.switch(self.switch_of(number, colour), closed=True)

    def release(self, number, colour="red"):
        self.switch(self.switch_of(number, colour), closed=False)

    @staticmethod
    def switch_of(handset, colour):
        return HANDSETS[handset - 1] + ["red", "yellow", "green", "orange", "blue"].index(colour)


class FakeHidapi:
    def __init__(self):
        self.plugged = {}

    def plug(self, controller, port=None):
        self.plugged[(port or f"port-{len(self.plugged)}").encode()] = controller
        return controller

    def unplug(self, controller):
        self.plugged = {path: other for path, other in self.plugged.items() if other is not controller}
        controller.reports.put(None)

    def enumerate(self):
        return [
            {
                "path": path,
                "vendor_id": each.ids[0],
                "product_id": each.ids[1],
                "product_string": each.name,
                "usage_page": 1,
                "usage": each.usage,
            }
            for path, each in self.plugged.copy().items()
        ]

    def device(self):
        return _Handle(self)


class _Handle:
    def __init__(self, library):
        self._library = library
        self._busy = False

    def open_path(self, path):
        self._controller = self._library.plugged.get(path)
        if self._controller is None or getattr(self._controller, "refuses", False):
            raise OSError("open failed")
        self._controller.opened = True

    def get_report_descriptor(self):
        return list(self._controller.descriptor)

    def read(self, length, milliseconds):
        reports = self._controller.reports
        if self._busy:
            reports.task_done()
        try:
            report, self._busy = reports.get(timeout=0.02), True
        except queue.Empty:
            report, self._busy = b"", False
        if report is None:
            raise OSError("read error")
        return list(report[:length])

    def write(self, report):
        return self._controller.take(report)

    def close(self):
        if self._busy:
            self._controller.reports.task_done()
        self._controller.opened = False
