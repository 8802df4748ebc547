"""Puts an engine together from the command line's flags."""

import argparse
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from companion.cli.output import say
from companion.clients.buttons.arcade import Arcade
from companion.clients.phones.phones import Address, Phones
from companion.core.language import speak
from companion.engine.commands import Resume
from companion.engine.engine import Engine
from companion.records.reading import Record, read_file
from companion.storage.store import Store
from companion.system.service import data_folder
from hardware.choose import choose_panel


class Wired(NamedTuple):
    """The parts of a running table.

    `notices` are things that went wrong on the way, in sentences, none of which stops play.
    """

    engine: Engine
    arcade: Arcade
    folder: Path
    notices: list[str]


@contextmanager
def open_engine(args: argparse.Namespace, *, keep: bool = True, as_text: bool = False) -> Iterator[Wired]:
    """Runs an engine, with the game of `--open` on its table. Without `keep` it stores nothing.

    However the block ends, a signal included, the panel is left dark and silent.
    """
    folder = data_folder(args.data)
    record = None if args.open is None else read_file(args.open, args.games)
    store = Store.open(folder, args.games) if keep else Store.in_memory(args.games)
    panel, problem = choose_panel(args.panel, folder)
    engine = Engine(store, args.games)
    engine.table.shows_colours = not as_text
    flags = {"count_on": args.count, "buttons": args.buttons, "voice": args.voice}
    engine.preferences.override(**{setting: value for setting, value in flags.items() if value})
    speak(engine.preferences.now.language)
    with _exiting_on_signals(), engine, Arcade(engine, panel, args.panel, problem) as arcade:
        notices = []
        if problem := problem or panel.status.problem:
            from companion.system.panels import problem_sentence

            notices.append(problem_sentence(problem))
        if record is not None:
            _open_record(engine, record)
        engine.worker.wait()
        yield Wired(engine, arcade, folder, notices)


def phones_for(args: argparse.Namespace, engine: Engine) -> Phones:
    """Makes the phones' server, unopened, since the game must be on the table first."""

    def print_link(link: str) -> None:
        with suppress(OSError):
            say(f"phones: {link}")

    phones = Phones(engine, args.phones and Address(*args.phones))
    phones.on_link.append(print_link)
    return phones


def _open_record(engine: Engine, record: Record) -> None:
    from companion.storage.importing import keep_opened

    engine.ask(lambda store: keep_opened(store, record), lambda kept: engine.perform(Resume(kept)))


@contextmanager
def _exiting_on_signals() -> Iterator[None]:
    """Exits cleanly on SIGTERM, and on a closed terminal or SSH link except under `nohup`."""
    endings = [signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        endings.append(signal.SIGHUP)
    previous = {ending: signal.signal(ending, lambda *_: sys.exit(0)) for ending in endings}
    try:
        yield
    finally:
        for ending, handler in previous.items():
            signal.signal(ending, handler)
