"""Names as they fit into a sentence on the screen."""

from companion.core.setup import Setup
from companion.store.model import Seat

LONGEST_IN_A_SENTENCE = 12
SHAPE_SIGNS = "●▲■★◆♥"


def shape_sign(seat: Seat) -> str:
    """Gives a player's shape as a letter, to stand for a name that does not fit."""
    return SHAPE_SIGNS[seat.shape % len(SHAPE_SIGNS)]


def brief_setup(setup: Setup) -> Setup:
    """Cuts a long name to its first word, or else in the middle, where names differ least."""
    first_words = [name.split(" ")[0] for name in setup.players]

    def shorten(name: str, first: str) -> str:
        if len(name) <= LONGEST_IN_A_SENTENCE:
            return name
        if 2 < len(first) <= LONGEST_IN_A_SENTENCE and first_words.count(first) == 1:
            return first
        return f"{name[:7].rstrip()}…{name[-3:].lstrip()}"

    return setup._replace(players=tuple(map(shorten, setup.players, first_words)))
