"""`python -m hardware.outputs_off DATA` puts out the lamps and the buzzer that a killed table left on."""

import sys
from pathlib import Path

from hardware.choose import choose_panel
from hardware.panel import WIRING_FILE


def outputs_off(data: Path) -> None:
    """Claiming an output turns it off. With no wiring file the pins may be another board's, and are left."""
    if (data / WIRING_FILE).exists():
        choose_panel("gpio", data)[0].close()


if __name__ == "__main__":
    outputs_off(Path(sys.argv[1]))
