"""Restart, power off and the date: the three things that the installer lets the service do."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime

from companion.core.language import _
from companion.machine.commands import CommandFailed, Run, run_command

SYSTEMCTL = ("systemctl", "--no-ask-password")
TIMEDATECTL = ("timedatectl", "--no-ask-password")


class PowerError(Exception):
    """The machine would not do it. The message is a sentence for the screen."""


def is_appliance(environ: Mapping[str, str] = os.environ) -> bool:
    """Whether this process is the installed service. A game in a window must not switch off a laptop."""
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
    """Set the clock. A time with no zone is local."""
    try:
        _set_clock(when.astimezone(), now().astimezone(), run)
    except CommandFailed as error:
        raise PowerError(_("Could not set the date: {why}").format(why=error)) from error


def _set_clock(when: datetime, now: datetime, run: Run) -> None:
    # The clock cannot be set while network time is on, even with no network.
    network_time = run([*TIMEDATECTL, "show", "--property=NTP", "--value"]) == "yes"
    set_back = False
    try:
        if network_time:
            run([*TIMEDATECTL, "set-ntp", "false"])
        run([*TIMEDATECTL, "set-time", f"{when:%Y-%m-%d %H:%M:%S}"])
        set_back = when < now
    finally:
        # As it starts, timesyncd jumps to the latest time it has seen, which would undo a step back.
        if network_time and not set_back:
            # Whether the date was set is the news; this slow step must not hide it.
            with suppress(CommandFailed):
                run([*TIMEDATECTL, "set-ntp", "true"])
