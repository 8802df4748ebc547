"""A running table, put together from the flags, and its commands: the screen, `play` and `demo`."""

import os
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from companion.cli.output import complain, is_typed_by_hand, say, typed_lines, write_data
from companion.clients.buttons import Buttons
from companion.clients.terminal.narrator import Narrator
from companion.clients.terminal.table import QUIT, TextTable, plain
from companion.core import Failure
from companion.core.game import Game
from companion.core.language import _, speak
from companion.core.names import folded
from companion.engine.commands import Command, NewGame, Pause, Resume, StartDemo
from companion.engine.engine import Engine, Options
from companion.engine.view.model import TOUCHSCREEN
from companion.engine.view.projection import view
from companion.records.reading import read_file
from companion.records.writing import write_record
from companion.storage.folder import FolderStore
from companion.storage.store import Store
from companion.system.display import has_display
from companion.system.service import data_folder
from hardware.choose import choose_panel

if TYPE_CHECKING:
    from companion.clients.phones.phones import Phones

_POLL_SECONDS = 0.01
_BOX_ANSWER_SECONDS = 3.0
_HURRIED = Options(hurry=True, thinking_seconds=0.02)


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
    store = FolderStore(folder, args.games) if keep else Store(args.games)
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
def open_sound(args: Namespace, wired: Wired, *, keep: bool) -> Iterator[Callable[[], object]]:
    """Gives the function that starts the speaker and the voice. Without `keep`, its clips are not kept."""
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
        yield lambda: engine.subscribe(lambda state: sound.follow(view(state, TOUCHSCREEN)))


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


def screen(args: Namespace) -> None:
    if has_display():
        from companion.clients.screen.launch import NoWindow

        try:
            show(args, None if args.open else Resume(), keep=True)
            return
        except NoWindow:
            # A driver asked for by name, or a Pi's own display, must fail, so that its service tries again.
            if os.environ.get("SDL_VIDEODRIVER"):
                raise
            args.open = None  # Its game has been started, and is the one to resume.
    complain(_("There is no display, so here is the table as text."))
    play(args)


def show(args: Namespace, first: Command | None, *, keep: bool = False) -> None:
    """Runs the window until it closes. The game of the `first` command waits for the window to open."""
    from companion.clients.screen.launch import WindowWish, run_window

    with open_table(args, Options(), keep=keep) as wired:
        engine, buttons, folder, notices = wired
        if first is not None:
            engine.submit(first)
        engine.submit(Pause(True))
        wish = WindowWish(args.size, args.fullscreen, args.rotate)
        with open_sound(args, wired, keep=keep) as start_sound, phones_for(args, engine) as phones:
            run_window(engine, buttons, phones, folder if keep else None, notices, wish, start_sound)


def play(args: Namespace) -> None:
    with (
        suppress(KeyboardInterrupt),
        open_table(args, Options(colours=False, hurry=not is_typed_by_hand())) as wired,
        narrating(wired) as narrator,
        phones_for(args, wired.engine, narrator.say) as phones,
    ):
        engine, table, lines = wired.engine, TextTable(wired.engine, narrator), _lines(narrator)
        if args.panel.startswith("serial") and not is_typed_by_hand():
            _let_the_box_answer(wired)
        if args.names:
            engine.submit(NewGame(args.games[args.game].setup(args.names)))
        elif not args.open and not args.game:
            engine.submit(Resume())
        narrator.wait()
        phones.on_news.append(narrator.say)
        phones.open().result()
        if phones.status.link:
            narrator.say(phones.status.how_to_watch)
        if narrator.wait().game is None:
            if (setup := table.ask_setup(args.game, lines)) is None:
                return
            engine.submit(NewGame(setup))
            narrator.wait()
        narrator.say(_("Type a move, or “help”."))
        for line in lines:
            table.take(line)
        narrator.let_cues_finish()
        engine.ask(lambda store: store.unsaved and store.catch_up())
        if not narrator.wait().saved:
            raise Failure(_("The last moves could not be saved."))


def _lines(narrator: Narrator) -> Iterator[str]:
    """Yields lines until `quit`. A pipe cannot see whose turn it is, so stand-ins finish first."""
    typed = typed_lines()
    while True:
        while (game := narrator.wait().game) and game.turn in game.stand_ins and not game.wait:
            if is_typed_by_hand():
                break
            time.sleep(_POLL_SECONDS)
        if folded(line := plain(next(typed, QUIT))) == QUIT:
            return
        if line:
            yield line


def _let_the_box_answer(wired: Wired) -> None:
    """Otherwise every piped line could be played before the box has said hello."""
    deadline, panel = time.monotonic() + _BOX_ANSWER_SECONDS, wired.buttons.panel
    while not (panel.status.connected or panel.status.problem) and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)


def demo(args: Namespace) -> None:
    """Has stand-ins play, and stores nothing."""
    chosen = [args.games[args.game]] if args.game else args.games.values()
    games = tuple(game.key for game in chosen if "standin" in game.parts)
    if not games:
        raise Failure(_("That game has no stand-ins."))
    if args.record:
        write_data(_played_out(args.games[games[0]]))
    elif has_display():
        show(args, StartDemo(games, repeat=True))
    else:
        _tell_demo(args, games)


def _played_out(game: Game) -> str:
    from companion.bots import EASY, play_out, stand_in
    from companion.core.parts.standin import Budget
    from companion.engine.games import demo_cast

    setup, easy = game.setup(demo_cast(game)), stand_in(game, EASY, Random(), lambda: Budget(0))
    end = play_out(game, game.opening(setup), [easy] * len(setup.players))
    return write_record(game, setup, end.moves(), dict.fromkeys(setup.seats, EASY))


def _tell_demo(args: Namespace, games: tuple[str, ...]) -> None:
    """Tells each game once: at a person's pace on a terminal, and otherwise at once."""
    options = Options() if sys.stdout and sys.stdout.isatty() else _HURRIED
    with suppress(KeyboardInterrupt), open_table(args, options, keep=False) as wired, ExitStack() as stack:
        if args.voice not in (None, "off"):
            stack.enter_context(open_sound(args, wired, keep=False))()
        narrator = stack.enter_context(narrating(wired))
        wired.engine.submit(StartDemo(games, repeat=False))
        while narrator.wait().game is not None:
            time.sleep(10 * _POLL_SECONDS)
