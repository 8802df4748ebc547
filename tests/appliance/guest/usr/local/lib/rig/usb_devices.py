"""A USB device made with uhid: `usb_devices.py KIND`.

It sends each line of the pipe /run/rig-KIND as a report, in hexadecimal, and is unplugged by an empty one.
What the host last wrote to it is in /run/rig-KIND.out.
"""

import os
import random
import select
import struct
import sys
from pathlib import Path

# From linux/uhid.h.
OUTPUT, GET_REPORT, GET_REPORT_REPLY, CREATE, INPUT, SET_REPORT, SET_REPORT_REPLY = 6, 9, 10, 11, 12, 13, 14
EVENT_SIZE, BUS_USB, EIO = 4380, 3, 5

JOYSTICK = "0501 0904 a101 a102 {} c0 a102 7508 9507 26ff00 0902 9102 c0 c0"
# Two axes, twenty buttons and four spare bits.
BUZZ = "7508 9502 1500 26ff00 0930 0931 8102 7501 9514 2501 0509 1901 2914 8102 0600ff 9504 0901 8102"
# Five axes, a hat, twelve buttons and a spare byte.
ENCODER = """7508 9505 1500 26ff00 0930 0931 0932 0933 0934 8102 7504 9501 2507 0939 8142
    7501 950c 2501 0509 1901 290c 8102 0600ff 9508 0901 8102"""
DEVICES = {
    "buzz": (0x054C, 0x0002, JOYSTICK.format(BUZZ)),
    "encoder": (0x0079, 0x0006, JOYSTICK.format(ENCODER)),
    "keyboard": (0x1209, 0x0001, "0501 0906 a101 0507 1904 290b 1500 2501 7501 9508 8102 c0"),
}


def answer(uhid, written):
    event = os.read(uhid, EVENT_SIZE)
    kind, request = struct.unpack_from("<II", event)
    if kind == OUTPUT:
        written.write_text(event[4 : 4 + struct.unpack_from("<H", event, 4100)[0]].hex())
    elif kind == SET_REPORT:
        os.write(uhid, struct.pack("<IIH", SET_REPORT_REPLY, request, 0))
    elif kind == GET_REPORT:
        os.write(uhid, struct.pack("<IIHH", GET_REPORT_REPLY, request, EIO, 0))


def main(kind):
    vendor, product, descriptor = DEVICES[kind]
    items, written = bytes.fromhex(descriptor), Path(f"/run/rig-{kind}.out")
    written.write_text("")
    pipe, uhid = os.open(f"/run/rig-{kind}", os.O_RDWR), os.open("/dev/uhid", os.O_RDWR)
    name = f"Simulated {kind}".encode()
    os.write(
        uhid, struct.pack("<I256sHH4I", CREATE, name, len(items), BUS_USB, vendor, product, 0, 0) + items
    )
    # An encoder reports all the time, and its unconnected axis floats.
    report, period = (bytes.fromhex("7f7f7f7f7f0f00c0"), 0.02) if kind == "encoder" else (b"", None)
    while True:
        ready = select.select([uhid, pipe], [], [], period)[0]
        if uhid in ready:
            answer(uhid, written)
        for line in os.read(pipe, 4096).decode().splitlines() if pipe in ready else ():
            if not (report := bytes.fromhex(line)):
                return
            os.write(uhid, struct.pack("<IH", INPUT, len(report)) + report)
        if not ready:
            noisy = report[:2] + bytes([random.randrange(100, 156)]) + report[3:]
            os.write(uhid, struct.pack("<IH", INPUT, len(noisy)) + noisy)


main(sys.argv[1])
