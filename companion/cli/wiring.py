"""A running table, put together from the command line's flags."""

import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion.cli.output import say
from companion.clients.buttons import Buttons
from companion.clients.terminal.narrator import Narrator
from companion.core.language import _, speak
from companion.engine.commands import Resume
from companion.engine.engine import Engine, Options
from companion.engine.view.model import TOUCHSCREEN
from companion.engine.view.projection import view
from companion.records.reading import read_file
from companion.storage.store import Store
from companion.system.service import data_folder
from hardware.choose import choose_panel

if TYPE_CHECKING:
    from companion.clients.phones.phones import Phones


class Wired(NamedTuple):
    """The parts of a running table.

    `notices` are things that went wrong on the way, in sentences, none of which stops play.
    """

    engine: Engine
    buttons: Buttons
    folder: Path
    notices: list[str]


@contextmanager
def open_table(args: Namespace, options: Options, *, keep: bool = True) -> Iterator[Wired]:
    """Runs an engine and its buttons, with the game of `--open`. Without `keep` it stores nothing.

    However the block ends, a signal included, the panel is left dark and silent.
    """
    folder = data_folder(args.data)
    record = None if args.open is None else read_file(args.open, args.games)
    store = Store.open(folder, args.games) if keep else Store.in_memory(args.games)
    panel, problem = choose_panel(args.panel, folder)
    flags = {"count_on": args.count, "voice": args.voice}
    engine = Engine(store, options=options, overrides={key: value for key, value in flags.items() if value})
    speak(engine.state.settings.language)
    with _exiting_on_signals(), engine, Buttons(engine, panel, args.panel, problem) as buttons:
        notices = []
        if problem := problem or panel.status.problem:
            from companion.system.panels import problem_sentence

            notices.append(problem_sentence(problem))
        if record is not None:
            from companion.storage.importing import keep_opened

            engine.submit(Resume(engine.ask(lambda store: keep_opened(store, record)).result()))
        engine.worker.wait()
        yield Wired(engine, buttons, folder, notices)


def narrating(wired: Wired) -> closing[Narrator]:
    return closing(Narrator(wired.engine, wired.buttons, say, wired.notices))


def phones_for(args: Namespace, engine: Engine, write: Callable[[str], None] = say) -> "Phones":
    """Makes the phones' server, unopened, since the game must be on the table first."""
    from companion.clients.phones.phones import Address, Phones

    def print_link(link: str) -> None:
        with suppress(OSError):
            write(f"phones: {link}")

    phones = Phones(engine, args.phones and Address(*args.phones))
    phones.on_link.append(print_link)
    return phones


@contextmanager
def open_sound(args: Namespace, wired: Wired, *, keep: bool) -> Iterator[None]:
    """Starts the speaker and the voice. Without `keep`, its clips are gone when it ends."""
    from tempfile import TemporaryDirectory

    from companion.feedback.sound import Sound
    from companion.feedback.speaker import Speaker

    engine, buttons = wired.engine, wired.buttons
    with ExitStack() as stack:
        scratch = None if keep else Path(stack.enter_context(TemporaryDirectory(prefix="boomtable-")))
        sound = stack.enter_context(closing(Sound(Speaker(), engine.games, wired.folder, scratch)))
        if args.voice not in (None, "off") and sound.voice(engine.state.settings.language) is None:
            wired.notices.append(
                _("There is no speech engine, so nothing is spoken. Run “make voice”, or install espeak-ng.")
            )
        buttons.sound, buttons.player.speaker = sound, sound.speaker
        engine.speech_left = sound.seconds_of_speech_left
        engine.subscribe(lambda state: sound.follow(view(state, TOUCHSCREEN)))
        yield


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
