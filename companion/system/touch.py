"""Finding the touchscreen among the kernel's input devices."""

import struct
from dataclasses import dataclass
from pathlib import Path

from companion.system.sysfs import ROOT, read

# From linux/input-event-codes.h.
INPUT_PROP_POINTER = 0x00
ABS_X = 0x00
ABS_MT_POSITION_X = 0x35
BTN_TOOL_PEN = 0x140
BTN_TOOL_FINGER = 0x145
BTN_TOUCH = 0x14A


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
