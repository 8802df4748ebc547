"""A point in a game, linked to the one before it."""

from typing import Any, Generic

from companion.core.move import Event, Move
from companion.core.rules import Rules, State


class Position(Generic[State]):
    """A state, with the move that led to it and what that move did.

    It is never changed, so threads share it freely, and a move or an undo costs the same however
    long the game is. `number` counts the moves so far.
    """

    __slots__ = ("before", "events", "move", "number", "state")

    def __init__(
        self,
        state: State,
        move: Move | None = None,
        events: tuple[Event, ...] = (),
        before: "Position[State] | None" = None,
    ) -> None:
        self.state = state
        self.move = move
        self.events = events
        self.before = before
        self.number: int = 0 if before is None else before.number + 1

    def after(self, rules: Rules[State], move: Move) -> "Position[State]":
        """Makes a move. Raises `Refused`."""
        state, events = rules.apply(self.state, move)
        return Position(state, move, events, self)

    def line(self) -> "list[Position[State]]":
        """Lists every position from the start to this one."""
        positions = [self]
        while (before := positions[-1].before) is not None:
            positions.append(before)
        return positions[::-1]

    def moves(self) -> list[Move]:
        return [position.move for position in self.line() if position.move is not None]


AnyPosition = Position[Any]
