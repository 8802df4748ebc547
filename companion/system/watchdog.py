"""Telling systemd that the screen is up and its loop still turns (the sd_notify protocol)."""

import os
from collections.abc import Mapping
from contextlib import suppress

BEATS_PER_TIMEOUT = 4


class Watchdog:
    """Does nothing outside a service. `interval` is the seconds between beats, or None if none are due."""

    def __init__(self, environ: Mapping[str, str] = os.environ) -> None:
        address = environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        microseconds = environ.get("WATCHDOG_USEC", "")
        timeout = int(microseconds) / 1e6 if microseconds.isdecimal() else 0
        ours = environ.get("WATCHDOG_PID") in (None, str(os.getpid()))
        self.interval: float | None = timeout / BEATS_PER_TIMEOUT if address and timeout and ours else None

    def ready(self) -> None:
        self._send(b"READY=1")

    def beat(self) -> None:
        self._send(b"WATCHDOG=1")

    def _send(self, message: bytes) -> None:
        if not self._address:
            return
        import socket

        # Never block a frame: a lost beat is made up for by the next.
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(message, self._address)
