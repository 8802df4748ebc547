import subprocess
import sys
from pathlib import Path

import pytest

from hardware.choose import choose_panel, is_panel_choice


@pytest.mark.parametrize(
    ("choice", "kind", "port"),
    [
        ("none", "none", ""),
        ("mock", "mock", ""),
        ("auto", "mock", ""),
        ("gpio", "gpio", ""),
        ("usb", "usb", ""),
        ("serial", "serial", ""),
        ("serial:loop://", "serial", "loop://"),
    ],
)
def test_each_choice_gives_its_panel(choice, kind, port, pins, tmp_path):
    panel, problem = choose_panel(choice, tmp_path)
    panel.set_light(1, 255)
    panel.set_tone(440)
    panel.close()
    assert (panel.status.kind, panel.status.port, problem) == (kind, port, None)


@pytest.mark.parametrize("text", ["", "serial:", "usb:1", "gpio:4", "Mock"])
def test_anything_else_is_no_choice(text, tmp_path):
    assert not is_panel_choice(text)
    with pytest.raises(ValueError, match="not a panel"):
        choose_panel(text, tmp_path)


def test_choosing_auto_loads_no_driver(tmp_path):
    program = f"""
import pathlib, sys
from hardware.choose import choose_panel
choose_panel("auto", pathlib.Path({str(tmp_path)!r}))
print(sorted({{"serial", "gpiozero", "tomllib", "hidraw"}} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], cwd=Path(__file__).parents[2]) == b"[]\n"
