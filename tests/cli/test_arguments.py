import pytest

from companion import __version__
from companion.cli.main import parse_arguments
from companion.games import GAMES
from tests.cli.terminal import boomtable


def parsed(call):
    return parse_arguments(call.split(), GAMES)


def test_alone_it_opens_the_screen_with_the_defaults():
    args = parsed("")
    assert (args.command, args.data, args.panel, args.size, args.rotate) == (None, None, "auto", None, None)


def test_the_window_flags_are_read():
    args = parsed("--size 1024x600 --fullscreen --rotate 270 --panel serial:COM3")
    assert (args.size, args.fullscreen, args.rotate, args.panel) == ((1024, 600), True, 270, "serial:COM3")


@pytest.mark.parametrize(
    "command", ["play", "export", "import a", "backup a", "restore a", "history", "doctor"]
)
def test_data_stands_before_or_after_the_command(command):
    assert parsed(f"{command} --data here").data == parsed(f"--data here {command}").data == "here"


def test_a_flag_may_interrupt_a_list():
    assert parsed("replay a --json b -").files == ["a", "b", "-"]
    assert parsed("play Race --panel none Ana Bo").names == ("Ana", "Bo")


@pytest.mark.parametrize(
    ("call", "why"),
    [
        ("dance", "invalid choice"),
        ("--full", "unknown arguments"),
        ("play --buttons every", "unknown arguments"),
        ("export now", "unknown arguments"),
        ("replay", "FILE"),
        ("replay a --jsno", "unknown arguments"),
        ("--size 800", "800x480"),
        ("--size 0x0", "800x480"),
        ("--rotate 45", "invalid choice"),
        ("--panel serial:", "serial:PORT"),
        ("--data=", "empty"),
        ("history --json --csv", "not allowed"),
        ("demo rcae", "Did you mean “race”?"),
        ("play race Ana", "2 to 4 players"),
        ("play race Ana B\x1b[2Jo", "control"),
        ("play race Ana Bo --open a", "not both"),
        ("--\x1b[2J", "--\\x1b[2J"),
    ],
)
def test_a_wrong_call_exits_with_2(call, why):
    status, out, err = boomtable(*call.split())
    assert (status, out) == (2, "")
    assert why in err


def test_help_and_version():
    assert boomtable("--version") == (0, f"boomtable {__version__}\n", "")
    assert "--every-move" in boomtable("replay", "--help").out
