"""What a game's `buttons` part provides: what a player's button means just now."""

from typing import NamedTuple, Protocol, TypeVar

from companion.core.move import Move
from companion.table.beats import Beat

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


class Meanings(NamedTuple):
    press: Intent | None = None
    hold: Intent | None = None


class Buttons(Protocol[State_contra]):
    def meanings(self, state: State_contra, seat: int, draft: object, now: float, /) -> Meanings:
        """`now` is monotonic seconds. With neither meaning, a press is out of turn."""
