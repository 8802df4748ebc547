"""`boomtable play`: the table as text, for SSH and screen readers."""

import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress

from companion.cli.output import say
from companion.cli.text_table.keyboard import is_terminal, tidied, typed_lines
from companion.cli.text_table.narrator import Narrator
from companion.cli.text_table.questions import ask_setup
from companion.cli.text_table.text_table import QUIT, TextTable
from companion.cli.wiring import Wired, open_engine, phones_for
from companion.core.failure import Failure
from companion.core.language import _
from companion.core.names import folded
from companion.engine.commands import NewGame, Resume
from companion.engine.engine import Engine

_POLL_SECONDS = 0.01
_BOX_ANSWER_SECONDS = 3.0


def run(args: Namespace) -> None:
    with (
        suppress(KeyboardInterrupt),
        open_engine(args, as_text=True) as wired,
        phones_for(args, wired.engine) as phones,
    ):
        engine = wired.engine
        narrator = Narrator(wired)
        if not is_terminal():
            _prepare_for_a_pipe(wired, args.panel)
        lines = _lines(narrator)
        _lay_table(engine, narrator, args)
        phones.on_news.append(narrator.say)
        phones.open().result()
        if narrator.wait().game is None:
            if (setup := ask_setup(args.games, args.game, map(tidied, lines))) is None:
                return
            engine.submit(NewGame(setup))
            narrator.wait()
        say(_("Type a move, or “help”."))
        table = TextTable(engine, narrator)
        for line in lines:
            table.take(line)
        narrator.let_cues_finish()
        engine.ask(lambda store: store.unsaved and store.catch_up(), lambda _saved: None)
        if narrator.wait().unsaved:
            raise Failure(_("The last moves could not be saved."))


def _lay_table(engine: Engine, narrator: Narrator, args: Namespace) -> None:
    """Opens the game that needs no question: that of `--open`, one with names, or the unfinished one."""
    if args.names:
        engine.submit(NewGame(args.games[args.game].setup(args.names)))
    elif not args.open and not args.game:
        engine.submit(Resume())
    narrator.wait()


def _lines(narrator: Narrator) -> Iterator[str]:
    """Yields lines until `quit`. A pipe cannot see whose turn it is, so stand-ins finish first."""
    typed = typed_lines()
    while True:
        while (game := narrator.wait().game) and game.turn in game.stand_ins and not game.waiting:
            if is_terminal():
                break
            time.sleep(_POLL_SECONDS)
        line = next(typed, QUIT)
        if folded(tidied(line)) == QUIT:
            return
        if tidied(line):
            yield line


def _prepare_for_a_pipe(wired: Wired, panel: str) -> None:
    wired.engine.stand_ins.hurry = True
    # Otherwise every line could be played before a box that was asked for has said hello.
    deadline = time.monotonic() + _BOX_ANSWER_SECONDS
    while panel.startswith("serial") and time.monotonic() < deadline:
        if wired.arcade.panel.status.connected or wired.arcade.panel.status.problem:
            return
        time.sleep(_POLL_SECONDS)
