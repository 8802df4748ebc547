"""Prints the EDID of a 4K television as a Pi 4 sees it: 2160p at 30 Hz, and 1080p at 60 and 30."""

import struct
import sys

HEADER = b"\0" + b"\xff" * 6 + b"\0"
# Its maker and model, EDID 1.3, a digital input, its size and gamma, and that the first mode is preferred.
PARTICULARS = b"\x49\x14" + bytes(8) + bytes([1, 3, 0x80, 120, 68, 120, 0x0A])
NO_STANDARD_MODES = bytes(13) + b"\x01" * 16
NO_MODE = bytes([0, 0, 0, 0x10]) + bytes(14)


def mode(width, height, hertz):
    """A detailed timing, with the blanking of 1080p in proportion."""
    across, down = width * 280 // 1920, height * 45 // 1080
    clock = (width + across) * (height + down) * hertz // 10_000
    sizes = [
        byte
        for shown, blank in ((width, across), (height, down))
        for byte in (shown & 255, blank & 255, shown >> 8 << 4 | blank >> 8)
    ]
    return struct.pack("<H6B", clock, *sizes) + bytes([88, 44, 0x45, 0, 0, 0, 0, 0, 0, 0x1E])


if __name__ == "__main__":
    modes = mode(3840, 2160, 30) + mode(1920, 1080, 60) + mode(1920, 1080, 30) + NO_MODE
    block = HEADER + PARTICULARS + NO_STANDARD_MODES + modes + b"\0"
    sys.stdout.buffer.write(block + bytes([-sum(block) % 256]))
