"""Whether the table can run on this machine: the report of `boomtable doctor`, and of the menu."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from ctypes.util import find_library
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from pathlib import Path

from companion.core.language import _, ngettext
from companion.system.audio import SYSTEM_OUTPUT, Card, cards_to_try, threads_playing
from companion.system.computer import (
    ROOT,
    CommandFailed,
    Finding,
    Level,
    Run,
    advice_to_run,
    is_raspberry_pi,
    output_of,
    python_command,
    read,
    run_command,
)
from companion.system.display import Display, direct_display, has_desktop
from companion.system.network import hotspot_is_on, hotspot_obstacle, installed_hotspot
from companion.system.panels import check_box, check_gpio, check_usb
from companion.system.service import SERVICE_DATA, is_appliance, service_is_installed
from hardware.panel import Status

# The libraries that SDL and Kivy open by name, and Debian's package for each.
DESKTOP_LIBRARIES = {"GL": "libgl1"}
OFFSCREEN_LIBRARIES = {**DESKTOP_LIBRARIES, "EGL": "libegl1"}
DRM_LIBRARIES = {**OFFSCREEN_LIBRARIES, "drm": "libdrm2", "gbm": "libgbm1"}

FULL_MB = 2
LOW_MB = 50

CRASH_LOG = f"{SERVICE_DATA}/crash.log"
DEVICE_GROUPS = ("video", "render", "input", "gpio", "dialout", "audio")


@dataclass(frozen=True)
class Machine:
    """The real one by default. Tests describe others."""

    root: Path = ROOT
    environ: Mapping[str, str] = field(default_factory=lambda: os.environ)
    platform: str = sys.platform
    run: Run = run_command
    find_library: Callable[[str], str | None] = find_library


def check_machine(
    data: Path,
    panel: Status | None = None,
    choice: str = "auto",
    machine: Machine | None = None,
    sound_card: str = "",
) -> list[Finding]:
    """One finding for each subject, and one for power or Wi-Fi if that is at fault, in the language spoken.

    A running table passes its panel's status, because it holds the port and the pins. Without one they are
    tried here, as `choice` (the value of `--panel`) asks, unless the service has them.
    """
    machine = machine or Machine()
    service = service_properties(machine)
    in_service_hands = service.get("ActiveState") in ("active", "activating")
    return [
        *check_power(machine),
        check_display(machine, drawn=panel is not None or service.get("ActiveState") == "active"),
        check_touch(machine),
        check_gpio(data, panel, choice, in_service_hands),
        check_box(panel, choice, in_service_hands),
        check_usb(data, panel, choice, in_service_hands),
        check_sound(machine, sound_card, service.get("MainPID", "")),
        check_data(data),
        check_service(machine, service),
        check_hotspot(machine),
        *check_wifi(machine),
    ]


def check_power(machine: Machine) -> Iterator[Finding]:
    for sensor in machine.root.glob("sys/class/hwmon/*"):
        if read(sensor / "name") == "rpi_volt" and read(sensor / "in0_lcrit_alarm") == "1":
            fix = _("Use the Pi’s official power supply. A weak one can corrupt the card.")
            yield Finding(_("Power"), Level.WARNING, _("The voltage is too low."), fix)


def check_display(machine: Machine, drawn: bool) -> Finding:
    """`drawn` says that a running table has shown a frame, which is the only proof."""
    found = partial(Finding, _("Display"))
    environ = _table_environment(machine)
    driver = environ.get("SDL_VIDEODRIVER", "").lower()
    if display := _display(machine):
        if closed := _closed_to_us(machine, machine.root / f"dev/dri/card{display.card}", "video"):
            return found(Level.FAILURE, *closed)
        libraries, seen = DRM_LIBRARIES, "{}, {}×{}.".format(display.connector, *display.size)
    elif driver not in ("", "kmsdrm"):
        libraries = OFFSCREEN_LIBRARIES if driver == "offscreen" else DESKTOP_LIBRARIES
        seen = _("SDL is told to use {driver}.").format(driver=driver)
    elif not driver and has_desktop(environ, machine.platform):
        libraries, seen = DESKTOP_LIBRARIES, _("A window on the desktop.")
    else:
        return found(Level.FAILURE, _("No display was found."), _display_fix(machine))
    if machine.platform == "linux" and (
        missing := [package for name, package in libraries.items() if not machine.find_library(name)]
    ):
        fix = advice_to_run(f"sudo apt install {' '.join(missing)}")
        return found(Level.FAILURE, _("A graphics library is missing."), fix)
    return found(Level.OK, seen) if drawn else found(Level.NOTE, seen, _("Open the table to try it."))


def check_touch(machine: Machine) -> Finding:
    found = partial(Finding, _("Touch"))
    display = _display(machine)
    if display is None:
        if has_desktop(_table_environment(machine), machine.platform):
            return found(Level.NOTE, _("The desktop’s own touch or mouse."))
        return found(Level.NOTE, _("Not checked without a display."))
    screen = display.touchscreen
    if screen is None:
        fix = _("Check the display’s ribbon or USB cable, or plug in a mouse.")
        return found(Level.WARNING, _("No touchscreen was found."), fix)
    if closed := _closed_to_us(machine, screen.device, "input"):
        return found(Level.FAILURE, *closed)
    if screen.multitouch and not machine.find_library("mtdev"):
        fix = advice_to_run("sudo apt install libmtdev1")
        return found(Level.FAILURE, _("The touch library is missing."), fix)
    return found(Level.NOTE, f"{screen.name} ({screen.device.name}).", _("Try it in the hardware test."))


def _table_environment(machine: Machine) -> dict[str, str]:
    """Over SSH it is the service's display that matters, not a forwarded one."""
    return {"SDL_VIDEODRIVER": "kmsdrm"} if _speaks_for_service(machine) else dict(machine.environ)


