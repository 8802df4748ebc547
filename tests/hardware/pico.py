"""The real firmware, running on a pseudo-terminal with only its pins stood in for."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import hardware
from tests.hardware.fake_box import open_raw_terminal

FIRMWARE = Path(hardware.__file__).parent / "firmware" / "main.py"
STAND_INS = Path(__file__).parent / "stand_ins"
MICROPYTHON = (
    os.environ.get("MICROPYTHON")
    or shutil.which("micropython", path=Path(sys.executable).parent)
    or shutil.which("micropython")
)
INTERPRETER = [MICROPYTHON] if MICROPYTHON else [sys.executable, "-B", str(STAND_INS / "as_micropython.py")]


def firmware_constants():
    absent = {name: mock.Mock() for name in ("machine", "micropython", "time")}
    with mock.patch.dict(sys.modules, absent):
        return SimpleNamespace(**runpy.run_path(str(FIRMWARE)))


PINS = firmware_constants()


class Pico:
    def __init__(self, folder):
        self._levels, self._outputs = folder / "levels", folder / "outputs"
        self._levels.write_bytes(bytes([1] * 30))
        self._outputs.touch()
        path = os.pathsep.join([str(STAND_INS), str(FIRMWARE.parent)])
        self.environment = {**os.environ, "BOARD": str(folder), "MICROPYPATH": path, "PYTHONPATH": path}
        self._end, self.host_end = open_raw_terminal()
        self.port = os.ttyname(self.host_end)
        self.process = None

    def power_on(self):
        self.process = subprocess.Popen(
            [*INTERPRETER, str(FIRMWARE)], stdin=self._end, stdout=self._end, env=self.environment
        )

    def power_off(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def unplug(self):
        self.power_off()
        os.close(self._end)
        os.close(self.host_end)

    def push(self, button):
        self._drive(button, 0)

    def release(self, button):
        self._drive(button, 1)

    @property
    def lights(self):
        outputs = self._pwm()
        return {light: outputs.get(pin, (0, 0))[1] // 257 for light, pin in enumerate(PINS.LIGHT_PINS, 1)}

    @property
    def tone(self):
        hz, duty = self._pwm().get(PINS.BUZZER_PIN, (0, 0))
        return hz if duty else 0

    def _drive(self, button, level):
        with self._levels.open("r+b") as levels:
            levels.seek(PINS.BUTTON_PINS[button - 1])
            levels.write(bytes([level]))

    def _pwm(self):
        changes = [map(int, line.split()) for line in self._outputs.read_text().split("\n")[:-1]]
        return {pin: (hz, duty) for pin, hz, duty in changes}
