"""The command line's grammar. docs/reference/contract.md describes it."""

import argparse
from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

from companion import __version__
from companion.core.game import Games
from companion.core.language import LANGUAGES, _
from companion.core.names import BadName, clean_name, printable
from companion.records.errors import Unreadable
from companion.records.fitting import whole_number
from companion.records.values import check_player_count, read_date, read_game

_SIDES = range(240, 8193)
_HIGHEST_PORT = 65535
# A flag may stand before or after the command's name, so no parser has defaults of its own.
_DEFAULTS = {
    "data": None,
    "only": None,
    "since": None,
    "panel": "auto",
    "size": None,
    "fullscreen": False,
    "rotate": None,
    "open": None,
    "count": None,
    "phones": None,
    "voice": None,
    "game": None,
    "names": (),
    "json": False,
    "csv": False,
    "players": False,
    "every_move": False,
    "record": False,
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, **texts: Any) -> None:
        # Without abbreviations, a new flag can never change what an old call means.
        super().__init__(**texts, argument_default=argparse.SUPPRESS, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def parse_arguments(argv: Sequence[str] | None, games: Games) -> argparse.Namespace:
    """Reads the command line.

    `command` is None for the screen, and `game` is a key. A wrong call raises `SystemExit(2)`.
    """
    parser = _parser(games)
    args, extras = parser.parse_known_args(argv, argparse.Namespace(**_DEFAULTS, games=games))
    if extras:
        # argparse stops gathering a list at the first flag, as in `replay a.txt --json b.txt`.
        gathered = {"play": "names", "replay": "files", "import": "files"}.get(args.command)
        if gathered is None or any(word.startswith("-") and word != "-" for word in extras):
            parser.error(_("unknown arguments: {words}").format(words=" ".join(extras)))
        setattr(args, gathered, [*getattr(args, gathered), *extras])
    try:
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
    _add_data(parser)
    _add_panel(parser)
    _add_window(parser)
    _add_open(parser)
    _add_count(parser)
    _add_phones(parser)
    _add_voice(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="boomtable")
    parser.set_defaults(command=None)

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        _add_data(added)
        return added

    play = command("play", _("play at the same table, as text"))
    play.add_argument("game", nargs="?", default=None, metavar="GAME", help=", ".join(games))
    play.add_argument("names", nargs="*", default=(), metavar="NAME", help=_("the players, clockwise"))
    _add_panel(play)
    _add_open(play)
    _add_count(play)
    _add_phones(play)

    replay = command("replay", _("check records against the rules, and print where each stands"))
    replay.add_argument("files", nargs="+", metavar="FILE", help=_("a record, or - for standard input"))
    replay.add_argument("--json", action="store_true", help=_("print one JSON object a line"))
    replay.add_argument(
        "--every-move", action="store_true", help=_("print every position, not just the last")
    )

    command("export", _("print the record of the game last played"))
    command("import", _("add records to the history")).add_argument("files", nargs="+", metavar="FILE")
    command("backup", _("copy all games and settings to a file")).add_argument("file", metavar="FILE")
    command("restore", _("bring everything back from a backup")).add_argument("file", metavar="FILE")

    history = command("history", _("list past games"))
    history.add_argument("--players", action="store_true", help=_("list wins, streaks and head-to-head"))
    history.add_argument(
        "--game", dest="only", type=partial(_game, games), metavar="GAME", help=", ".join(games)
    )
    history.add_argument("--since", type=_since, metavar="DATE", help=_("from a day or a year, or “tonight”"))
    layout = history.add_mutually_exclusive_group()
    layout.add_argument("--json", action="store_true", help=_("print one JSON object a line"))
    layout.add_argument("--csv", action="store_true", help=_("print a table for a spreadsheet"))

    demo = command("demo", _("watch stand-ins play"))
    demo.add_argument("game", nargs="?", default=None, metavar="GAME", help=", ".join(games))
    demo.add_argument("--record", action="store_true", help=_("just print one finished game"))
    _add_panel(demo)
    _add_window(demo)
    _add_count(demo)
    _add_voice(demo)

    fetch = command("fetch-voice", _("download the voice that calls the game"))
    summary = _("{languages}; the default is the table’s").format(languages=", ".join(LANGUAGES))
    fetch.add_argument("languages", nargs="*", default=(), type=_language, metavar="LANGUAGE", help=summary)

    _add_panel(command("doctor", _("check this machine")))
    return parser


def _add_data(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=_path, metavar="DIR", help=_("the folder where everything is kept"))


def _add_count(parser: argparse.ArgumentParser) -> None:
    summary = _("with screen, gold, wall blocks and time cards stay in the box")
    parser.add_argument("--count", choices=("table", "screen"), help=summary)


def _add_voice(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--voice", choices=("off", "highlights", "steps"), help=_("what is spoken"))


def _add_phones(parser: argparse.ArgumentParser) -> None:
    summary = _("serve phones on this port; 0 takes a free one")
    parser.add_argument("--phones", type=_address, metavar="[HOST:]PORT", help=summary)


def _add_open(parser: argparse.ArgumentParser) -> None:
    summary = _("start a new game from a record, and go on from its last move")
    parser.add_argument("--open", type=_path, metavar="RECORD", help=summary)


def _add_panel(parser: argparse.ArgumentParser) -> None:
    summary = _(
        "the buttons, lights and buzzer: auto (the default), none, mock, gpio, usb, serial or serial:PORT"
    )
    parser.add_argument("--panel", type=_panel, help=summary)


def _add_window(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--size", type=_size, metavar="800x480", help=_("the window’s size in pixels"))
    parser.add_argument("--fullscreen", action="store_true", help=_("fill the screen"))
    parser.add_argument("--rotate", type=int, choices=(0, 90, 180, 270), help=_("turn the picture"))


def _path(text: str) -> str:
    # An unset shell variable must not quietly mean the user's own games.
    if not text:
        raise argparse.ArgumentTypeError(_("the path is empty"))
    return text


def _game(games: Games, text: str) -> str:
    try:
        return read_game(text, games).key
    except Unreadable as fault:
        raise argparse.ArgumentTypeError(str(fault)) from None


def _since(text: str) -> str:
    if text.lower() == "tonight":
        return "tonight"
    try:
        return read_date(f"{text}-01-01" if len(text) == len("2025") and text.isdecimal() else text)
    except Unreadable as fault:
        raise argparse.ArgumentTypeError(str(fault)) from None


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
