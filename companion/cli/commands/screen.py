"""`boomtable` with no command: the table on screen."""

import argparse
import os
from collections.abc import Callable

from companion.cli.output import complain
from companion.cli.wiring import open_engine
from companion.core.language import _
from companion.engine.engine import Engine
from companion.machine.display import has_display
from companion.ui.launch import NoWindow, WindowWish, run_window


def run(args: argparse.Namespace) -> None:
    if has_display():
        try:
            show(args, lambda engine: engine.table.now or engine.table.resume(), keep=True)
            return
        except NoWindow:
            # A driver asked for by name, or a Pi's own display, must fail, so that its service tries again.
            if os.environ.get("SDL_VIDEODRIVER"):
                raise
            args.open = None  # Its game has been started, and is the one to resume.
    from companion.cli.commands import play

    complain(_("There is no display, so here is the table as text."))
    play.run(args)


def show(args: argparse.Namespace, prepare: Callable[[Engine], object], *, keep: bool = False) -> None:
    """Run the window until it closes, once `prepare` has laid the table on the table's thread."""
    with open_engine(args, keep=keep) as (engine, folder, notices):
        engine.attend(False)
        engine.do(lambda: prepare(engine))
        wish = WindowWish(args.size, args.fullscreen, args.rotate)
        run_window(engine, folder if keep else None, notices, wish)
