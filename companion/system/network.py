"""How phones reach this machine: its address on the local network, and the hotspot that it can make.

`local_address` and `installed_hotspot` are instant. The rest ask NetworkManager, and can take many seconds.
"""

import re
import socket
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import NamedTuple

from companion.core import Failure
from companion.core.language import _
from companion.system.computer import (
    ROOT,
    CommandFailed,
    Run,
    advice_to_run,
    failing_as,
    output_of,
    read,
    run_command,
)

HOTSPOT_ADDRESS = "10.42.0.1"
HOTSPOT_FILE = "etc/boomtable/hotspot"
PROFILE = "boomtable-hotspot"
NMCLI = ("env", "LC_ALL=C", "nmcli", "--terse", "--wait", "25")

# The only IPv4 networks that the service may talk to.
LOCAL_NETWORKS = ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16")
# Containers, virtual machines and tunnels have local addresses too, which no phone can reach.
VIRTUAL_ADAPTER = re.compile(r"br-|bridge|docker|lxc|tap|u?tun|vbox|veth|vir|vm|wg", re.IGNORECASE)


class Hotspot(NamedTuple):
    name: str
    password: str

    @property
    def qr_text(self) -> str:
        """What a phone's camera reads as an offer to join."""
        name, password = (re.sub(r'([\\";:,])', r"\\\1", text) for text in self)
        return f"WIFI:T:WPA;S:{name};P:{password};;"


class Obstacle(NamedTuple):
    """Why there can be no hotspot, and what would mend that, if anything."""

    why: str
    fix: str = ""


def local_address() -> str | None:
    """The address for a QR code: the hotspot's while it is on. None with no local network. Sends nothing."""
    import psutil

    connected = {name for name, state in psutil.net_if_stats().items() if state.isup}
    candidates = [
        (name, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in connected
        and entry.family == socket.AF_INET
        and any(ip_address(entry.address) in ip_network(network) for network in LOCAL_NETWORKS)
    ]
    return min(candidates, key=_unlikeliness)[1] if candidates else None


def _unlikeliness(adapter: tuple[str, str]) -> tuple[bool, ...]:
    """Windows may call a virtual adapter "Ethernet 2", but a computer is number 1 only on its own network."""
    name, address = adapter
    is_gateway = address.endswith(".1")
    is_virtual = is_gateway or bool(VIRTUAL_ADAPTER.match(name))
    return address != HOTSPOT_ADDRESS, is_virtual, ip_address(address).is_link_local, is_gateway


def installed_hotspot(root: Path = ROOT) -> Hotspot | None:
    """The name and password that the installer chose. None on a machine where it made no hotspot."""
    lines = read(root / HOTSPOT_FILE).split("\n")
    return Hotspot(*lines) if len(lines) == len(Hotspot._fields) else None


def hotspot_obstacle(run: Run = run_command, root: Path = ROOT) -> Obstacle | None:
    """Says why there can be no hotspot, or returns None."""
    if installed_hotspot(root) is None:
        return Obstacle(_("No hotspot is set up on this machine."))
    try:
        devices = run([*NMCLI, "--fields", "TYPE,STATE", "device"]).splitlines()
        profiles = run([*NMCLI, "--fields", "NAME", "connection", "show"]).splitlines()
    except CommandFailed:
        fix = advice_to_run("sudo systemctl enable --now NetworkManager")
        return Obstacle(_("NetworkManager is not running."), fix)
    radios = {device.partition(":")[2] for device in devices if device.startswith("wifi:")}
    if not radios:
        return Obstacle(_("This machine has no Wi-Fi."))
    if radios <= {"unavailable", "unmanaged"}:
        return Obstacle(_("Wi-Fi is switched off."), _("Set the Wi-Fi country with “sudo raspi-config”."))
    if PROFILE not in profiles or not (root / "usr/sbin/dnsmasq").exists():
        return Obstacle(_("A part of the hotspot is missing."), advice_to_run("sudo deploy/install.sh"))
    return None


def hotspot_is_on(run: Run = run_command) -> bool:
    active = output_of(run, *NMCLI, "--fields", "NAME", "connection", "show", "--active")
    return PROFILE in (active or "").splitlines()


def start_hotspot(run: Run = run_command, root: Path = ROOT) -> None:
    """Leave the home network and make the hotspot, until it is stopped or the machine is. Safe to repeat."""
    # Just after power-on, the table is up before NetworkManager.
    output_of(run, "nm-online", "--quiet", "--wait-for-startup", "--timeout", "25")
    if obstacle := hotspot_obstacle(run, root):
        raise Failure(" ".join(obstacle).strip())
    if not hotspot_is_on(run):
        with failing_as(_("Could not start the hotspot: {why}")):
            run([*NMCLI, "connection", "up", "id", PROFILE])


def stop_hotspot(run: Run = run_command) -> None:
    """NetworkManager then returns to the home network by itself, within some seconds."""
    if hotspot_is_on(run):
        with failing_as(_("Could not stop the hotspot: {why}")):
            run([*NMCLI, "connection", "down", "id", PROFILE])
