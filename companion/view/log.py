"""A game as lines of plain sentences, undone moves included."""

from typing import NamedTuple

from companion.core.language import _
from companion.core.move import Move
from companion.core.position import AnyPosition
from companion.core.recount import recount
from companion.parts.standin import standin_of
from companion.view.snapshot import Snapshot


class LogLine(NamedTuple):
    """`number` counts the moves up to and including this one. LogLine 0 is the start."""

    number: int
    text: str
    outcome: str = ""
    seat: int | None = None
    correction: bool = False
    by_stand_in: bool = False
    undone: bool = False


class GameLog:
    """Only the lines asked for are worded, and undone moves are replayed only as far as those."""

    def __init__(self, now: Snapshot) -> None:
        self._now = now
        self._positions = now.position.line()

    def __len__(self) -> int:
        return len(self._now.entries) + 1

    def line(self, number: int) -> LogLine:
        if number == 0:
            return LogLine(0, _("The game begins"))
        now, position = self._now, self._position(number)
        move, by_stand_in = now.entries[number - 1]
        undone = number > now.position.number
        if undone and move.seat and self._tells_a_secret(self._position(number - 1), move):
            told = [_("{name}’s secret move").format(name=now.names[move.seat])]
        else:
            told = recount(now.game, position, now.names)
        text, *outcome = told
        return LogLine(number, text, " ".join(outcome), move.seat, move.is_correction, by_stand_in, undone)

    def _position(self, number: int) -> AnyPosition:
        positions = self._positions
        for entry in self._now.entries[len(positions) - 1 : number]:
            positions.append(positions[-1].after(self._now.game.rules, entry.move))
        return positions[number]

    def _tells_a_secret(self, before: AnyPosition, move: Move) -> bool:
        """An undone move that showed a hidden choice: on the table, that choice is hidden again."""
        standin = standin_of(self._now.game)
        secret = standin.secret(before) if standin else None
        return secret is not None and secret.seat == move.seat and not move.is_correction
