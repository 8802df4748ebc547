"""A button box on a pseudo-terminal, for tests and benchmarks.

with FakeBox() as box:
    ...  # run anything with --panel serial:{box.port}
    box.wait_connected()
    pressed = box.push(1)
    lit = box.wait_for("LED 1 255", after=pressed).time
"""

import os
import select
import threading
import time
import tty
from contextlib import suppress
from types import SimpleNamespace
from typing import NamedTuple


class Heard(NamedTuple):
    time: float
    line: str


def open_raw_terminal():
    """(the box's end, the host's end). Keeping the host's end open lets a host come and go."""
    box_end, host_end = os.openpty()
    tty.setraw(host_end)
    return box_end, host_end


def plug_in(usb, box, vid=0x2E8A, pid=0x0005):
    usb.append(SimpleNamespace(device=box.port, vid=vid, pid=pid))
    return box


class FakeBox:
    """Answers HELLO and PING while `answering`, and records every line with its `time.monotonic()`."""

    def __init__(self, buttons=6, held=(), answering=True, reading=True):
        self.buttons = buttons
        self.answering = answering
        self.down = set(held)
        self.heard = []
        self.lights = dict.fromkeys(range(1, buttons + 1), 0)
        self.tone = 0
        self._news = threading.Condition()
        self._fd, self._host_end = open_raw_terminal()
        self.port = os.ttyname(self._host_end)
        os.set_blocking(self._fd, False)
        self._woken, self._waker = os.pipe()
        self._plugged = True
        self._thread = threading.Thread(target=self._serve, daemon=True)
        if reading:
            self.start_reading()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.unplug()

    @property
    def lines(self):
        return [heard.line for heard in self.heard]

    def start_reading(self):
        self._thread.start()

    def unplug(self):
        if self._plugged:
            self._plugged = False
            os.write(self._waker, b"x")
            if self._thread.is_alive():
                self._thread.join()
            for fd in (self._fd, self._host_end, self._woken, self._waker):
                os.close(fd)

    def write(self, data, timeout=10):
        """Send bytes, and return the time just before they went."""
        began = time.monotonic()
        while data:
            with suppress(BlockingIOError):
                data = data[os.write(self._fd, data) :]
            if data and not select.select([], [self._fd], [], timeout)[1]:
                raise TimeoutError("the host is not reading")
        return began

    def say(self, *lines):
        return self.write("".join(f"{line}\n" for line in lines).encode())

    def introduce(self):
        return self.say(f"BOX 1 {self.buttons}", *(f"HELD {button}" for button in sorted(self.down)))

    def push(self, button):
        self.down.add(button)
        return self.say(f"DOWN {button}")

    def release(self, button):
        self.down.discard(button)
        return self.say(f"UP {button}")

    def press_key(self, button, key):
        return self.say(f"KEY {button} {key}")

    def wait_for(self, wanted, after=0.0, timeout=10):
        """The first line heard since `after` that is `wanted`: a whole line, or a test of one."""
        matches = wanted if callable(wanted) else wanted.__eq__

        def first():
            return next((heard for heard in self.heard if heard.time >= after and matches(heard.line)), None)

        with self._news:
            found = self._news.wait_for(first, timeout)
        assert found, f"never heard {wanted!r}; the last lines were {self.lines[-10:]}"
        return found

    def wait_connected(self, after=0.0, timeout=10):
        """A host sends the tone only once it has been answered."""
        return self.wait_for(lambda line: line.startswith("TONE"), after, timeout)

    def _serve(self):
        rest = b""
        while self._woken not in select.select([self._fd, self._woken], [], [])[0]:
            now = time.monotonic()
            *lines, rest = (rest + os.read(self._fd, 4096)).split(b"\n")
            with self._news:
                for line in map(bytes.decode, lines):
                    self._obey(*line.split(" "))
                    self.heard.append(Heard(now, line))
                self._news.notify_all()

    def _obey(self, word, *numbers):
        if word == "LED":
            self.lights[int(numbers[0])] = int(numbers[1])
        elif word == "TONE":
            self.tone = int(numbers[0])
        elif word == "HELLO" and self.answering:
            self.introduce()
        elif word == "PING" and self.answering:
            self.say("PONG")
