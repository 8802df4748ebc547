"""The real program as a text table, with a button box on a pseudo-terminal."""

import signal
from contextlib import closing

import pytest

from companion.games import GAMES
from companion.storage.store import Store
from tests.cli.terminal import launch, read_until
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
        box.push(2)
        read_until(process, "Bo, it is not your turn.")
        tap(box, 1)
        read_until(process, "Ana raises funds")
        process.stdin.write(b"build\n")
        read_until(process, "Bo’s turn")
    assert process.returncode == 0


def test_a_highlighted_card_is_named(box, tmp_path):
    with play(box, tmp_path, "gobomb") as process:
        read_until(process, "Type a move")
        tap(box, 2)
        assert read_until(process, "hold your button") == "Bo, hold your button for: Left 1\n"


def test_an_aim_is_told_stop_by_stop(box, tmp_path):
    with play(box, tmp_path, "race", "--buttons", "every") as process:
        read_until(process, "Type a move")
        box.push(1)
        assert read_until(process, "Nothing").splitlines() == [
            "Ana: Let go to fire at Bo.",
            "Ana: Let go to build.",
            "Ana: Nothing. Let go, and hold again to start over.",
        ]
        assert "LED 2 255" in box.lines


def test_letting_go_plays_the_stop_and_the_flag_holds_for_that_run_only(box, tmp_path):
    with closing(Store.open(tmp_path, GAMES)) as store:
        store.set_setting("pace", "slow")  # so that a busy machine still lets go within the first stop
    with play(box, tmp_path, "race", "--buttons", "every") as process:
        read_until(process, "Type a move")
        box.push(1)
        read_until(process, "Let go to fire at Bo")
        box.release(1)
        read_until(process, "Ana fires at Bo")
    with closing(Store.open(tmp_path, GAMES)) as store:
        assert "buttons" not in store.settings()


def test_a_piped_move_is_heard_before_the_box_goes_dark(box, tmp_path):
    play(box, tmp_path, "race").communicate(b"fire Bo\n", 20)
    thud = box.wait_for(lambda line: line.startswith("TONE") and line != "TONE 0")
    box.wait_for("TONE 0", after=thud.time)
    assert "LED 2 255" in box.lines


def test_a_terminal_that_hangs_up_leaves_the_box_dark(box, tmp_path):
    hearing = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may be running under nohup
    process = play(box, tmp_path, "race")
    signal.signal(signal.SIGHUP, hearing)
    with process:
        box.wait_for("LED 1 255")
        process.send_signal(signal.SIGHUP)
        assert process.wait(10) == 0
    eventually(lambda: not any(box.lights.values()))
