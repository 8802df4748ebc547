"""The entry point. A command is carried out by a module's `run(args)`, imported only when it is called."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module

from companion.cli.arguments import parse_arguments
from companion.cli.output import complain, prepare_streams
from companion.core import Failure
from companion.core.game import Games
from companion.games import GAMES

_MODULES = {
    "table": (None, "play", "demo"),
    "replay": ("replay",),
    "stored": ("export", "import", "backup", "restore"),
    "history": ("history",),
    "machine": ("doctor", "fetch-voice"),
}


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
    module = next(module for module, commands in _MODULES.items() if args.command in commands)
    status: int | None = import_module(f"companion.cli.{module}").run(args)
    return status


def _drop_unwritable_output() -> None:
    """Drops what cannot be written, or Python would try again as it exits, and report that."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
