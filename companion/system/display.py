"""Whether there is a screen, and how to draw straight to it when there is no desktop."""

import os
import re
import sys
from collections.abc import Mapping, MutableMapping
from dataclasses import dataclass
from pathlib import Path

from companion.system.sysfs import ROOT, is_raspberry_pi, read
from companion.system.touch import Touchscreen, find_touchscreen

# Without this a second mouse button leaves red dots on the screen.
MOUSE = "mouse,disable_multitouch"
MOST_PIXELS = 1920 * 1080


@dataclass(frozen=True)
class Display:
    """A connected DRM output. `size` is the mode to draw in, before any rotation."""

    card: int
    connector: str
    size: tuple[int, int]
    touchscreen: Touchscreen | None = None
    reduced: bool = False


def has_display(
    environ: Mapping[str, str] = os.environ, root: Path = ROOT, platform: str = sys.platform
) -> bool:
    """Asked before Kivy starts, because SDL with no display draws to nowhere rather than fail."""
    if environ.get("SDL_VIDEODRIVER") or has_desktop(environ, platform):
        return True
    return direct_display(environ, root, platform) is not None


def has_desktop(environ: Mapping[str, str] = os.environ, platform: str = sys.platform) -> bool:
    return platform in ("darwin", "win32") or bool(environ.get("DISPLAY") or environ.get("WAYLAND_DISPLAY"))


def direct_display(
    environ: Mapping[str, str] = os.environ, root: Path = ROOT, platform: str = sys.platform
) -> Display | None:
    """The output to draw straight to: a Pi's own, or any machine's if SDL is told to use DRM."""
    driver = environ.get("SDL_VIDEODRIVER", "").lower()
    if driver == "kmsdrm" or (not driver and not has_desktop(environ, platform) and is_raspberry_pi(root)):
        return _connected_display(root)
    return None


def prepare_display(
    environ: MutableMapping[str, str] = os.environ, root: Path = ROOT, platform: str = sys.platform
) -> Display | None:
    """Point SDL at the connected output, if there is no desktop. Call it before importing Kivy."""
    display = direct_display(environ, root, platform)
    if display:
        environ["SDL_VIDEODRIVER"] = "kmsdrm"
        # A Pi 5 numbers its cards differently from one boot to the next.
        environ.setdefault("SDL_KMSDRM_DEVICE_INDEX", str(display.card))
        # On a Pi 3 Kivy would first try the old firmware's window, which a 64-bit system lacks.
        environ.setdefault("KIVY_WINDOW", "sdl2")
        environ.setdefault("KIVY_GL_BACKEND", "sdl2")
    return display


def kivy_settings(display: Display | None) -> dict[tuple[str, str], str]:
    """Values for Kivy's Config. Empty its `input` section first: a second provider doubles touches."""
    if display is None:
        return {("input", "mouse"): MOUSE}
    width, height = display.size
    return {
        ("graphics", "width"): str(width),
        ("graphics", "height"): str(height),
        # "auto" keeps the console's mode, whatever size is asked for.
        ("graphics", "fullscreen"): "1" if display.reduced else "auto",
        ("graphics", "vsync"): "1",
        ("graphics", "show_cursor"): "0" if display.touchscreen else "1",
        **_input_provider(display.touchscreen),
    }


def landscape_rotation(size: tuple[int, int]) -> int:
    """The rotation that lays a portrait panel, such as Touch Display 2, on its side."""
    width, height = size
    return 90 if height > width else 0


def _input_provider(touchscreen: Touchscreen | None) -> dict[tuple[str, str], str]:
    # On DRM, SDL 2 makes no mouse clicks out of touches and Kivy drops SDL's finger events, so the
    # device is read directly. The provider gets no rotation: the window turns every touch itself.
    if touchscreen is None:
        return {("input", "mouse"): MOUSE}
    # Left to itself, hidinput mirrors top and bottom.
    provider = "mtdev,{}" if touchscreen.multitouch else "hidinput,{},invert_y=0"
    return {("input", "touchscreen"): provider.format(touchscreen.device)}


def _connected_display(root: Path) -> Display | None:
    outputs = []
    for folder in sorted((root / "sys/class/drm").glob("card*-*"), key=_kernel_order):
        name = re.fullmatch(r"card(\d+)-(?!Writeback)(.+)", folder.name)
        modes = [(int(mode[1]), int(mode[2])) for mode in re.finditer(r"(\d+)x(\d+)", read(folder / "modes"))]
        if name and modes and read(folder / "status") == "connected":
            size = _size_to_draw(modes)
            outputs.append(Display(int(name[1]), name[2], size, find_touchscreen(root), size != modes[0]))
    # A touch display's card wins over a monitor's, but within a card SDL takes the first output.
    cards = [output.card for output in outputs if output.connector.startswith("DSI")]
    return next((output for output in outputs if not cards or output.card == cards[0]), None)


def _size_to_draw(modes: list[tuple[int, int]]) -> tuple[int, int]:
    """The preferred mode, which is the first. Above 1080p, the largest that is not, of the nearest shape."""
    width, height = modes[0]
    modest = [mode for mode in modes if 0 < mode[0] * mode[1] <= MOST_PIXELS]
    if modes[0] in modest or not modest:
        return modes[0]
    return min(
        modest, key=lambda mode: (round(abs(mode[0] / mode[1] - width / height), 1), -mode[0] * mode[1])
    )


def _kernel_order(connector: Path) -> tuple[int, bool, str]:
    """Older kernels show no connector ids; a Pi's driver registers HDMI first."""
    return int(read(connector / "connector_id") or 0), "HDMI" not in connector.name, connector.name