def _speaks_for_service(machine: Machine) -> bool:
    return service_is_installed(machine.root) and not is_appliance(machine.environ)


def _display(machine: Machine) -> Display | None:
    return direct_display(_table_environment(machine), machine.root, machine.platform)


def _display_fix(machine: Machine) -> str:
    if not is_raspberry_pi(machine.root):
        return _("Start from a desktop, or play as text with “boomtable play”.")
    if not any((machine.root / "sys/class/drm").glob("card*")):
        return _("Add dtoverlay=vc4-kms-v3d to /boot/firmware/config.txt, and restart.")
    return _("Switch off, check the display’s cables, and start again.")


def _closed_to_us(machine: Machine, device: Path, group: str) -> tuple[str, str] | None:
    """What was seen and the fix, if the device cannot be opened. The service's groups are checked apart."""
    if _speaks_for_service(machine) or os.access(device, os.R_OK | os.W_OK):
        return None
    return (
        _("No permission to open {device}.").format(device=device),
        _("Join the group {group}, then log in again.").format(group=group),
    )


def check_sound(machine: Machine, picked: str = "", service_process: str = "") -> Finding:
    """Finds the card that the table plays through, by trying each in the table's own order."""
    found = partial(Finding, _("Sound"))
    environ = {"SDL_AUDIODRIVER": "alsa"} if service_is_installed(machine.root) else machine.environ
    failures = []
    for card in cards_to_try(picked, environ, machine.root, machine.platform):
        if why := _why_silent(card, machine, service_process):
            if card != SYSTEM_OUTPUT:
                failures.append(why)
            continue
        if not failures:
            return found(Level.OK, f"{card.name}." if card.name else _("The system’s own output."))
        failures.append(_("{card} plays instead.").format(card=card.name))
        break
    if failures:
        fix = _("Close whatever is playing through it, and check that this user is in the group audio.")
        return found(Level.WARNING, " ".join(failures), fix)
    return found(
        Level.NOTE, _("No sound card was found."), _("Plug in a USB speaker for effects and a voice.")
    )


def _why_silent(card: Card, machine: Machine, service_process: str) -> str:
    """Why the table cannot play through the card, or an empty string. HDMI serves one program at a time."""
    threads = threads_playing(card, machine.root)
    for process, thread in product(("self", service_process), threads):
        if os.access(machine.root / f"proc/{process}/task/{thread}", os.F_OK):
            return ""
    try:
        # In a process of its own, since the table may have this one's mixer open.
        machine.run(python_command("companion.system.audio", card.id))
    except CommandFailed as failure:
        if threads:
            return _("Another program is using {key}.").format(key=card.name)
        return _("{card} does not open ({reason}).").format(card=card.name, reason=failure)
    return ""


