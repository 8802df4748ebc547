"""Ends hundreds of notes beside a dim lamp, then prints the share of a core that is used with all off."""

import time
from pathlib import Path
from random import Random

from hardware.gpio import GpioPanel
from hardware.wiring import read_wiring

DATA = Path("/var/lib/boomtable")

panel, chance = GpioPanel(read_wiring(DATA), DATA), Random(0)
panel.set_light(1, 100)
for _ in range(400):
    for hz in (440, 0):
        panel.set_tone(hz)
        time.sleep(chance.uniform(0.01, 0.04))
panel.set_light(1, 0)
before = time.process_time()
time.sleep(1)
print(time.process_time() - before)
