"""The display, its touchscreen and its backlight, and how to draw straight to it with no desktop."""

import ctypes
import os
import re
import struct
import sys
from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from companion.system.computer import ROOT, is_raspberry_pi, read

# From linux/input-event-codes.h.
INPUT_PROP_POINTER = 0x00
ABS_X = 0x00
ABS_MT_POSITION_X = 0x35
KEY_ESC = 0x01
KEY_KP1 = 0x4F
BTN_LEFT = 0x110
BTN_TOOL_PEN = 0x140
BTN_TOOL_FINGER = 0x145
BTN_TOUCH = 0x14A

# Without this a second mouse button leaves red dots on the screen.
MOUSE = "mouse,disable_multitouch"
MOST_PIXELS = 1920 * 1080
REFRESH_HZ = 60


@dataclass(frozen=True)
class Touchscreen:
    name: str
    device: Path
    multitouch: bool


def find_touchscreen(root: Path = ROOT) -> Touchscreen | None:
    """The one device to read. Some USB screens also report each touch as a mouse, which is left out."""
    screens = [
        Touchscreen(
            name=read(event / "device/name"),
            device=root / "dev/input" / event.name,
            multitouch=_has(event / "device/capabilities/abs", ABS_MT_POSITION_X),
        )
        for event in sorted((root / "sys/class/input").glob("event*"))
        if _is_touchscreen(event / "device")
    ]
    return max(screens, key=lambda screen: screen.multitouch, default=None)


def screen_inputs(root: Path = ROOT) -> list[Path]:
    """Lists the touchscreens, mice and keyboards. A gamepad is none of them, and may stream noise."""
    return [
        root / "dev/input" / event.name
        for event in (root / "sys/class/input").glob("event*")
        if _has(event / "device/capabilities/abs", ABS_MT_POSITION_X)
        or any(
            _has(event / "device/capabilities/key", key) for key in (BTN_TOUCH, BTN_LEFT, KEY_ESC, KEY_KP1)
        )
    ]


def _is_touchscreen(device: Path) -> bool:
    axes, keys = device / "capabilities/abs", device / "capabilities/key"
    is_pad_or_pen = (
        _has(device / "properties", INPUT_PROP_POINTER)
        or _has(keys, BTN_TOOL_FINGER)
        or _has(keys, BTN_TOOL_PEN)
    )
    return not is_pad_or_pen and (
        _has(axes, ABS_MT_POSITION_X) or (_has(axes, ABS_X) and _has(keys, BTN_TOUCH))
    )


def _has(bitmap: Path, bit: int) -> bool:
    """The kernel prints a bitmap as hexadecimal longs, the highest first."""
    index, offset = divmod(bit, struct.calcsize("l") * 8)
    words = read(bitmap).split()[::-1]
    return index < len(words) and bool(int(words[index], 16) >> offset & 1)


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


def ask_for_full_refresh_rate() -> None:
    """Asks the open window's display for 60 Hz. Kivy has no setting for that.

    SDL keeps the console's rate when it changes the size, and a Pi 4 drives a 4K television at 30 Hz.
    """
    if (display := direct_display()) and display.reduced:
        sdl = ctypes.CDLL(sys.modules["kivy.core.window._window_sdl2"].__file__)
        sdl.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p
        # An SDL_DisplayMode: any pixel format, the size, the rate, and the driver's own pointer.
        mode = struct.pack("IiiiP", 0, *display.size, REFRESH_HZ, 0)
        sdl.SDL_SetWindowDisplayMode(ctypes.c_void_p(sdl.SDL_GL_GetCurrentWindow()), mode)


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


class Backlight:
    """A Pi's backlight. A laptop's belongs to its desktop, and is left alone."""

    def __init__(self, root: Path = ROOT) -> None:
        folders = sorted((root / "sys/class/backlight").glob("*")) if is_raspberry_pi(root) else []
        self._lamps = {
            folder / "brightness": int(brightest)
            for folder in folders
            if (brightest := read(folder / "max_brightness")).isdecimal()
            and os.access(folder / "brightness", os.W_OK)
        }

    @property
    def available(self) -> bool:
        return bool(self._lamps)

    def set(self, fraction: float) -> None:
        """Sets the level, from 0 to 1. Only 0 is dark, however few steps the lamp has."""
        for lamp, brightest in self._lamps.items():
            level = min(brightest, max(1, round(fraction * brightest))) if fraction > 0 else 0
            # The lamp hangs on an I2C bus that can miss a write, which is no reason to stop a game.
            with suppress(OSError):
                lamp.write_text(str(level), encoding="ascii")
