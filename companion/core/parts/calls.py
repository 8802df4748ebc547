"""A game's `calls` part: what the voice says about a move."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol, cast

from companion.core.game import Game
from companion.core.language import N_
from companion.core.move import Event
from companion.core.position import Position
from companion.core.rules import State

TAKES_TURN = "{name}."
WINS = N_("{name} wins!")
LEAVES = N_("{name} leaves the game.")


class CallKind(Enum):
    HIGHLIGHT = auto()
    STEP = auto()  # said only when every step is
    TURN = auto()  # a highlight that ends a turn, so that the next move outdates all that is unsaid


class Call(NamedTuple):
    """One line, to be said once the screen has shown `event`, or the whole move if that is None.

    `sentence` is translated. It still has the fields {name} and {other}, which stand for `seats`.
    """

    event: Event
    kind: CallKind
    sentence: str
    seats: tuple[int, ...] = ()


class Calls(Protocol[State]):
    def calls(self, position: Position[State], screen_counts: bool, /) -> list[Call]:
        """Gives the calls of the last move or the start. With `screen_counts`, none moves a counter."""

    def sentences(self) -> Iterable[str]:
        """Lists every sentence that a call can have, so that each is spoken ahead."""


def calls_of(game: Game) -> Calls[Any] | None:
    return cast("Calls[Any] | None", game.optional_module("calls"))


def fill(sentence: str, **fields: object) -> str:
    """Fills every field but the players’.

    >>> fill("{name}, take {gold} gold.", gold=2)
    '{name}, take 2 gold.'
    """
    return sentence.format(name="{name}", other="{other}", **fields)
