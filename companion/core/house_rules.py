"""How a game declares its house rules. Records and the on-screen form are both built from this.

Every kind of rule has two options. A rule that is not `always_written` is left out of a record while it
has its default, which suits one that came after the format's release. `needs` is another rule's name
and the value that it must have, whenever this one is not at its default.
"""

from typing import NamedTuple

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
