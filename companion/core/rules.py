"""Moves, the shapes that they take, the protocol of a game's rules, and positions."""

from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from companion.core.setup import HouseRule, Setup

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


class SeatSlot(NamedTuple):
    """A seat's number, or a player's name."""


class NumberSlot(NamedTuple):
    """A whole number, 0 or more. The rules judge its range."""


class WordSlot(NamedTuple):
    words: tuple[str, ...]


class WordsSlot(NamedTuple):
    """One or more of the words, kept as typed. The rules judge repeats."""

    words: tuple[str, ...]


Slot = SeatSlot | NumberSlot | WordSlot | WordsSlot | str


class Form(NamedTuple):
    """One shape of a move. A verb can have several.

    A verb is one word, or two if the first is `set`. A plain string among the slots is a word that
    must stand there, and becomes an argument like any other.
    """

    verb: str
    slots: tuple[Slot, ...] = ()
    seated: bool = True


State = TypeVar("State")


class Rules(Protocol[State]):
    """A game's `rules` part, which has no I/O, clock, randomness or sentences.

    A state is immutable, hashable and picklable, and carries its house rules.
    """

    @property
    def HOUSE_RULES(self) -> tuple[HouseRule, ...]: ...  # noqa: N802

    @property
    def FORMS(self) -> tuple[Form, ...]: ...  # noqa: N802

    def start(self, setup: Setup, /) -> State: ...

    def check(self, state: State, move: Move, /) -> Reason | None:
        """Why the move is refused, if it is: the one check behind both `apply` and `legal`."""

    def apply(self, state: State, move: Move, /) -> tuple[State, tuple[Event, ...]]:
        """The next state and what happened, in order. Raises `Refused`."""

    def legal(self, state: State, /) -> list[Move]:
        """Every move allowed now, but for corrections and the entering of scores."""

    def turn(self, state: State, /) -> int | None:
        """The seat to act, when there is exactly one."""

    def winners(self, state: State, /) -> tuple[int, ...]:
        """Ascending, and empty until the game is over."""

    def seats_in(self, state: State, /) -> tuple[int, ...]:
        """The seats that are not out, ascending."""

    def facts(self, state: State, /) -> dict[str, object]:
        """The game's own top-level keys of `replay --json`."""

    def seat_facts(self, state: State, seat: int, /) -> dict[str, object]:
        """The game's own keys for a player in `replay --json`."""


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
