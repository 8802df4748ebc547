"""`boomtable` with no command: the table on screen."""

import argparse
import os
from collections.abc import Callable

from companion.cli.output import complain
from companion.cli.wiring import open_station
from companion.core.language import _
from companion.machine.display import has_display
from companion.table.station import Station
from companion.ui.launch import NoWindow, WindowWish, run_window


def run(args: argparse.Namespace) -> None:
    if has_display():
        try:
            show(args, lambda station: station.table.now or station.table.resume(), keep=True)
            return
        except NoWindow:
            # A driver asked for by name, or a Pi's own display, must fail, so that its service tries again.
            if os.environ.get("SDL_VIDEODRIVER"):
                raise
            args.open = None  # Its game has been started, and is the one to resume.
    from companion.cli import play

    complain(_("There is no display, so here is the table as text."))
    play.run(args)


def show(args: argparse.Namespace, prepare: Callable[[Station], object], *, keep: bool = False) -> None:
    """Run the window until it closes, once `prepare` has laid the table on the table's thread."""
    with open_station(args, keep=keep) as (station, folder, notices):
        station.attend(False)
        station.do(lambda: prepare(station))
        wish = WindowWish(args.size, args.fullscreen, args.rotate)
        run_window(station, folder if keep else None, notices, wish)
