import os
import re
import subprocess
import sys

import pytest

from companion.clients.screen import screens
from companion.clients.screen.widgets.key import Key
from companion.core.language import LANGUAGES
from tests.slow.screen.inspection import faults


@pytest.mark.parametrize("size", ["800x480", "1024x600", "1280x720", "1920x1080", "720x1280"])
def test_every_screen_fits_in_every_language_with_the_longest_names(size):
    languages = [f"--language={language}" for language in LANGUAGES]
    tour = subprocess.run(
        [sys.executable, "-m", "tests.slow.screen.tour", "--long-names", *languages],
        env={**os.environ, "WINDOW_SIZE": size},
        capture_output=True,
        text=True,
    )
    assert re.findall("FAULT .*", tour.stdout) == []
    assert tour.returncode == 0, tour.stderr
    assert set(re.findall(r"seen (\w+):", tour.stdout)) == {*screens.MODULES}


def test_the_inspection_sees_each_kind_of_fault(ui):
    for pos in ((10, 10), (12, 12), (790, 10)):
        ui.app.shell.sheet = ui.app.shell
        ui.app.shell.add_widget(
            Key(text="Extraordinarily long", size_hint=(None, None), size=(40, 20), pos=pos)
        )
    ui.settle()
    kinds = {fault.partition(":")[0] for fault in faults(ui)}
    assert kinds >= {"cut", "overlap", "off screen", "small target", "targets overlap"}
