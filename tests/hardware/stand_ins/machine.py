"""MicroPython's `machine`, for either interpreter. The pins are files in the folder BOARD names."""

import os

FOLDER = os.getenv("BOARD")
_levels = open(FOLDER + "/levels", "rb", 0)  # noqa: PTH123, SIM115 (MicroPython has no pathlib)
_outputs = open(FOLDER + "/outputs", "ab", 0)  # noqa: PTH123, SIM115


class Pin:
    IN, PULL_UP = 0, 1

    def __init__(self, number, mode=None, pull=None):
        assert mode != Pin.IN or pull == Pin.PULL_UP, "a floating input"
        self.number = number

    def value(self):
        _levels.seek(self.number)
        return _levels.read(1)[0]


class PWM:
    def __init__(self, pin, *, freq, duty_u16):
        self.pin, self.duty = pin, 0
        self.freq(freq)
        self.duty_u16(duty_u16)

    def freq(self, hz):
        if not 8 <= hz <= 62_500_000:
            raise ValueError("a Pico cannot make that frequency")
        self.hz = hz
        self._record()

    def duty_u16(self, duty):
        assert 0 <= duty <= 65535
        self.duty = duty
        self._record()

    def _record(self):
        _outputs.write(f"{self.pin.number} {self.hz} {self.duty}\n".encode())
