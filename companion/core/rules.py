"""What a game's `rules` part provides. Rules have no I/O, clock, randomness or sentences."""

from typing import Protocol, TypeVar

from companion.core.forms import Form
from companion.core.house_rules import HouseRule
from companion.core.move import Event, Move, Reason
from companion.core.setup import Setup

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
