import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a desktop")


def launch(folder, **env):
    record = folder / "race.txt"
    record.write_text("game: race\nplayers: Ana, Bo\n")
    command = [sys.executable, "main.py", "--data", folder / "data", "--panel", "none", "--open", record]
    env = {"HOME": str(folder), "WAYLAND_DISPLAY": str(folder / "gone"), **env}
    return subprocess.run(command, env=env, input="funds\n", capture_output=True, text=True, timeout=60)


def test_a_desktop_that_has_gone_gives_the_text_table_and_not_a_window_to_nowhere(tmp_path):
    ended = launch(tmp_path)
    assert ended.returncode == 0
    assert "There is no display" in ended.stderr
    assert "Ana: take 2 gold" in ended.stdout


def test_a_driver_that_was_asked_for_fails_plainly(tmp_path):
    ended = launch(tmp_path, SDL_VIDEODRIVER="x11")
    assert ended.returncode == 1
    assert "The window could not be opened." in ended.stderr
    assert 'File "' not in ended.stderr
