"""A game's `pieces` part: where its real pieces belong, and how to tell people to move them."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple, Protocol, cast

from companion.core.game import Game
from companion.core.parts.view import Scene
from companion.core.position import Position
from companion.core.rules import State

Spot = tuple[int, str]
"""A seat, or 0 for the middle of the table, and what is kept there: (2, "gold")."""
Amount = int | str | None
"""What is at a spot. None means that it is unknown, or that the game does without it."""
Layout = Mapping[Spot, Amount]
Difference = Mapping[Spot, tuple[Amount, Amount]]
"""What is at each spot, and what should be. If they are equal, people are only asked to check."""


class Instruction(NamedTuple):
    """One step with the real pieces, for the hands of `seats`, and the `total` that should then be there.

    `art` pictures the total. A `done` step is an earlier one of the same turn.
    """

    text: str
    total: str = ""
    art: str = ""
    seats: tuple[int, ...] = ()
    done: bool = False


class Pieces(Protocol[State]):
    """A position that is given here has events only if its move has just been made."""

    def layout(self, position: Position[State], count_on_screen: bool, /) -> Layout: ...

    def moved_already(self, position: Position[State], by_stand_in: bool, /) -> Layout:
        """Gives what the last move itself says is on the table, as a correction does."""

    def steps(self, difference: Difference, scene: Scene[State], /) -> list[Instruction]: ...

    def outcome(self, scene: Scene[State], /) -> str:
        """Says what the last move came to, in a word: "Blocked!"."""

    def prompt(self, scene: Scene[State], /) -> Instruction | None:
        """Says what the game needs people to do next. Its `total` is an aside."""

    def pauses(self, position: Position[State], stand_ins: Collection[int], /) -> tuple[str, ...]:
        """Gives the names of the slow or secret things that the card waits for, in order."""


def pieces_of(game: Game) -> Pieces[Any] | None:
    return cast("Pieces[Any] | None", game.optional_module("pieces"))
