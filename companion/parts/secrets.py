"""A game's `secrets` part: what it hides, and from whom. A game without one hides nothing."""

from typing import Any, NamedTuple, Protocol, cast

from companion.core.game import Game
from companion.core.move import Move
from companion.core.position import Position
from companion.core.rules import State


class BlindChoice(NamedTuple):
    """A move that `seat` settled on unseen, at the position after `since` moves, and has yet to show."""

    seat: int
    since: int


class Secrets(Protocol[State]):
    def visible(self, state: State, seat: int | None, memory_aid: bool, /) -> State:
        """The state with all that this seat may not know blanked out. None is a shared screen."""

    def hides(self, state: State, move: Move, undone: bool, /) -> bool:
        """Whether, as the game now stands, only its player may know what this move was."""

    def blind_choice(self, position: Position[State], /) -> BlindChoice | None: ...


def secrets_of(game: Game) -> Secrets[Any] | None:
    return cast("Secrets[Any] | None", game.optional_module("secrets"))
