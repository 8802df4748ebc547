"""How a game declares its house rules. Records and the on-screen form are both built from this."""

from typing import NamedTuple

Value = int | str | tuple[str, ...]


class NumberRule(NamedTuple):
    name: str
    default: int
    lowest: int
    highest: int


class ChoiceRule(NamedTuple):
    """One of some words. A switch is a choice of `no` and `yes`."""

    name: str
    default: str
    choices: tuple[str, ...]


class HandRule(NamedTuple):
    """Either the default word, or exactly `size` of the cards, repeats allowed."""

    name: str
    default: str
    cards: tuple[str, ...]
    size: int


HouseRule = NumberRule | ChoiceRule | HandRule


def defaults(rules: tuple[HouseRule, ...]) -> dict[str, Value]:
    return {rule.name: rule.default for rule in rules}


def spell(value: Value) -> str:
    """As a record has it.

    >>> spell(("left1", "copy"))
    'left1 copy'
    """
    return " ".join(value) if isinstance(value, tuple) else str(value)
