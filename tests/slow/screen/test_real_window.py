"""The real program in a real window, with real clicks and keys from an X server."""

import os
import shutil
import socket
import subprocess
import sys

import pytest

from tests.hardware.fake_box import FakeBox
from tests.hardware.support import eventually

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)

RACE = "game: race\nplayer: Ana\nplayer: Bo\n"


class Desktop:
    def __init__(self, folder):
        self.folder = folder
        self.data = folder / "data"
        self.home = folder / "home"
        self.home.mkdir()
        reading, writing = os.pipe()
        server = [
            "Xvfb",
            "-displayfd",
            str(writing),
            "-screen",
            "0",
            "800x480x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]
        self.processes = [subprocess.Popen(server, pass_fds=[writing], stderr=subprocess.DEVNULL)]
        os.close(writing)
        with os.fdopen(reading) as pipe:
            display = f":{pipe.readline().strip()}"
        self.env = {"PATH": os.environ["PATH"], "HOME": str(self.home), "DISPLAY": display}
        self.env |= {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(folder / "sound.raw")}
        self.systemd = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.systemd.bind(str(folder / "notify"))
        self.systemd.settimeout(60)
        self.env |= {"NOTIFY_SOCKET": str(folder / "notify"), "WATCHDOG_USEC": "1000000"}

    def launch(self, *flags, program=("main.py",)):
        command = [sys.executable, *program, "--data", self.data, *flags]
        self.processes.append(subprocess.Popen(command, env=self.env, stderr=subprocess.PIPE, text=True))
        while self.systemd.recv(100) != b"READY=1":
            pass
        return self.processes[-1]

    def xdotool(self, *words):
        subprocess.run(
            ["xdotool", *map(str, words)], env=self.env, check=True, timeout=60, capture_output=True
        )

    def moves(self):
        export = [sys.executable, "main.py", "export", "--data", self.data]
        record = subprocess.run(export, capture_output=True, text=True, check=True).stdout
        return record.partition("\n\n")[2].splitlines()


@pytest.fixture
def desktop(tmp_path):
    desktop = Desktop(tmp_path)
    (tmp_path / "race.txt").write_text(RACE)
    yield desktop
    for process in reversed(desktop.processes):
        process.terminate()
        process.communicate(timeout=30)
    desktop.systemd.close()


def test_a_held_key_moves_the_speaker_sounds_and_a_click_undoes_after_a_restart(desktop):
    program = desktop.launch("--open", desktop.folder / "race.txt")
    desktop.xdotool("mousemove", 400, 240, "sleep", 0.3, "keydown", "1")
    eventually(lambda: desktop.moves() == ["1 funds"], 30)
    desktop.xdotool("keyup", "1")
    sound = desktop.folder / "sound.raw"
    eventually(lambda: sound.exists() and len(set(sound.read_bytes())) > 1)
    program.terminate()
    assert program.wait(30) == 0
    assert "Traceback" not in program.stderr.read()
    desktop.launch()
    desktop.xdotool("mousemove", 700, 28, "sleep", 0.5, "click", 1)
    eventually(lambda: desktop.moves() == [], 30)
    assert list(desktop.home.iterdir()) == []


def test_a_box_plays_and_is_left_dark_on_sigterm(desktop):
    with FakeBox() as box:
        program = desktop.launch("--open", desktop.folder / "race.txt", "--panel", f"serial:{box.port}")
        box.wait_for("LED 1 255")
        box.push(1)
        eventually(lambda: desktop.moves() == ["1 funds"], 30)
        assert desktop.systemd.recv(100) == b"WATCHDOG=1"
        program.terminate()
        assert program.wait(30) == 0
        eventually(lambda: not any(box.lights.values()) and not box.tone)


HANGS_AT_A_MOVE = """
import sys, threading
from companion.cli.main import main
from companion.engine import buttons

buttons.button = lambda *_, **__: (print("hung", file=sys.stderr, flush=True), threading.Event().wait())
main()
"""


def test_the_watchdog_is_not_fed_once_the_tables_thread_has_hung(desktop):
    program = desktop.launch("--open", desktop.folder / "race.txt", program=("-c", HANGS_AT_A_MOVE))
    try:
        assert desktop.systemd.recv(100) == b"WATCHDOG=1"
        desktop.xdotool("mousemove", 400, 240, "sleep", 0.3, "key", "1")
        assert "hung\n" in program.stderr
        desktop.systemd.settimeout(1.5)
        with pytest.raises(TimeoutError):  # noqa: PT012
            for _beat_from_before in range(50):
                desktop.systemd.recv(100)
    finally:
        program.kill()
