import time
from collections import deque
from typing import NamedTuple

from hardware.panel import MockPanel


class Happening(NamedTuple):
    time: float
    what: str  # "light" or "tone"
    number: int  # 0 for the tone
    value: int  # a level, or Hz


class RecordingPanel(MockPanel):
    """A mock with a history of what its lights and its tone were told."""

    def __init__(self, clock=time.monotonic):
        super().__init__()
        self.history = deque(maxlen=10_000)
        self._clock = clock

    def set_light(self, light, level):
        super().set_light(light, level)
        self.history.append(Happening(self._clock(), "light", light, level))

    def set_tone(self, hz):
        super().set_tone(hz)
        self.history.append(Happening(self._clock(), "tone", 0, hz))
