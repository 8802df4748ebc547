"""A serial panel with no thread, whose box is the real firmware, on a clock that is moved by hand."""

import os
import select

from hardware.serial_protocol import Conversation

PATIENCE = 20


class PicoWire(Conversation):
    """No time passes while an answer is awaited."""

    tone, lights = 0, ()

    def __init__(self, clock, pico):
        super().__init__(clock, "port")
        self._pico = pico
        self._owes_pong = False

    def open(self, listener):
        self.listener = listener
        self.begin("port", self.send)
        self._hear_until(b"BOX")  # at power-up
        self.send("PING")
        self.keep_up()

    def close(self):
        self.finish()

    def send(self, subject, value=None):
        os.write(self._pico.host_end, (f"{subject}\n" if value is None else f"{subject} {value}\n").encode())
        self._owes_pong |= subject == "PING"

    def keep_up(self):
        self.tick()
        if self._owes_pong:
            self._owes_pong = False
            self._hear_until(b"PONG")

    def push(self, button):
        self._pico.push(button)
        self._hear_until(b"DOWN")

    def release(self, button):
        self._pico.release(button)
        self._hear_until(b"UP")

    def _hear_until(self, word):
        line = b""
        while not (line.startswith(word) and line.endswith(b"\n")):
            assert select.select([self._pico.host_end], [], [], PATIENCE)[0], f"the box never said {word}"
            byte = os.read(self._pico.host_end, 1)
            line = byte if line.endswith(b"\n") else line + byte
            self.hear(byte)
