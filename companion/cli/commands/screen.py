"""`boomtable` with no command: the table on screen."""

import argparse
import os

from companion.cli.output import complain
from companion.cli.sound_wiring import open_sound
from companion.cli.wiring import open_engine, phones_for
from companion.clients.screen.launch import NoWindow, WindowWish, run_window
from companion.core.language import _
from companion.engine.commands import Command, Pause, Resume
from companion.system.display import has_display


def run(args: argparse.Namespace) -> None:
    if has_display():
        try:
            show(args, None if args.open else Resume(), keep=True)
            return
        except NoWindow:
            # A driver asked for by name, or a Pi's own display, must fail, so that its service tries again.
            if os.environ.get("SDL_VIDEODRIVER"):
                raise
            args.open = None  # Its game has been started, and is the one to resume.
    from companion.cli.commands import play

    complain(_("There is no display, so here is the table as text."))
    play.run(args)


def show(args: argparse.Namespace, first: Command | None, *, keep: bool = False) -> None:
    """Runs the window until it closes. The game of the `first` command waits for the window to open."""
    with open_engine(args, keep=keep) as wired:
        engine, arcade, folder, notices = wired
        if first is not None:
            engine.submit(first)
        engine.submit(Pause(True))
        wish = WindowWish(args.size, args.fullscreen, args.rotate)
        with open_sound(args, wired, keep=keep), phones_for(args, engine) as phones:
            run_window(engine, arcade, phones, folder if keep else None, notices, wish)
