"""Runs the command line, in this process or as the real program."""

import io
import os
import signal
import subprocess
import sys
import threading
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from companion.cli.main import main
from tests.games.every_game import EVERY_GAME
from tests.records.reader import read

ROOT = Path(__file__).parents[2]
PROGRAM = [sys.executable, str(ROOT / "main.py")]
BUFFERED = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
ASCII_TERMINAL = {**BUFFERED, "PYTHONIOENCODING": "ascii"}


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def boomtable(*argv, typed=""):
    """With the third game on offer."""
    stdin = io.TextIOWrapper(io.BytesIO(typed.encode() if isinstance(typed, str) else typed), "utf-8")
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", "strict", "\n", write_through=True) for _ in "12")
    with patch("sys.stdin", stdin), redirect_stdout(out), redirect_stderr(err):
        status = main([str(word) for word in argv], EVERY_GAME)
    return Ran(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def launch(*argv, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    options = {"env": BUFFERED, "preexec_fn": _hear_signals, **pipes, **options}
    return subprocess.Popen([*PROGRAM, *map(str, argv)], **options)


def _hear_signals():
    """Tests that run in the background, or under nohup, would hand these down as ignored."""
    for ending in (signal.SIGINT, signal.SIGHUP):
        signal.signal(ending, signal.SIG_DFL)


def read_until(process, text):
    """The lines up to the first that has the text."""
    lines = []
    patience = threading.Timer(30, process.kill)
    patience.start()
    try:
        for line in process.stdout:
            lines.append(line.decode())
            if text in lines[-1]:
                return "".join(lines)
    finally:
        patience.cancel()
    raise AssertionError(f"{text!r} was never printed: {lines}")


class Seated:
    """The text table on one data folder."""

    def __init__(self, folder):
        self.folder = folder
        self.flags = ("--data", folder, "--panel", "none")

    def play(self, call="", *lines):
        status, out, err = boomtable("play", *call.split(), *self.flags, typed="\n".join(lines))
        assert (status, err) == (0, "")
        return out

    def open(self, record, *lines):
        path = self.folder / "opened.txt"
        path.write_text(record, encoding="utf-8")
        return boomtable("play", "--open", path, *self.flags, typed="\n".join(lines)).out

    def record(self):
        return read(boomtable("export", "--data", self.folder).out)

    def moves(self):
        return [str(move) for move in self.record().position.moves()]
