"""A game's `corrections` part: the controls that make the game match the table."""

from typing import Any, NamedTuple, Protocol, TypeVar, cast

from companion.core.game import Game
from companion.core.move import Move
from companion.core.setup import Names

State_contra = TypeVar("State_contra", contravariant=True)


class Stepper(NamedTuple):
    """A value with the moves that step it. The rules judge each move, so none is left out here.

    `leaps` step down and up by `leap` at a time.
    """

    id: str
    label: str
    icon: str
    value: str
    down: Move
    up: Move
    leaps: tuple[Move, Move] | None = None
    leap: int = 0

    @property
    def moves(self) -> dict[str, Move]:
        leap_down, leap_up = self.leaps or (self.down, self.up)
        return {"leap_down": leap_down, "down": self.down, "up": self.up, "leap_up": leap_up}


class Switch(NamedTuple):
    """Something that is so or not, and the move that a tap makes."""

    id: str
    label: str
    icon: str
    on: bool
    move: Move

    @property
    def moves(self) -> dict[str, Move]:
        return {"flip": self.move}


Control = Stepper | Switch


class Remedy(NamedTuple):
    """The corrections after which a refused move would stand, and the key for them: "It is in my hand"."""

    label: str
    moves: tuple[Move, ...]


class Corrections(Protocol[State_contra]):
    def controls(self, state: State_contra, seat: int, names: Names, /) -> list[Control]:
        """Lists a seat's controls, then those of the whole table. `leave` is the same for every game."""

    def remedy(self, state: State_contra, refused: Move, /) -> Remedy | None:
        """Gives a way on, where an earlier wrong entry could be why the move is refused."""


def corrections_of(game: Game) -> Corrections[Any] | None:
    return cast("Corrections[Any] | None", game.optional_module("corrections"))
