"""Restart, power off and the date, which the installer lets the service do."""

import os
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime, timedelta

from companion.core.language import _
from companion.system.commands import CommandFailed, Run, run_command

SYSTEMCTL = ("systemctl", "--no-ask-password")
TIMEDATECTL = ("timedatectl", "--no-ask-password")
# The date screen has no seconds, so confirming the right time looks like a step of up to a minute.
SMALL_STEP = timedelta(seconds=75)
RETRIES, RETRY_SECONDS = 10, 0.5


class PowerError(Exception):
    """The machine would not do it. The message is a sentence for the screen."""


def is_appliance(environ: Mapping[str, str] = os.environ) -> bool:
    """Says whether this process is the installed service. A window must not switch off a laptop."""
    return environ.get("BOOMTABLE_APPLIANCE") == "1"


def can_power(environ: Mapping[str, str] = os.environ) -> bool:
    return is_appliance(environ)


def can_set_date(environ: Mapping[str, str] = os.environ) -> bool:
    return is_appliance(environ)


def restart(run: Run = run_command) -> None:
    try:
        run([*SYSTEMCTL, "reboot"])
    except CommandFailed as error:
        raise PowerError(_("Could not restart: {why}").format(why=error)) from error


def power_off(run: Run = run_command) -> None:
    try:
        run([*SYSTEMCTL, "poweroff"])
    except CommandFailed as error:
        raise PowerError(_("Could not power off: {why}").format(why=error)) from error


def set_date(when: datetime, run: Run = run_command, now: Callable[[], datetime] = datetime.now) -> None:
    """Set the clock. A time with no zone is local, and one that is already right changes nothing."""
    try:
        _set_clock(when.astimezone(), now().astimezone(), run)
    except CommandFailed as error:
        raise PowerError(_("Could not set the date: {why}").format(why=error)) from error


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
        would_be_undone = not _try(run, *SYSTEMCTL, "start", "boomtable-clock.service") and when < now
    finally:
        if network_time and not would_be_undone:
            _try(run, *TIMEDATECTL, "set-ntp", "true")


def _set_time(when: datetime, run: Run, retries: int) -> None:
    """systemd 252 says that network time is off before it is, and refuses until then."""
    command = [*TIMEDATECTL, "set-time", f"{when:%Y-%m-%d %H:%M:%S}"]
    for _attempt in range(retries):
        if _try(run, *command):
            return
        time.sleep(RETRY_SECONDS)
    run(command)


def _try(run: Run, *command: str) -> bool:
    """For a step whose failure must not hide whether the date was set."""
    with suppress(CommandFailed):
        run(command)
        return True
    return False
