"""Moves, and what the rules answer to one."""

from typing import NamedTuple

Event = object
"""Something that a move made happen. Each game declares its own, as small named tuples."""

Reason = object
"""Why a move is refused. Each game declares its own, hashable, and its words put them into sentences."""


class Move(NamedTuple):
    """A line of a record.

    >>> str(Move(2, "fire", (3, "take", "general")))
    '2 fire 3 take general'
    >>> str(Move(None, "set timer", (4,)))
    'set timer 4'
    """

    seat: int | None
    verb: str
    args: tuple[int | str, ...] = ()

    def __str__(self) -> str:
        words = (self.verb, *map(str, self.args))
        return " ".join(words if self.seat is None else (str(self.seat), *words))

    @classmethod
    def from_spelling(cls, spelling: str) -> "Move":
        """Reads what `str` wrote. What people type goes through `notation` instead.

        >>> Move.from_spelling("2 set wall 3")
        Move(seat=2, verb='set wall', args=(3,))
        """
        words = spelling.split()
        seat = int(words.pop(0)) if words and words[0].isdecimal() else None
        length = 2 if words[:1] == ["set"] else 1
        args = tuple(int(word) if word.isdecimal() else word for word in words[length:])
        return cls(seat, " ".join(words[:length]), args)

    @property
    def is_correction(self) -> bool:
        """Whether it makes the game match the table, rather than being a play."""
        return self.verb in ("leave", "join") or self.verb.startswith("set ")


class Refused(Exception):
    """The error for a move that the rules do not allow."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
