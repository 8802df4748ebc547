"""Names as they fit into a sentence on the screen."""

from collections.abc import Sequence
from itertools import starmap

from companion.core.setup import Names, Setup
from companion.storage.model import Seat

LONGEST_IN_A_SENTENCE = 12
SHAPE_SIGNS = "●▲■★◆♥"


def shape_sign(seat: Seat) -> str:
    """Gives a player's shape as a letter, to stand for a name that does not fit."""
    return SHAPE_SIGNS[seat.shape % len(SHAPE_SIGNS)]


def coloured(setup: Setup, seats: Sequence[Seat]) -> Setup:
    """Has the players with no name called by their colours."""
    return setup._replace(colours=tuple(seat.colour for seat in seats))


def brief_names(setup: Setup, seats: Sequence[Seat]) -> Names:
    """Gives the names for a list of stored games."""
    return brief_setup(coloured(setup, seats)).names


def brief_setup(setup: Setup, seats: Sequence[Seat] = ()) -> Setup:
    return setup._replace(players=shortened(setup.players, seats))


def shortened(names: Sequence[str], seats: Sequence[Seat] = ()) -> tuple[str, ...]:
    """Cuts a long name to its first word, with an initial if need be.

    If that is still long, or somebody else's, it gives way to the shape. Without `seats` it is cut in the
    middle, where names differ least.

    >>> shortened(("Maria-Madalena Wolkowska", "Maria Guimarães", "Bartholomew X"))
    ('Maria W', 'Maria G', 'Bartholomew')
    """

    def shorten(index: int, name: str) -> str:
        if len(name) <= LONGEST_IN_A_SENTENCE:
            return name
        forms = [_short_forms(each) for each in names]
        for form in forms[index]:
            if 2 < len(form) <= LONGEST_IN_A_SENTENCE and sum(form in each for each in forms) == 1:
                return form
        return shape_sign(seats[index]) if seats else f"{name[:7].rstrip()}…{name[-3:].lstrip()}"

    return tuple(starmap(shorten, enumerate(names)))


def _short_forms(name: str) -> tuple[str, str, str]:
    words = name.replace("-", " ").split() or [name]
    return words[0], f"{words[0]} {words[-1][:1]}", name
