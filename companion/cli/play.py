"""`boomtable play`: the table as text, for SSH and screen readers."""

import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress

from companion.cli.keyboard import is_terminal, typed_lines
from companion.cli.narrator import Narrator
from companion.cli.output import say
from companion.cli.questions import ask_setup
from companion.cli.text_table import QUIT, TextTable
from companion.cli.wiring import open_station
from companion.core.failure import Failure
from companion.core.language import _
from companion.core.names import folded
from companion.table.station import Station

_POLL_SECONDS = 0.01
_BOX_ANSWER_SECONDS = 3.0


def run(args: Namespace) -> None:
    with suppress(KeyboardInterrupt), open_station(args) as wired:
        station = wired.station
        narrator = Narrator(station, wired.notices)
        if not is_terminal():
            _prepare_for_a_pipe(station, args.panel)
        lines = _lines(station, narrator)
        if not _lay_table(station, narrator, args, lines):
            return
        say(_("Type a move, or “help”."))
        table = TextTable(station, narrator)
        for line in lines:
            table.take(line)
        narrator.let_cues_finish()
        station.do(lambda: station.unsaved and station.store.catch_up())
        narrator.wait()
        if station.unsaved:
            raise Failure(_("The last moves could not be saved."))


def _lay_table(station: Station, narrator: Narrator, args: Namespace, lines: Iterator[str]) -> bool:
    """Whether there is a game to play: that of `--open`, a new one, or the unfinished one."""
    if not args.open and not args.game:
        station.do(station.table.resume)
    narrator.wait()
    if station.table.now is None:
        if args.names:
            setup = args.games[args.game].setup(args.names)
        elif (setup := ask_setup(args.games, args.game, lines)) is None:
            return False
        station.do(lambda: station.table.start(setup))
        narrator.wait()
    return True


def _lines(station: Station, narrator: Narrator) -> Iterator[str]:
    """Until `quit`. A pipe cannot see whose turn it is, so the stand-ins finish before each line."""
    typed = typed_lines()
    while True:
        while not is_terminal() and station.stand_ins.due:
            time.sleep(_POLL_SECONDS)
            narrator.wait()
        narrator.wait()
        line = next(typed, QUIT)
        if folded(line) == QUIT:
            return
        if line:
            yield line


def _prepare_for_a_pipe(station: Station, panel: str) -> None:
    station.stand_ins.hurry = True
    # Otherwise every line could be played before a box that was asked for has said hello.
    deadline = time.monotonic() + _BOX_ANSWER_SECONDS
    while panel.startswith("serial") and time.monotonic() < deadline:
        if station.panel.status.connected or station.panel.status.problem:
            return
        time.sleep(_POLL_SECONDS)
