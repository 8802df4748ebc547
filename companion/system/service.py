"""The installed service: its data folder, its power and date, and its word to systemd."""

import os
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from companion.core.language import _
from companion.system.computer import ROOT, Run, failing_as, output_of, run_command

SERVICE_UNIT = "etc/systemd/system/boomtable.service"
SERVICE_DATA = "var/lib/boomtable"

SYSTEMCTL = ("systemctl", "--no-ask-password")
TIMEDATECTL = ("timedatectl", "--no-ask-password")
# The date screen has no seconds, so confirming the right time looks like a step of up to a minute.
SMALL_STEP = timedelta(seconds=75)
RETRIES, RETRY_SECONDS = 10, 0.5

BEATS_PER_TIMEOUT = 4


def data_folder(given: str | None) -> Path:
    """The folder named by `--data`, else the user's own. It is not created here."""
    if given:
        return Path(given).expanduser()
    from platformdirs import user_data_path

    return user_data_path("boomtable", appauthor=False)


def stored_data_folder(given: str | None, root: Path = ROOT) -> Path:
    """Gives `data_folder`, but on an appliance the default is the data of the table on its screen."""
    if not given and service_is_installed(root):
        return root / SERVICE_DATA
    return data_folder(given)


def service_is_installed(root: Path = ROOT) -> bool:
    return (root / SERVICE_UNIT).is_file()


def is_appliance(environ: Mapping[str, str] = os.environ) -> bool:
    """Says whether this process is the installed service. A window must not switch off a laptop."""
    return environ.get("BOOMTABLE_APPLIANCE") == "1"


def restart(run: Run = run_command) -> None:
    with failing_as(_("Could not restart: {why}")):
        run([*SYSTEMCTL, "reboot"])


def power_off(run: Run = run_command) -> None:
    with failing_as(_("Could not power off: {why}")):
        run([*SYSTEMCTL, "poweroff"])


def set_date(when: datetime, run: Run = run_command, now: Callable[[], datetime] = datetime.now) -> None:
    """Sets the clock. A time with no zone is local, and one that is already right changes nothing."""
    with failing_as(_("Could not set the date: {why}")):
        _set_clock(when.astimezone(), now().astimezone(), run)


def _set_clock(when: datetime, now: datetime, run: Run) -> None:
    if abs(when - now) < SMALL_STEP:
        return
    # The clock cannot be set while network time is on, even with no network.
    network_time = run([*TIMEDATECTL, "show", "--property=NTP", "--value"]) == "yes"
    would_be_undone = False
    try:
        if network_time:
            run([*TIMEDATECTL, "set-ntp", "false"])
        _set_time(when, run, RETRIES if network_time else 0)
        # As it starts, timesyncd jumps to the time that it last remembered, if that is later.
        is_forgotten = output_of(run, *SYSTEMCTL, "start", "boomtable-clock.service") is None
        would_be_undone = is_forgotten and when < now
    finally:
        if network_time and not would_be_undone:
            output_of(run, *TIMEDATECTL, "set-ntp", "true")


def _set_time(when: datetime, run: Run, retries: int) -> None:
    """systemd 252 says that network time is off before it is, and refuses until then."""
    command = [*TIMEDATECTL, "set-time", f"{when:%Y-%m-%d %H:%M:%S}"]
    for _attempt in range(retries):
        if output_of(run, *command) is not None:
            return
        time.sleep(RETRY_SECONDS)
    run(command)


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
