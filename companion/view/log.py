"""A game as lines of plain sentences, undone moves included."""

from typing import NamedTuple

from companion.core.language import _
from companion.view.model import Viewer
from companion.view.snapshot import Snapshot
from companion.view.veil import Veil


class LogLine(NamedTuple):
    """One line of the log. `number` counts the moves up to and including it; 0 is the start."""

    number: int
    text: str
    outcome: str = ""
    seat: int | None = None
    correction: bool = False
    by_stand_in: bool = False
    undone: bool = False


def log_lines(now: Snapshot, viewer: Viewer, numbers: range) -> tuple[LogLine, ...]:
    """Words only the lines asked for, and replays undone moves only as far as those."""
    veil, positions = Veil(now, viewer), now.position.line()
    numbers = range(max(0, numbers.start), min(numbers.stop, len(now.entries) + 1))
    for entry in now.entries[now.position.number : max(0, numbers.stop - 1)]:
        positions.append(positions[-1].after(now.game.rules, entry.move))

    def line(number: int) -> LogLine:
        if number == 0:
            return LogLine(0, _("The game begins"))
        move, by_stand_in = now.entries[number - 1]
        text, *outcome = veil.recount(positions[number])
        undone = number > now.position.number
        return LogLine(number, text, " ".join(outcome), move.seat, move.is_correction, by_stand_in, undone)

    return tuple(map(line, numbers))
