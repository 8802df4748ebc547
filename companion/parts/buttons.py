"""A game's `buttons` part: what a player's button means just now."""

from typing import Any, NamedTuple, Protocol, TypeVar, cast

from companion.core.game import Game
from companion.core.move import Move
from companion.parts.cues import Beat

State_contra = TypeVar("State_contra", contravariant=True)


class Intent(NamedTuple):
    """Either a move, or a new draft: a move in the making, such as a highlighted card.

    A draft is the game's own immutable value. It is never saved, and any move or undo clears it.
    `label` is a word or two for the screen; `beats` play when the draft is taken up.
    """

    label: str
    move: Move | None = None
    draft: object = None
    beats: tuple[Beat, ...] = ()


class ButtonActions(NamedTuple):
    """What a press and a hold would do. Neither counts before the monotonic second `not_before`."""

    press: Intent | None = None
    hold: Intent | None = None
    not_before: float = 0.0


class Buttons(Protocol[State_contra]):
    def actions(self, state: State_contra, seat: int, draft: object, now: float, /) -> ButtonActions:
        """`now` is monotonic seconds. With neither action, a press is out of turn."""


def buttons_of(game: Game) -> Buttons[Any] | None:
    return cast("Buttons[Any] | None", game.optional_module("buttons"))
