"""Plays systemd's part for the installed service: starts its command off screen, and listens for it."""

import os
import shlex
import socket
import subprocess
import tempfile
from pathlib import Path

UNIT = Path("/etc/systemd/system/boomtable.service")
DATA = Path("/var/lib/boomtable")


def unit_values(unit, key):
    lines = [line.partition("=") for line in unit.read_text().splitlines()]
    return [word for name, _, value in lines if name == key for word in shlex.split(value)]


def unit_environment(unit):
    return dict(pair.split("=") for pair in unit_values(unit, "Environment"))


def data_files():
    return {path: path.stat().st_mtime_ns for path in DATA.rglob("*")}


def wait_for_beats(systemd, count):
    for _ in range(count):
        assert systemd.recv(64) == b"WATCHDOG=1"


def main():
    with (
        tempfile.TemporaryDirectory() as runtime,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(f"{runtime}/notify")
        systemd.settimeout(120)
        environment = unit_environment(UNIT) | {
            "PATH": os.environ["PATH"],
            "SDL_VIDEODRIVER": "offscreen",
            "XDG_CACHE_HOME": runtime,
            "NOTIFY_SOCKET": f"{runtime}/notify",
            "WATCHDOG_USEC": "4000000",
        }
        table = subprocess.Popen(unit_values(UNIT, "ExecStart"), env=environment, cwd=runtime)
        try:
            while systemd.recv(64) != b"READY=1":
                pass
            wait_for_beats(systemd, 3)
            settled = data_files()
            wait_for_beats(systemd, 5)
            assert data_files() == settled, "the data folder was written to while idle"
        finally:
            table.terminate()
        assert table.wait(30) in (0, -15)


if __name__ == "__main__":
    main()
