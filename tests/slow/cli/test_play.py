"""The real program as a text table: its signals, its terminal, and a button box on a pseudo-terminal."""

import asyncio
import os
import re
import signal
import termios

import aiohttp
import pytest

from tests.cli.terminal import Seated, launch, read_until
from tests.hardware.support import eventually

FakeBox = pytest.importorskip("tests.hardware.fake_box", reason="needs pseudo-terminals").FakeBox


@pytest.fixture
def box():
    with FakeBox() as box:
        yield box


def play(box, folder, game, *flags):
    return launch(
        "play", game, "Ana", "Bo", *flags, "--data", folder, "--panel", f"serial:{box.port}", bufsize=0
    )


def tap(box, button):
    box.push(button)
    box.release(button)


def test_presses_print_as_they_happen(box, tmp_path):
    with play(box, tmp_path, "race") as process:
        assert "The buttons are connected." in read_until(process, "Type a move")
        tap(box, 2)
        read_until(process, "Bo, it is not your turn.")
        box.push(1)
        read_until(process, "Ana raises funds")
        process.stdin.write(b"build\n")
        read_until(process, "Bo’s turn")
    assert process.returncode == 0


def test_a_piped_move_is_heard_before_the_box_goes_dark(box, tmp_path):
    play(box, tmp_path, "race").communicate(b"fire Bo\n", 20)
    thud = box.wait_for(lambda line: line.startswith("TONE") and line != "TONE 0")
    box.wait_for("TONE 0", after=thud.time)
    assert "LED 2 255" in box.lines


def test_a_terminal_that_hangs_up_leaves_the_box_dark(box, tmp_path):
    with play(box, tmp_path, "race") as process:
        box.wait_for("LED 1 255")
        process.send_signal(signal.SIGHUP)
        assert process.wait(10) == 0
    eventually(lambda: not any(box.lights.values()))


@pytest.fixture
def table(tmp_path):
    return Seated(tmp_path)


@pytest.mark.parametrize(("how", "status"), [("SIGINT", 0), ("SIGTERM", 0), ("SIGKILL", -9)])
def test_what_was_printed_is_saved_however_it_ends(table, how, status):
    with launch("play", "race", "Ana", "Bo", *table.flags, bufsize=0) as process:
        process.stdin.write(b"funds\n")
        read_until(process, "Ana raises funds")
        process.send_signal(getattr(signal, how))
        assert (process.wait(10), process.stderr.read()) == (status, b"")
    assert table.moves() == ["1 funds"]


def test_a_reader_that_goes_away_ends_it_quietly(table):
    reading, writing = os.pipe()
    os.close(reading)
    process = launch("play", "race", "Ana", "Bo", *table.flags, stdout=writing)
    os.close(writing)
    assert (process.communicate(b"funds\n", 10)[1], process.returncode) == (b"", 1)


def test_a_stopped_terminal_stops_no_phone(table):
    async def play_by_phone(address, code):
        async with aiohttp.ClientSession() as session, session.ws_connect(f"{address}/ws") as socket:

            async def view_after(message, wanted):
                await socket.send_json(message)
                while not (
                    (told := await socket.receive_json(timeout=20))["type"] == "view" and wanted(told)
                ):
                    pass
                return told

            await view_after({"type": "hello", "code": code}, bool)
            view = await view_after({"type": "sit", "seat": 1}, lambda view: view["seat"])
            for count, move in enumerate(["1 funds", "1 build"], 1):
                message = {"type": "move", "move": move, "revision": view["revision"]}
                view = await view_after(message, lambda view, count=count: view["position"]["moves"] == count)

    ours, theirs = os.openpty()
    call = ("play", "race", "Ana", "Bo", *table.flags, "--phones", "127.0.0.1:0")
    with launch(*call, stdout=theirs) as process, os.fdopen(ours, "rb", buffering=0) as process.stdout:
        link = re.search(r"phones: (\S+)/#(\S+)", read_until(process, "Type a move"))
        termios.tcflow(theirs, termios.TCOOFF)  # as Ctrl-S does
        try:
            asyncio.run(play_by_phone(*link.groups()))
        finally:
            termios.tcflow(theirs, termios.TCOON)
        assert "Ana raises funds" in read_until(process, "Ana builds")
        process.stdin.close()
        assert process.wait(20) == 0
    os.close(theirs)
