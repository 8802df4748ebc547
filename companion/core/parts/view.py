"""A game's `view` part: its keys and its board, as plain data."""

from collections.abc import Iterable, Iterator
from typing import Any, Generic, NamedTuple, Protocol, cast

from companion.core.game import Game
from companion.core.move import Move
from companion.core.position import Position
from companion.core.rules import State
from companion.core.setup import Names


class Offer(NamedTuple):
    """Something that a player may choose: a key on the tray or a phone, or a stop of a held button.

    `id` is the same in every language. `detail` forecasts the move, or says in brief what is in its way.
    `why` is the reason that it is refused, and is filled in for the game. A `muted` offer is legal but
    useless. With `choices` it leads to a second `question`; with `takes_number` the move lacks its number.
    """

    id: str
    move: Move
    label: str
    detail: str = ""
    art: str = ""
    help: str = ""
    target: int | None = None
    muted: bool = False
    why: str = ""
    choices: tuple["Offer", ...] = ()
    takes_number: bool = False
    question: str = ""


class Scene(NamedTuple, Generic[State]):
    """All that a game is told when it draws. The position holds nothing that `seat` may not know.

    `seat` is None for a screen that everyone shares. The position reaches back by one move only.
    """

    position: Position[State]
    draft: object
    names: Names
    seat: int | None
    stand_ins: tuple[int, ...]
    memory_aid: bool
    count_on_screen: bool


class Views(Protocol[State]):
    def offers(self, scene: Scene[State], /) -> tuple[Offer, ...]:
        """Lists the seat's keys, or on a shared screen those of whoever may act.

        Refused ones are included.
        """

    def board(self, scene: Scene[State], /) -> object:
        """Gives what the board shows, as named tuples of plain values."""


def views_of(game: Game) -> Views[Any] | None:
    return cast("Views[Any] | None", game.optional_module("view"))


def final_offers(offers: Iterable[Offer]) -> Iterator[Offer]:
    """Yields the offers that make a move, with each second question replaced by its choices."""
    for offer in offers:
        yield from final_offers(offer.choices) if offer.choices else (offer,)
