"""Runs inside the virtual Pi, and does what the test asks over a serial port, in the machine's own time."""

import fcntl
import json
import os
import re
import struct
import subprocess
import time
import traceback
from contextlib import suppress
from itertools import count
from pathlib import Path

# From linux/input-event-codes.h and linux/uinput.h.
EV_SYN, EV_KEY, EV_ABS, BTN_TOUCH, INPUT_PROP_DIRECT = 0, 1, 3, 0x14A, 1
EV_REL, REL_X, REL_Y, BTN_LEFT, SET_RELBIT = 2, 0, 1, 0x110, 0x40045566
ABS_X, ABS_Y, MT_SLOT, MT_X, MT_Y, MT_ID = 0, 1, 0x2F, 0x35, 0x36, 0x39
SET_EVBIT, SET_KEYBIT, SET_ABSBIT, SET_PROPBIT = 0x40045564, 0x40045565, 0x40045567, 0x4004556E
DEV_SETUP, ABS_SETUP, DEV_CREATE = 0x405C5503, 0x401C5504, 0x5501
AXIS = 4095
TRACING = Path("/sys/kernel/tracing")


def emit(device, events):
    os.write(device, b"".join(struct.pack("llHHi", 0, 0, *event) for event in events))


class Hands:
    def __init__(self):
        self._glass = self._mouse = None
        self._taps = count(1)
        self._trace = None
        self._unread = ""

    def shell(self, script):
        done = subprocess.run(
            ["bash", "-ec", script],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        return done.returncode, done.stdout.decode(errors="replace").strip()

    def sleep(self, seconds):
        time.sleep(seconds)

    def open_files(self, process):
        """A descriptor may close while they are being listed."""
        names = []
        for descriptor in Path(f"/proc/{process}/fd").iterdir():
            with suppress(FileNotFoundError):
                names.append(str(descriptor.readlink()))
        return names

    def unplug(self):
        for device in filter(None, (self._glass, self._mouse)):
            os.close(device)
        self._glass = self._mouse = None

    def plug_touchscreen(self, multitouch):
        self.unplug()
        bits = [(SET_EVBIT, EV_ABS), (SET_KEYBIT, BTN_TOUCH), (SET_PROPBIT, INPUT_PROP_DIRECT)]
        axes = {ABS_X: AXIS, ABS_Y: AXIS} | (
            {MT_SLOT: 4, MT_X: AXIS, MT_Y: AXIS, MT_ID: 65535} if multitouch else {}
        )
        self._glass = self._plug(b"Simulated touchscreen", bits, axes)

    def plug_mouse(self):
        bits = [(SET_EVBIT, EV_REL), (SET_RELBIT, REL_X), (SET_RELBIT, REL_Y), (SET_KEYBIT, BTN_LEFT)]
        self._mouse = self._plug(b"Simulated mouse", bits, {})

    def _plug(self, name, bits, axes):
        self.shell("modprobe uinput")
        device = os.open("/dev/uinput", os.O_WRONLY)
        for request, bit in [(SET_EVBIT, EV_KEY), *bits]:
            fcntl.ioctl(device, request, bit)
        for axis, highest in axes.items():
            fcntl.ioctl(device, SET_ABSBIT, axis)
            fcntl.ioctl(device, ABS_SETUP, struct.pack("H6i", axis, 0, 0, highest, 0, 0, 0))
        fcntl.ioctl(device, DEV_SETUP, struct.pack("4H80sI", 0x18, 0, 0, 1, name, 0))
        fcntl.ioctl(device, DEV_CREATE)
        self.shell("udevadm settle")
        return device

    def nudge_mouse(self):
        emit(self._mouse, [(EV_REL, REL_X, 1), (EV_SYN, 0, 0)])

    def wakes_after(self, process, seconds, action, *arguments):
        """How often a second the process's first thread wakes, over that long after the action."""

        def wakes():
            status = Path(f"/proc/{process}/task/{process}/status").read_text()
            return int(re.search(r"^voluntary_ctxt_switches:\s*(\d+)", status, re.MULTILINE)[1])

        before = wakes()
        getattr(self, action)(*arguments)
        time.sleep(seconds)
        return (wakes() - before) / seconds

    def tap(self, across, down):
        """Fractions of the glass, from its top left. The kernel drops the axes that a device lacks."""
        number = next(self._taps)
        # It also drops a value that repeats, which no finger manages.
        x, y = (round(share * AXIS) + number % 8 for share in (across, down))
        axes = {MT_ID: number, MT_X: x, MT_Y: y, ABS_X: x, ABS_Y: y}
        events = [(EV_ABS, *axis) for axis in axes.items()] + [(EV_KEY, BTN_TOUCH, 1), (EV_SYN, 0, 0)]
        events += [(EV_ABS, MT_ID, -1), (EV_KEY, BTN_TOUCH, 0), (EV_SYN, 0, 0)]
        emit(self._glass, events)

    def press(self, pin, seconds=0.1):
        self.contact(pin, True)
        time.sleep(seconds)
        self.contact(pin, False)

    def contact(self, pin, closed):
        chip = Path("/sys/kernel/config/gpio-sim/pinctrl-rp1/bank/chip_name").read_text().strip()
        line = Path("/sys/bus/gpio/devices", chip, f"sim_gpio{pin}/pull")
        line.write_text("pull-down" if closed else "pull-up")

    def writes(self):
        """Each (time, pin, level) written to an output since the last call. The first call starts the record.

        The simulator resets a line that is freed, where a Pi does not, so only the writes tell the truth.
        """
        if self._trace is None:
            (TRACING / "events/gpio/gpio_value/enable").write_text("1")
            self._trace = os.open(TRACING / "trace_pipe", os.O_RDONLY | os.O_NONBLOCK)
        try:
            while text := os.read(self._trace, 65536):
                self._unread += text.decode()
        except BlockingIOError:
            pass
        lines, _, self._unread = self._unread.rpartition("\n")
        found = re.findall(r"([\d.]+): gpio_value: (\d+) set (\d)", lines)
        return [(float(moment), int(line) % 64, int(level)) for moment, line, level in found]

    def signal_while_on(self, button_pin, output_pin, process, signal):
        """Press a button, and signal the process as soon as the output goes high."""
        self.contact(button_pin, True)
        seen = []
        for _ in range(2000):
            seen += self.writes()
            if [level for _, pin, level in seen if pin == output_pin][-1:] == [1]:
                os.kill(process, signal)
                break
            time.sleep(0.001)
        self.contact(button_pin, False)
        return seen


def serve():
    hands = Hands()
    while not (names := list(Path("/dev").glob("vport*"))):
        time.sleep(0.2)
    port = os.open(names[0], os.O_RDWR)
    with open(port, closefd=False) as calls, open(port, "w", closefd=False) as answers:
        print("{}", file=answers, flush=True)
        for call in calls:
            name, *arguments = json.loads(call)
            try:
                answer = {"value": getattr(hands, name)(*arguments)}
            except Exception:
                answer = {"error": traceback.format_exc()}
            print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    serve()
