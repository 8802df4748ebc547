"""The display and the touchscreen."""

import os
from functools import partial
from pathlib import Path

from companion.core.language import _
from companion.system.display import Display, direct_display, has_desktop
from companion.system.folders import service_is_installed
from companion.system.health.finding import Finding, Level, Machine
from companion.system.power import is_appliance
from companion.system.sysfs import is_raspberry_pi

# The libraries that SDL and Kivy open by name, and Debian's package for each.
DESKTOP_LIBRARIES = {"GL": "libgl1"}
OFFSCREEN_LIBRARIES = {**DESKTOP_LIBRARIES, "EGL": "libegl1"}
DRM_LIBRARIES = {**OFFSCREEN_LIBRARIES, "drm": "libdrm2", "gbm": "libgbm1"}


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
        return found(Level.FAILURE, _("A graphics library is missing."), _install(*missing))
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
        return found(Level.FAILURE, _("The touch library is missing."), _install("libmtdev1"))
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


def _install(*packages: str) -> str:
    return _("Run: {command}").format(command=" ".join(("sudo apt install", *packages)))
