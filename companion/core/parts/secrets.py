"""A game's `secrets` part: what it hides, and from whom. A game without one hides nothing."""

from typing import Any, NamedTuple, Protocol, cast

from companion.core.game import Game
from companion.core.move import Move
from companion.core.position import Position
from companion.core.rules import State


class BlindChoice(NamedTuple):
    """A move that `seat` settled on unseen, at the position after `since` moves, and has yet to show.

    Its round began after `round_began` moves, which is fewer if corrections came before the choice.
    """

    seat: int
    since: int
    round_began: int


class Token(NamedTuple):
    """A piece whose value only its owner has seen. `id` is the same if its drawing is undone and redone."""

    id: str
    art: str
    title: str
    value: int | None = None


class Secrets(Protocol[State]):
    @property
    def SECRET_FACTS(self) -> tuple[str, ...]:  # noqa: N802
        """Lists the keys of `seat_facts` that only that seat may know until the game is over."""

    def visible(self, state: State, seat: int | None, memory_aid: bool, /) -> State:
        """Gives the state with all that this seat may not know blanked out. None is a shared screen."""

    def hides(self, state: State, move: Move, undone: bool, /) -> bool:
        """Says whether, as the game now stands, only its player may know what this move was."""

    def blind_choice(self, position: Position[State], /) -> BlindChoice | None: ...

    def blind_title(self) -> str:
        """Tells a player that the blind choice is theirs."""

    def when_due(self, state: State, /) -> State:
        """Gives a state in which the blind choice is to be shown, for judging one that is named early."""

    def tokens(self, position: Position[State], seat: int, /) -> tuple[Token, ...]:
        """Lists a seat's tokens, in the order drawn. Their values add up to its score."""


def secrets_of(game: Game) -> Secrets[Any] | None:
    return cast("Secrets[Any] | None", game.optional_module("secrets"))
