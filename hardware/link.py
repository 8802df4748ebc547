"""An open serial port that can be written to from any thread without waiting."""

import errno
import os
import select
import threading
import time
from contextlib import suppress
from typing import Protocol

import serial
from serial.tools import list_ports

from hardware.panel import Cause, PanelError, Problem
from hardware.serial_protocol import Outbox

BAUD = 115_200
BOX_USB_IDS = {(0x2E8A, 0x0005)}  # a Raspberry Pi Pico running MicroPython
CHUNK = 4096
LAST_WORDS_SECONDS = 0.1


class Link(Protocol):
    def send(self, subject: str, value: int | None = None) -> None:
        """Never waits and never raises."""

    def read(self, timeout: float) -> bytes:
        """Return as soon as anything has come. Raises if the port has gone."""

    def interrupt(self) -> None:
        """Make `read` return soon."""

    def close(self) -> None: ...


def likely_ports() -> list[str]:
    return sorted(port.device for port in list_ports.comports() if (port.vid, port.pid) in BOX_USB_IDS)


def open_link(name: str) -> Link:
    """Open any port or URL that pyserial knows. Raises PanelError."""
    try:
        port = serial.serial_for_url(name, BAUD, timeout=0.1, exclusive=True)
    except Exception as error:  # each of pyserial's platforms and URL handlers has its own
        raise PanelError(_diagnose(error, name)) from error
    return _DirectLink(port) if os.name == "posix" and type(port) is serial.Serial else _ThreadedLink(port)


def _diagnose(error: Exception, name: str) -> Problem:
    code = getattr(error, "errno", None)
    if code in (errno.EACCES, errno.EPERM):
        return Problem(Cause.NO_PERMISSION, name, name)
    # Windows gives no number, and denies access to a port that another program has.
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return Problem(Cause.PORT_BUSY, name)
    return Problem(Cause.NO_BOX, name, os.strerror(code) if code else str(error))


class _DirectLink:
    """Writes on the caller's thread, to the descriptor that pyserial opened non-blocking."""

    def __init__(self, port: serial.Serial) -> None:
        self._port = port
        self._fd = port.fileno()
        self._lock = threading.RLock()
        self._outbox = Outbox()
        self._unsent = b""
        self._closed = False
        self._interrupted, self._interrupter = os.pipe()

    def send(self, subject: str, value: int | None = None) -> None:
        with self._lock:
            self._outbox.put(subject, value)
            self._flush()

    def read(self, timeout: float) -> bytes:
        behind = [self._fd] if self._unsent else []
        readable, writable, _ = select.select([self._fd, self._interrupted], behind, [], timeout)
        chunk = b""
        if self._fd in readable:
            with suppress(BlockingIOError):
                if not (chunk := os.read(self._fd, CHUNK)):
                    raise EOFError
        if writable:
            with self._lock:
                self._flush()
        return chunk

    def interrupt(self) -> None:
        with self._lock:
            if not self._closed:
                os.write(self._interrupter, b"x")

    def close(self) -> None:
        with self._lock:
            self._closed = True
        os.close(self._interrupted)
        os.close(self._interrupter)
        with suppress(Exception):
            self._drop_what_will_not_go()
        with suppress(OSError):
            self._port.close()

    def _drop_what_will_not_go(self) -> None:
        """Linux lets close() wait 30 s for a box that has stopped reading."""
        if self._port.out_waiting:
            time.sleep(LAST_WORDS_SECONDS)
        if self._port.out_waiting:
            self._port.reset_output_buffer()

    def _flush(self) -> None:
        # A full port is tried again when it has room, and a dead one is noticed by `read`.
        with suppress(OSError):
            while not self._closed and (self._unsent or self._outbox):
                self._unsent = self._unsent or self._outbox.take()
                self._unsent = self._unsent[os.write(self._fd, self._unsent) :]


class _ThreadedLink:
    """For Windows and URLs, where a write can block: a thread of its own does the writing."""

    def __init__(self, port: serial.Serial) -> None:
        self._port = port
        self._news = threading.Condition()
        self._outbox = Outbox()
        self._closed = False
        self._writer = threading.Thread(target=self._write, name="box writer", daemon=True)
        self._writer.start()

    def send(self, subject: str, value: int | None = None) -> None:
        with self._news:
            self._outbox.put(subject, value)
            self._news.notify()

    def read(self, timeout: float) -> bytes:
        """Waits for the port's own short timeout, as changing that would reconfigure the port."""
        chunk = self._port.read(1)
        while chunk and len(chunk) < CHUNK and (waiting := self._port.in_waiting):
            chunk += self._port.read(min(waiting, CHUNK))
        if not chunk and not self._writer.is_alive():
            raise EOFError
        return chunk

    def interrupt(self) -> None:
        """A read here is short anyway."""

    def close(self) -> None:
        with self._news:
            self._closed = True
            self._news.notify()
        self._writer.join(LAST_WORDS_SECONDS)
        with suppress(Exception):
            self._port.close()

    def _write(self) -> None:
        with suppress(Exception):
            while True:
                with self._news:
                    self._news.wait_for(lambda: self._outbox or self._closed)
                    lines = self._outbox.take()
                if not lines:
                    return
                self._port.write(lines)
