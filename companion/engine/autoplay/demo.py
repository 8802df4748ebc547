"""Runs the demo: a table of stand-ins, and whatever a person would have to do for them."""

from collections.abc import Callable, Iterable
from functools import partial

from companion.bots import LEVELS
from companion.core.game import Game
from companion.core.setup import Setup
from companion.engine.engine import Engine
from companion.parts import needed
from companion.parts.standin import standin_of
from companion.store.model import plain_seats
from companion.view.snapshot import Snapshot

CAST = ("Ana", "Bo", "Cy", "Di")
CHORE_SECONDS = 2.0
RESULT_SECONDS = 8.0


def cast_of(game: Game) -> tuple[str, ...]:
    return CAST[: max(game.players)]


class Demo:
    """Plays `games` in turn by their Quick presets, keeping none. Use it on the table's thread.

    It lets go of the table if somebody starts a game of their own there.
    """

    def __init__(
        self, engine: Engine, games: Iterable[Game], on_end: Callable[[], object] | None = None
    ) -> None:
        self._station = engine
        self._games = iter(games)
        self._on_end = on_end
        self._setup: Setup | None = None
        self._changes = 0

    def begin(self) -> None:
        self._station.table.on_change.append(self._follow)
        self._next_game()

    def _next_game(self) -> None:
        game = next(self._games, None)
        if game is None:
            if self._on_end is not None:
                self._on_end()
            return
        self._setup = game.setup(cast_of(game), game.quick)
        seats = plain_seats(len(self._setup.players))
        levels = (seat._replace(controller=LEVELS[index % len(LEVELS)]) for index, seat in enumerate(seats))
        self._station.table.start(self._setup, tuple(levels), keep=False)

    def _follow(self, now: Snapshot | None) -> None:
        self._changes += 1
        if now is None or now.setup is not self._setup:
            return
        if now.winners:
            self._after(now, RESULT_SECONDS, self._next_game)
        elif chore := needed(standin_of(now.game)).chore(now.state):
            self._after(now, CHORE_SECONDS, partial(self._station.table.play, chore, by_stand_in=True))

    def _after(self, now: Snapshot, pause: float, step: Callable[[], object]) -> None:
        engine, changes = self._station, self._changes

        def when_in_view() -> None:
            if changes != self._changes:
                return
            if engine.attended:
                step()
            else:
                engine.worker.submit(when_in_view, pause)

        engine.worker.submit(when_in_view, engine.stand_ins.delay(now, pause))
