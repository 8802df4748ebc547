"""A game's `secrets` part: what it hides from whom, and the moves that the table makes."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple, Protocol, cast

from companion.core.game import Game
from companion.core.rules import Event, Move, Position, State


class Audience(NamedTuple):
    """Whom something is shown to. `seat` is None for everybody.

    `draws_shown` counts the game's draws that people have seen, also in moves that have since been undone.
    """

    seat: int | None = None
    memory_aid: bool = False
    draws_shown: int = 0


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


class TimeLimit(NamedTuple):
    """The seconds that a seat has to act, at the usual pace, and the move that the table makes after them."""

    seat: int
    seconds: float
    move: Move


class Secrets(Protocol[State]):
    """What is hidden, and chance and time as moves that the table makes. Undo passes over those."""

    @property
    def SECRET_FACTS(self) -> tuple[str, ...]:  # noqa: N802
        """Lists the keys of `seat_facts` that only that seat may know until the game is over."""

    @property
    def TOTAL(self) -> str:  # noqa: N802
        """The verb by which seats enter the sum of their tokens, side by side and in any order."""

    def visible(self, position: Position[State], audience: Audience, /) -> tuple[State, tuple[Event, ...]]:
        """Gives the state and its events, with all that the audience may not know blanked out."""

    def hides(self, now: Position[State], move: Move, number: int, audience: Audience, /) -> bool:
        """Says whether the move of that number, which is undone if it is after `now`, is still a secret.

        It is never asked about the audience's own moves.
        """

    def blind_choice(self, position: Position[State], /) -> BlindChoice | None: ...

    def blind_title(self) -> str:
        """Tells a player that the blind choice is theirs."""

    def when_due(self, state: State, /) -> State:
        """Gives a state in which the blind choice is to be shown, for judging one that is named early."""

    def tokens(self, position: Position[State], seat: int, /) -> tuple[Token, ...]:
        """Lists a seat's tokens, in the order drawn. Their values add up to its score."""

    def makes(self, state: State, move: Move, /) -> bool:
        """Says whether moves of this kind are the table's alone, by these house rules."""

    def due(self, position: Position[State], chance: Callable[[str], Random], /) -> Move | None:
        """Gives the move that is to be made at once. In one game, a name always gives the same `chance`."""

    def time_limit(self, state: State, /) -> TimeLimit | None: ...

    def draws_shown(self, position: Position[State], /) -> int:
        """Counts the draws that play up to here has made public."""


def secrets_of(game: Game) -> Secrets[Any] | None:
    return cast("Secrets[Any] | None", game.optional_module("secrets"))
