"""The entry point, and the command line's grammar, which docs/reference/contract.md describes."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

from companion import __version__
from companion.cli.output import complain, prepare_streams
from companion.core import Failure
from companion.core.game import Games
from companion.core.language import LANGUAGES, _
from companion.core.names import BadName, clean_name, printable
from companion.games import GAMES
from companion.records.errors import Unreadable
from companion.records.fitting import whole_number
from companion.records.header import check_player_count, read_date, read_game

_SIDES = range(240, 8193)
_HIGHEST_PORT = 65535


def main(argv: Sequence[str] | None = None, games: Games = GAMES) -> int:
    return exit_status(lambda: _run(argv, games))


def exit_status(command: Callable[[], int | None]) -> int:
    """Runs a command and gives its exit status, so that no mishap ends in a traceback."""
    prepare_streams()
    try:
        status = command() or 0
        if sys.stdout:
            sys.stdout.flush()
    except (BrokenPipeError, KeyboardInterrupt):
        _drop_unwritable_output()
    except (Failure, OSError) as failure:
        _drop_unwritable_output()
        complain(str(failure))
    else:
        return status
    return 1


def _run(argv: Sequence[str] | None, games: Games) -> int | None:
    try:
        args = parse_arguments(argv, games)
    except SystemExit as stop:
        return int(stop.code or 0)
    module, function = args.run.split(".")  # imported only now, so that no command pays for another
    status: int | None = getattr(import_module(f"companion.cli.{module}"), function)(args)
    return status


def _drop_unwritable_output() -> None:
    """Drops what cannot be written, or Python would try again as it exits, and report that."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class _Parser(argparse.ArgumentParser):
    def __init__(self, **texts: Any) -> None:
        # Without abbreviations, a new flag can never change what an old call means.
        super().__init__(**texts, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def parse_arguments(argv: Sequence[str] | None, games: Games) -> argparse.Namespace:
    """Reads the command line.

    `command` is None for the screen, and `game` is a key. A wrong call raises `SystemExit(2)`.
    """
    parser = _parser(games)
    # As the flag's own default it would be checked, which imports the hardware.
    args, extras = parser.parse_known_args(argv, argparse.Namespace(panel="auto"))
    if extras:
        # argparse stops gathering a list at the first flag, as in `replay a.txt --json b.txt`.
        gathered = {"play": "names", "replay": "files", "import": "files"}.get(args.command)
        if gathered is None or any(word.startswith("-") and word != "-" for word in extras):
            parser.error(_("unknown arguments: {words}").format(words=" ".join(extras)))
        setattr(args, gathered, [*getattr(args, gathered), *extras])
    try:
        args.only = None if args.only is None else read_game(args.only, games).key
        args.since = None if args.since is None else _since(args.since)
        _read_table(args)
    except (Unreadable, BadName) as fault:
        parser.error(str(fault))
    return args


def _read_table(args: argparse.Namespace) -> None:
    if args.game is None:
        return
    if args.open is not None:
        raise Unreadable(_("Give either a game or --open, not both."))
    game = read_game(args.game, args.games)
    args.game = game.key
    args.names = tuple(map(clean_name, args.names))
    if args.names:
        check_player_count(game, len(args.names))


def _parser(games: Games) -> _Parser:
    parser = _Parser(
        prog="boomtable",
        description=_("A table companion for board games. With no command, it opens the table on screen."),
        epilog=_("Exit status: 0 fine, 1 a refused record or another failure, 2 a wrong call."),
    )
    parser.add_argument("--version", action="version", version=f"boomtable {__version__}")
    flags = _shared_flags()
    for flag, options in flags.items():
        parser.add_argument(flag, **options)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="boomtable")
    parser.set_defaults(run="table.screen", games=games, game=None, names=(), only=None, since=None)

    def command(name: str, run: str, summary: str, *shared: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(run=run)
        for flag in ("--data", *shared):
            # With a default here, the flag could not stand before the command's name.
            added.add_argument(flag, **flags[flag]).default = argparse.SUPPRESS
        return added

    summary = _("play at the same table, as text")
    play = command("play", "table.play", summary, "--panel", "--open", "--count", "--phones")
    play.add_argument("game", nargs="?", metavar="GAME", help=", ".join(games))
    play.add_argument("names", nargs="*", default=(), metavar="NAME", help=_("the players, clockwise"))

    summary = _("check records against the rules, and print where each stands")
    replay = command("replay", "replay.replay", summary)
    replay.add_argument("files", nargs="+", metavar="FILE", help=_("a record, or - for standard input"))
    replay.add_argument("--json", action="store_true", help=_("print one JSON object a line"))
    summary = _("print every position, not just the last")
    replay.add_argument("--every-move", action="store_true", help=summary)

    command("export", "stored.export", _("print the record of the game last played"))
    importing = command("import", "stored.import_files", _("add records to the history"))
    importing.add_argument("files", nargs="+", metavar="FILE")
    backup = command("backup", "stored.back_up", _("copy all games and settings to a file"))
    backup.add_argument("file", metavar="FILE")
    restore = command("restore", "stored.restore_backup", _("bring everything back from a backup"))
    restore.add_argument("file", metavar="FILE")

    history = command("history", "stored.history", _("list past games"))
    history.add_argument("--players", action="store_true", help=_("list wins, streaks and head-to-head"))
    history.add_argument("--game", dest="only", metavar="GAME", help=", ".join(games))
    history.add_argument("--since", metavar="DATE", help=_("from a day or a year, or “tonight”"))
    layout = history.add_mutually_exclusive_group()
    layout.add_argument("--json", action="store_true", help=_("print one JSON object a line"))
    layout.add_argument("--csv", action="store_true", help=_("print a table for a spreadsheet"))

    window = ("--size", "--fullscreen", "--rotate")
    demo = command("demo", "table.demo", _("watch stand-ins play"), "--panel", *window, "--count", "--voice")
    demo.add_argument("game", nargs="?", metavar="GAME", help=", ".join(games))
    demo.add_argument("--record", action="store_true", help=_("just print one finished game"))

    fetch = command("fetch-voice", "machine.fetch_voice", _("download the voice that calls the game"))
    summary = _("{languages}; the default is the table’s").format(languages=", ".join(LANGUAGES))
    fetch.add_argument("languages", nargs="*", default=(), type=_language, metavar="LANGUAGE", help=summary)

    command("doctor", "machine.doctor", _("check this machine"), "--panel")
    return parser


def _shared_flags() -> dict[str, dict[str, Any]]:
    """Returns the screen's flags, some of which each command takes too."""
    panel = _(
        "the buttons, lights and buzzer: auto (the default), none, mock, gpio, usb, serial or serial:PORT"
    )
    opening = _("start a new game from a record, and go on from its last move")
    count = _("with screen, gold, wall blocks and time cards stay in the box")
    phones = _("serve phones on this port; 0 takes a free one")
    return {
        "--data": {"type": _path, "metavar": "DIR", "help": _("the folder where everything is kept")},
        "--panel": {"type": _panel, "help": panel},
        "--size": {"type": _size, "metavar": "800x480", "help": _("the window’s size in pixels")},
        "--fullscreen": {"action": "store_true", "help": _("fill the screen")},
        "--rotate": {"type": int, "choices": (0, 90, 180, 270), "help": _("turn the picture")},
        "--open": {"type": _path, "metavar": "RECORD", "help": opening},
        "--count": {"choices": ("table", "screen"), "help": count},
        "--phones": {"type": _address, "metavar": "[HOST:]PORT", "help": phones},
        "--voice": {"choices": ("off", "highlights", "steps"), "help": _("what is spoken")},
    }


def _path(text: str) -> str:
    # An unset shell variable must not quietly mean the user's own games.
    if not text:
        raise argparse.ArgumentTypeError(_("the path is empty"))
    return text


def _since(text: str) -> str:
    if text.lower() == "tonight":
        return "tonight"
    return read_date(f"{text}-01-01" if len(text) == len("2025") and text.isdecimal() else text)


def _language(text: str) -> str:
    if text not in LANGUAGES:
        raise argparse.ArgumentTypeError(_("use one of {choices}").format(choices=", ".join(LANGUAGES)))
    return text


def _panel(text: str) -> str:
    from hardware.choose import is_panel_choice

    if not is_panel_choice(text):
        raise argparse.ArgumentTypeError(_("use auto, none, mock, gpio, usb, serial or serial:PORT"))
    return text


def _address(text: str) -> tuple[str, int]:
    host, _colon, digits = text.rpartition(":")
    port = whole_number(digits)
    if port is None or not 0 <= port <= _HIGHEST_PORT:
        raise argparse.ArgumentTypeError(_("use a port from 0 to 65535, such as 8266 or 127.0.0.1:8266"))
    return host.removeprefix("[").removesuffix("]"), port


def _size(text: str) -> tuple[int, int]:
    width, height = (whole_number(side) or 0 for side in text.lower().replace("×", "x").partition("x")[::2])
    if width not in _SIDES or height not in _SIDES:
        sentence = _("use a size such as 800x480, with sides from {least} to {most}")
        raise argparse.ArgumentTypeError(sentence.format(least=_SIDES[0], most=_SIDES[-1]))
    return width, height
