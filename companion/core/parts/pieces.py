"""A game's `pieces` part: where its real pieces belong, and how to tell people to move them."""

from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol, cast

from companion.core.game import Game
from companion.core.parts.view import Scene, Wait
from companion.core.position import Position
from companion.core.rules import State

Spot = tuple[int, str]
"""A seat, or 0 for the middle of the table, and what is kept there: (2, "gold")."""

Layout = Mapping[Spot, int | str]
"""What should be at each spot that is in use."""


class Instruction(NamedTuple):
    """One line of the card: "Bo plunders Cy!" (`lead`) "Cy: hand 2 gold to Bo" (`text`) "Cy 3 · Bo 22".

    `text` is for the hands of `seats`, or with none for anybody's. `art` pictures the `total`, and `sets`
    has all that obeying the line leaves at each spot.
    """

    text: str
    total: str = ""
    art: str = ""
    seats: tuple[int, ...] = ()
    lead: str = ""
    sets: Layout = MappingProxyType({})


class Pieces(Protocol[State]):
    def layout(self, state: State, count_on_screen: bool, /) -> Layout: ...

    def steps(self, scene: Scene[State], /) -> list[Instruction]:
        """Words the last move, which is no correction: who did what, each change, and its total."""

    def totals(self, spots: Collection[Spot], scene: Scene[State], /) -> list[Instruction]:
        """Words what should be at those spots, and no change: "Cy should have 5 gold"."""

    def ends_turn(self, position: Position[State], /) -> bool:
        """Says whether the last move ended a whole turn or round."""

    def baseline(self, position: Position[State], seat: int, /) -> Position[State]:
        """Finds the earlier position against which a seat's numbers show what has changed."""

    def prompt(self, scene: Scene[State], /) -> Instruction | None:
        """Says what the game needs people to do next. Its `total` is an aside."""

    def wait(self, scene: Scene[State], /) -> Wait | None:
        """Gives what the table waits for here. One with no seat only ever holds a stand-in back."""

    def set_up_again(self, scene: Scene[State], /) -> str:
        """Gives the one line for a rematch."""


def pieces_of(game: Game) -> Pieces[Any] | None:
    return cast("Pieces[Any] | None", game.optional_module("pieces"))
