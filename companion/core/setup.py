"""All that is fixed before a game's first move: its players and its house rules.

Records and the on-screen form are both built from the declared house rules. A rule that is not
`always_written` is left out of a record while it has its default, which suits one that came after the
format's release. `needs` is another rule's name and the value that it must have, whenever this one is not at
its default.
"""

from collections.abc import Mapping
from typing import NamedTuple

from companion.core.language import N_, _
from companion.core.names import name_key

Value = int | str | tuple[str, ...]
Need = tuple[str, Value]


class NumberRule(NamedTuple):
    """A whole number in a range, or the default, which may lie outside it to mean "off".

    >>> NumberRule("clock", 0, 3, 5).choices
    (0, 3, 4, 5)
    """

    name: str
    default: int
    lowest: int
    highest: int
    always_written: bool = True
    needs: Need | None = None

    @property
    def choices(self) -> tuple[int, ...]:
        return tuple(sorted({self.default, *range(self.lowest, self.highest + 1)}))


class ChoiceRule(NamedTuple):
    """One of some words. A switch is a choice of `no` and `yes`."""

    name: str
    default: str
    choices: tuple[str, ...]
    always_written: bool = True
    needs: Need | None = None


class HandRule(NamedTuple):
    """Either the default word, or exactly `size` of the cards, repeats allowed."""

    name: str
    default: str
    cards: tuple[str, ...]
    size: int
    always_written: bool = True
    needs: Need | None = None


HouseRule = NumberRule | ChoiceRule | HandRule


def defaults(rules: tuple[HouseRule, ...]) -> dict[str, Value]:
    return {rule.name: rule.default for rule in rules}


def allows(rule: HouseRule, value: object) -> bool:
    """Says whether a rule can have that value."""
    if not isinstance(rule, HandRule):
        return value in rule.choices
    if isinstance(value, tuple):
        return len(value) == rule.size and all(card in rule.cards for card in value)
    return value == rule.default


def spell(value: Value) -> str:
    """Spells a value as a record has it.

    >>> spell(("left1", "copy"))
    'left1 copy'
    """
    return " ".join(value) if isinstance(value, tuple) else str(value)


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
