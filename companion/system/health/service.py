"""The systemd service that the installer sets up."""

from functools import partial

from companion.core.language import _, ngettext
from companion.system.commands import CommandFailed
from companion.system.folders import service_is_installed
from companion.system.health.finding import Finding, Level, Machine
from companion.system.power import is_appliance

DEVICE_GROUPS = ("video", "render", "input", "gpio", "dialout", "audio")


def service_properties(machine: Machine, unit: str = "boomtable.service") -> dict[str, str]:
    """Gives systemd's properties of the service, or none if it or systemd is not there."""
    if not service_is_installed(machine.root):
        return {}
    shown = _ask(machine, "systemctl", "show", "--property=ActiveState,UnitFileState,NRestarts", unit)
    return {name: value for name, _equals, value in (line.partition("=") for line in shown.splitlines())}


def check_service(machine: Machine, service: dict[str, str]) -> Finding:
    found = partial(Finding, _("Service"))
    if not service_is_installed(machine.root):
        return found(Level.NOTE, _("Not installed, so the table does not start at boot."))
    groups = _ask(machine, "id", "-nG", "boomtable").split()
    if missing := [group for group in DEVICE_GROUPS if group not in groups]:
        seen = _("Its user lacks these groups: {groups}.").format(groups=", ".join(missing))
        return found(Level.FAILURE, seen, _run("sudo deploy/install.sh"))
    if service.get("ActiveState") != "active" and not is_appliance(machine.environ):
        return found(Level.FAILURE, *_why_not_running(machine, service))
    if service.get("UnitFileState") != "enabled":
        seen = _("Running, but it will not start at boot.")
        return found(Level.WARNING, seen, _run("sudo systemctl enable boomtable"))
    if restarts := int(service.get("NRestarts") or 0):
        seen = ngettext("Running, after {count} restart.", "Running, after {count} restarts.", restarts)
        return found(Level.WARNING, seen.format(count=restarts), _run("journalctl -b -u boomtable"))
    return found(Level.OK, _("Running, and starts at boot."))


def _why_not_running(machine: Machine, service: dict[str, str]) -> tuple[str, str]:
    if service_properties(machine, "display-manager.service").get("ActiveState") == "active":
        command = "sudo systemctl set-default multi-user.target && sudo reboot"
        return _("A desktop holds the display."), _run(command)
    if service.get("ActiveState") in ("activating", "failed"):
        return _("It has not reached the screen."), _run("journalctl -b -u boomtable")
    return _("Installed, but not running."), _run("sudo systemctl enable --now boomtable")


def _ask(machine: Machine, *command: str) -> str:
    try:
        return machine.run(command)
    except CommandFailed:
        return ""


def _run(command: str) -> str:
    return _("Run: {command}").format(command=command)
