"""A stored game, to be looked through move by move."""

from companion.engine.view.game_view import game_view, result_view
from companion.engine.view.model import TOUCHSCREEN, GameView
from companion.engine.view.names import brief_setup, coloured
from companion.engine.view.snapshot import Snapshot
from companion.storage.players import Roster
from companion.storage.settings import Settings
from companion.storage.store import Store


class PastGame:
    """A stored game, to look through.

    It has the players as they are called now, and no button to press. Raises `KeyError` if it is gone.
    """

    def __init__(self, store: Store, game_id: str) -> None:
        saved, end = store.load_with_end(game_id)
        roster, setup = Roster(store), saved.setup
        players = tuple(
            roster.name(name, seat.player) for name, seat in zip(setup.players, saved.seats, strict=True)
        )
        self.moves = saved.progress.cursor
        self._line = end.line()
        self._end = Snapshot(
            store.games[setup.game],
            game_id,
            coloured(setup._replace(players=players), saved.seats),
            tuple(seat._replace(button=None) for seat in saved.seats),
            self._line[self.moves],
            saved.entries[: self.moves],
            {},
            saved.progress.elapsed,
        )

    def after(self, moves: int) -> GameView:
        return game_view(self._end._replace(position=self._line[moves]), TOUCHSCREEN, Settings())

    def ending(self) -> GameView:
        """Gives the last position, with its story even if the game was abandoned."""
        briefly = self._end._replace(setup=brief_setup(self._end.setup))
        return self.after(self.moves)._replace(result=result_view(briefly))
