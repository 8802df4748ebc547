"""The yardstick for rhythm: reads `MOMENT LINE`, sleeps until that moment, and writes the line to a port."""

import sys
import time
from pathlib import Path

with Path(sys.argv[1]).open("wb", buffering=0) as port:
    for order in sys.stdin.buffer:
        moment, line = order.split(b" ", 1)
        time.sleep(max(0.0, float(moment) - time.monotonic()))
        port.write(line)
