"""All that is fixed before a game's first move."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.core.house_rules import Value
from companion.core.language import N_, _
from companion.core.names import name_key

Names = Mapping[int, str]
"""What to call each seat."""

COLOUR_NAMES = (N_("Blue"), N_("Yellow"), N_("Green"), N_("Pink"), N_("Orange"), N_("White"))


class Setup(NamedTuple):
    """A game's players, house rules (defaults too), first seat and ISO 8601 date.

    `colours` is each seat's colour, where people can see it. It is in no record. `arrives` lists the
    latecomers' seats, ascending, which start out of the game.
    """

    game: str
    players: tuple[str, ...]
    house_rules: Mapping[str, Value]
    first: int = 1
    date: str | None = None
    colours: tuple[int, ...] = ()
    arrives: tuple[int, ...] = ()

    @property
    def seats(self) -> range:
        return range(1, len(self.players) + 1)

    @property
    def names(self) -> Names:
        """What sentences call each seat: with no name, its colour or else its number."""
        return {
            seat: self.nickname(seat) if name == nameless(seat) else name
            for seat, name in enumerate(self.players, 1)
        }

    def nickname(self, seat: int) -> str:
        """Gives the seat's colour, or its number if the colour could mean somebody else."""
        if self.colours and self.colours.count(colour := self.colours[seat - 1]) == 1:
            name = _(COLOUR_NAMES[colour % len(COLOUR_NAMES)])
            if name_key(name) not in map(name_key, self.players):
                return name
        return _("Player {seat}").format(seat=seat)


def nameless(seat: int) -> str:
    """What a record calls a player with no name, in every language."""
    return f"Player {seat}"


def nameless_players(count: int) -> tuple[str, ...]:
    return tuple(map(nameless, range(1, count + 1)))
