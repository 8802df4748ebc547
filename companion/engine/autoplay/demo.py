"""Runs the demo: a table of stand-ins, and whatever a person would have to do for them."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from companion.bots import LEVELS
from companion.core.game import Game
from companion.core.parts import needed
from companion.core.parts.standin import standin_of
from companion.engine.autoplay.stand_ins import StandIns
from companion.engine.commands import Play
from companion.engine.table import Table
from companion.engine.view.model import Purpose
from companion.engine.view.snapshot import Snapshot
from companion.engine.worker import Alarm, Worker
from companion.storage.model import plain_seats

CAST = ("Ana", "Bo", "Cy", "Di")
CHORE_SECONDS = 2.0
RESULT_SECONDS = 8.0


def cast_of(game: Game) -> tuple[str, ...]:
    return CAST[: max(game.players)]


class Demo:
    """Plays games in turn by their Quick presets. It leaves alone any other game that is put on the table."""

    def __init__(self, table: Table, worker: Worker, stand_ins: StandIns) -> None:
        self._table = table
        self._stand_ins = stand_ins
        self._alarm = Alarm(worker)
        self._games: Iterator[Game] = iter(())

    def start(self, games: Sequence[Game], repeat: bool) -> None:
        self._games = cycle(games) if repeat else iter(games)
        self._next_game()

    def follow(self, now: Snapshot | None) -> None:
        self._alarm.cancel()
        if now is None or now.purpose is not Purpose.DEMO:
            return
        if now.winners:
            self._alarm.set(self._stand_ins.delay(now, RESULT_SECONDS), self._next_game)
        elif chore := needed(standin_of(now.game)).chore(now.state):
            play = Play(chore, now.revision, by_stand_in=True)
            self._stand_ins.when_heard(self._alarm, self._stand_ins.delay(now, CHORE_SECONDS), play)

    def _next_game(self) -> None:
        game = next(self._games, None)
        if game is None:
            self._table.put_aside()
            return
        seats = zip(plain_seats(len(cast_of(game))), cycle(LEVELS))
        levelled = tuple(seat._replace(controller=level) for seat, level in seats)
        self._table.start(game.setup(cast_of(game), game.quick), levelled, purpose=Purpose.DEMO)
