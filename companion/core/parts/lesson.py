"""A game's lesson: a short game against two rivals, in which the learner may make any legal move.

All of it follows from the position and those before it, so undo needs no care.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, Protocol

from companion.core.house_rules import Value
from companion.core.move import Move
from companion.core.position import AnyPosition

PLAYERS = ("Ana", "Bo", "Cy")
LEARNER, BO, CY = 1, 2, 3
REMARK = "remark"
"""What the instruction card waits for while one is unread."""


class Remark(NamedTuple):
    """What the coach says, beside its pictures. It `shows` parts of the board, by their names."""

    text: str
    art: tuple[str, ...] = ()
    shows: tuple[str, ...] = ()


class Task(NamedTuple):
    """What the coach asks for on the learner's turn. The `suggested` moves' keys are ringed."""

    text: str
    suggested: tuple[Move, ...] = ()


class Retry(NamedTuple):
    """Takes a lost game back to the position after that many moves."""

    moves: int


class Lesson(Protocol):
    FIRST: int
    """The seat that starts."""

    def house_rules(self, box: Mapping[str, Value], /) -> Mapping[str, Value]:
        """`box` has the rules that say what is in this table's box."""

    def remarks(self, position: AnyPosition, count_on_screen: bool, /) -> Iterable[Remark]:
        """All that is worth saying here. What has been said before is left out for the game."""

    def task(self, position: AnyPosition, retrying: bool, /) -> Task: ...

    def reply(self, position: AnyPosition, /) -> Move | Retry | None:
        """What happens by itself, once the remarks are read: a rival's move, a skip ahead or a retry."""

    def progress(self, position: AnyPosition, /) -> float:
        """The share of the lesson that is done."""


def new_remarks(position: AnyPosition, remarks: Callable[[AnyPosition], Iterable[Remark]]) -> list[Remark]:
    said = {remark.text for earlier in position.line()[:-1] for remark in remarks(earlier)}
    return [remark for remark in dict.fromkeys(remarks(position)) if remark.text not in said]
