"""Turns taps on a game's dials into corrections."""

from collections.abc import Callable

from companion.core.move import Move
from companion.core.position import AnyPosition
from companion.engine.table import Table
from companion.parts.corrections import Dial, Stepper, Switch, corrections_of
from companion.view.snapshot import Snapshot

Step = Callable[[Stepper], Move]
"""Picks one of a stepper's moves."""


def dials_of(now: Snapshot, seat: int) -> list[Dial]:
    corrections = corrections_of(now.game)
    return corrections.dials(now.state, seat, now.names) if corrections else []


class Matcher:
    """Call it on the table's thread.

    A tap names a dial and not a move, since the screen may be several taps behind the table.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._last_step: tuple[str, AnyPosition] | None = None

    def step(self, seat: int, label: str, step: Step) -> None:
        """Steps of one stepper in a row make one move."""
        table, stepper = self._table, self._dial(seat, label)
        if table.now is None or not isinstance(stepper, Stepper):
            return
        make = table.amend if self._last_step == (label, table.now.position) else table.play
        if make(step(stepper)):
            self._last_step = label, table.now.position

    def flip(self, seat: int, label: str) -> None:
        switch = self._dial(seat, label)
        if isinstance(switch, Switch):
            self._table.play(switch.move)

    def undo(self) -> None:
        """Take back the last move, if it is a correction."""
        now = self._table.now
        if now is not None and last_correction(now):
            self._table.jump(now.position.number - 1)

    def _dial(self, seat: int, label: str) -> Dial | None:
        dials = dials_of(self._table.now, seat) if self._table.now else []
        return next((dial for dial in dials if dial.label == label), None)


def last_correction(now: Snapshot) -> Move | None:
    move = now.position.move
    return move if move is not None and move.is_correction else None
