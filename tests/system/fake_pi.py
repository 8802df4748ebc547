"""A folder laid out like a Pi's /sys, /dev and /proc."""

import struct

from companion.system.computer import CommandFailed
from companion.system.service import SERVICE_DATA, SERVICE_UNIT

# Bits of (properties, absolute axes, keys), as each kind of driver sets them.
INPUTS = {
    "multitouch": ([1], [0, 1, 0x2F, 0x35, 0x36, 0x39], [0x14A]),
    "resistive": ([], [0, 1, 0x18], [0x14A]),
    "absolute mouse": ([], [0, 1], [0x110]),
    "touchpad": ([0], [0, 1, 0x35, 0x36], [0x110, 0x145, 0x14A]),
    "keyboard": ([], [], [1, 2, 3]),
    "encoder": ([], [0, 1, 2], [*range(288, 300)]),
}
# Each card's id, driver, name and direction.
SOUND_CARDS = {
    "jack": ("Headphones", "bcm2835_headpho", "bcm2835 Headphones", "playback 8"),
    "hdmi0": ("vc4hdmi0", "vc4-hdmi", "vc4-hdmi-0", "playback 1"),
    "hdmi1": ("vc4hdmi1", "vc4-hdmi", "vc4-hdmi-1", "playback 1"),
    "usb": ("UACDemoV10", "USB-Audio", "UACDemoV1.0 - Stereo", "playback 1 : capture 1"),
    "board": ("sndrpihifiberry", "RPi-simple", "snd_rpi_hifiberry_dac", "playback 1"),
    "webcam": ("C270", "USB-Audio", "C270 HD WEBCAM", "capture 1"),
}


def bitmap(bits):
    width = struct.calcsize("l") * 8
    value = sum(1 << bit for bit in bits)
    shifts = range(max(bits, default=0) // width * width, -1, -width)
    return " ".join(f"{value >> shift & (1 << width) - 1:x}" for shift in shifts)


class FakePi:
    def __init__(self, root, model="Raspberry Pi 4 Model B Rev 1.4"):
        self.root = root
        self.write("sys/firmware/devicetree/base/model", f"{model}\0")

    def write(self, path, text=""):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"{text}\n")
        return file

    def output(self, name, mode="800x480", status="connected"):
        self.write(f"sys/class/drm/{name}/status", status)
        self.write(f"sys/class/drm/{name}/modes", f"{mode}\n640x480" if status == "connected" else "")
        self.write(f"dev/dri/{name.partition('-')[0]}")

    def input(self, event, kind):
        for file, bits in zip(
            ("properties", "capabilities/abs", "capabilities/key"), INPUTS[kind], strict=True
        ):
            self.write(f"sys/class/input/{event}/device/{file}", bitmap(bits))
        self.write(f"sys/class/input/{event}/device/name", kind)
        return self.write(f"dev/input/{event}")

    def sound_cards(self, *kinds):
        cards, streams = "", ""
        for number, (card, driver, name, directions) in enumerate(map(SOUND_CARDS.get, kinds)):
            cards += f"{number:2} [{card:15}]: {driver} - {name}\n{'':22}{name}\n"
            streams += f"{number:02}-00: {name} : {name} : {directions}\n"
        self.write("proc/asound/cards", cards)
        self.write("proc/asound/pcm", streams)

    def backlight(self, brightest):
        self.write("sys/class/backlight/10-0045/max_brightness", brightest)
        return self.write("sys/class/backlight/10-0045/brightness", brightest)

    def install_service(self):
        self.write(SERVICE_UNIT)
        (self.root / SERVICE_DATA).mkdir(parents=True)
        return self.root / SERVICE_DATA


class FakeTools:
    """Stands in for `run_command`. A command gets the answer whose key it contains."""

    def __init__(self, answers=None):
        self.answers = answers or {}
        self.calls = []

    def __call__(self, command):
        line = " ".join(command).replace(" --no-ask-password", "")
        self.calls.append(line)
        answer = next((answer for words, answer in self.answers.items() if words in line), "")
        if isinstance(answer, CommandFailed):
            raise answer
        return answer
