"""`boomtable demo`: stand-ins play, and nothing is stored."""

import sys
import time
from argparse import Namespace
from contextlib import AbstractContextManager, nullcontext, suppress
from random import Random

from companion.bots import EASY
from companion.bots.selfplay import play_out, stand_in
from companion.cli.output import write_data
from companion.cli.text_table.narrator import Narrator
from companion.cli.wiring import Wired, open_engine
from companion.core.failure import Failure
from companion.core.game import Game
from companion.core.language import _
from companion.core.parts.standin import Budget
from companion.engine.autoplay.demo import cast_of
from companion.engine.commands import StartDemo
from companion.records.writing import write_record
from companion.system.display import has_display

_HURRIED_THINKING = 0.02
_POLL_SECONDS = 0.1


def run(args: Namespace) -> None:
    chosen = [args.games[args.game]] if args.game else args.games.values()
    games = [game for game in chosen if "standin" in game.parts]
    if not games:
        raise Failure(_("That game has no stand-ins."))
    if args.record:
        write_data(_record(games[0]))
    elif has_display():
        from companion.cli.commands.screen import show

        show(args, StartDemo(tuple(game.key for game in games), repeat=True))
    else:
        _narrate(args, games)


def _record(game: Game) -> str:
    chance, setup = Random(), game.setup(cast_of(game))
    easy = stand_in(game, EASY, chance, lambda: Budget(0))
    end = play_out(game, game.opening(setup), [easy] * len(setup.players))
    return write_record(game, setup, end.moves(), dict.fromkeys(setup.seats, EASY))


def _sound_if_asked(args: Namespace, wired: Wired) -> AbstractContextManager[None]:
    """Opens the speaker for a demo as text, only if it is told to speak."""
    if args.voice in (None, "off"):
        return nullcontext()
    from companion.cli.sound_wiring import open_sound

    return open_sound(args, wired, keep=False)


def _narrate(args: Namespace, games: list[Game]) -> None:
    """Tells each game once: at a person's pace on a terminal, and otherwise at once."""
    with suppress(KeyboardInterrupt), open_engine(args, keep=False) as wired, _sound_if_asked(args, wired):
        engine = wired.engine
        narrator = Narrator(wired)
        if not (sys.stdout and sys.stdout.isatty()):
            engine.stand_ins.hurry = True
            engine.stand_ins.seconds = _HURRIED_THINKING
        engine.request(StartDemo(tuple(game.key for game in games), repeat=False))
        while narrator.wait().game is not None:
            time.sleep(_POLL_SECONDS)