def check_data(data: Path) -> Finding:
    found = partial(Finding, _("Data"))
    # A folder that is not there yet will be made inside the nearest that is.
    nearest = next(folder for folder in (data, *data.absolute().parents) if os.access(folder, os.F_OK))
    if not nearest.is_dir():
        seen = _("{path} is not a folder.").format(path=nearest)
        return found(Level.FAILURE, seen, _("Name another folder with --data."))
    if not os.access(nearest, os.R_OK | os.W_OK | os.X_OK):
        fix = _("Check its permissions. Just after installing, log in again.")
        return found(Level.FAILURE, _("{path} cannot be written to.").format(path=nearest), fix)
    free = shutil.disk_usage(nearest).free // 1_000_000
    seen = _("{path}, with {free} MB free.").format(path=data, free=free)
    if free < LOW_MB:
        return found(Level.FAILURE if free < FULL_MB else Level.WARNING, seen, _("Free some space."))
    return found(Level.OK, seen)


def service_properties(machine: Machine, unit: str = "boomtable.service") -> dict[str, str]:
    """Gives systemd's properties of the service, or none if it or systemd is not there."""
    if not service_is_installed(machine.root):
        return {}
    wanted = "--property=ActiveState,UnitFileState,NRestarts,MainPID"
    shown = output_of(machine.run, "systemctl", "show", wanted, unit) or ""
    return dict(re.findall(r"(\w+)=(.*)", shown))


def check_service(machine: Machine, service: dict[str, str]) -> Finding:
    found = partial(Finding, _("Service"))
    if not service_is_installed(machine.root):
        return found(Level.NOTE, _("Not installed, so the table does not start at boot."))
    groups = (output_of(machine.run, "id", "-nG", "boomtable") or "").split()
    if missing := [group for group in DEVICE_GROUPS if group not in groups]:
        seen = _("Its user lacks these groups: {groups}.").format(groups=", ".join(missing))
        return found(Level.FAILURE, seen, advice_to_run("sudo deploy/install.sh"))
    if service.get("ActiveState") != "active" and not is_appliance(machine.environ):
        return found(Level.FAILURE, *_why_not_running(machine, service))
    if service.get("UnitFileState") != "enabled":
        seen = _("Running, but it will not start at boot.")
        return found(Level.WARNING, seen, advice_to_run("sudo systemctl enable boomtable"))
    if restarts := int(service.get("NRestarts") or 0):
        seen = ngettext("Running, after {count} restart.", "Running, after {count} restarts.", restarts)
        return found(Level.WARNING, seen.format(count=restarts), advice_to_run(f"cat /{CRASH_LOG}"))
    return found(Level.OK, _("Running, and starts at boot."))


def _why_not_running(machine: Machine, service: dict[str, str]) -> tuple[str, str]:
    if service_properties(machine, "display-manager.service").get("ActiveState") == "active":
        command = "sudo systemctl set-default multi-user.target && sudo reboot"
        return _("A desktop holds the display."), advice_to_run(command)
    if service.get("ActiveState") in ("activating", "failed"):
        return _("It has not reached the screen."), advice_to_run("journalctl -b -u boomtable")
    return _("Installed, but not running."), advice_to_run("sudo systemctl enable --now boomtable")


def check_hotspot(machine: Machine) -> Finding:
    found = partial(Finding, _("Hotspot"))
    if obstacle := hotspot_obstacle(machine.run, machine.root):
        return found(Level.WARNING if obstacle.fix else Level.NOTE, *obstacle)
    hotspot = installed_hotspot(machine.root)
    if hotspot and hotspot_is_on(machine.run):
        return found(Level.OK, _("On, as {name}.").format(name=hotspot.name))
    return found(Level.NOTE, _("Set up, and off."))


def check_wifi(machine: Machine) -> Iterator[Finding]:
    """Trixie rewrites Imager's network settings as it boots, and a power cut is said to leave them empty."""
    with suppress(OSError):
        if any(file.stat().st_size == 0 for file in machine.root.glob("etc/netplan/90-NM-*.yaml")):
            fix = _("Delete the empty files in /etc/netplan, and join again with “sudo nmtui”.")
            yield Finding(_("Wi-Fi"), Level.WARNING, _("A saved network has been emptied."), fix)
