"""A game's definition, from which its parts load on demand."""

from collections.abc import Mapping
from functools import cached_property
from importlib import import_module
from typing import Any

from companion.core.house_rules import Value, defaults
from companion.core.language import _
from companion.core.position import AnyPosition, Position
from companion.core.rules import Rules
from companion.core.setup import Setup
from companion.core.words import Words


class Game:
    """A game that the table can play. Each of its parts is a module of `package`, loaded on demand.

    `rules` and `words` are needed. `parts` names the others that the game has; docs/develop/architecture.md
    lists them. One that shares another's module is written "dealer:secrets". `quick` is the preset of house
    rules for a game of about half the length.
    """

    def __init__(
        self,
        key: str,
        title: str,
        package: str,
        players: range,
        parts: tuple[str, ...] = (),
        quick: Mapping[str, Value] | None = None,
    ) -> None:
        self.key = key
        self.title = title
        self.package = package
        self.players = players
        self.parts = {part.partition(":")[0]: part.rpartition(":")[2] for part in parts}
        self.quick = quick or {}
        self._loaded: dict[str, object] = {}

    @cached_property
    def rules(self) -> Rules[Any]:
        rules: Rules[Any] = self._load("rules")
        return rules

    @cached_property
    def words(self) -> Words[Any]:
        words: Words[Any] = self._load("words")
        return words

    def optional_module(self, name: str) -> object:
        """Loads a part, or gives None if the game does without it. `core.parts` gives each its type."""
        return self._load(self.parts[name]) if name in self.parts else None

    def setup(self, players: tuple[str, ...], changed_rules: Mapping[str, Value] | None = None) -> Setup:
        """Gives the printed game, but for the house rules given."""
        return Setup(self.key, players, {**defaults(self.rules.HOUSE_RULES), **(changed_rules or {})})

    def changed_rules(self, house_rules: Mapping[str, Value]) -> dict[str, Value]:
        """Picks the house rules that are not as printed."""
        printed = defaults(self.rules.HOUSE_RULES)
        return {name: house_rules[name] for name, was in printed.items() if house_rules.get(name, was) != was}

    def conflict(self, house_rules: Mapping[str, Value]) -> str:
        """Says why these house rules cannot be played together, if so. One left out is as printed."""
        chosen = self.setup((), house_rules).house_rules
        for rule in self.rules.HOUSE_RULES:
            if rule.needs and chosen[rule.name] != rule.default and chosen[rule.needs[0]] != rule.needs[1]:
                title, other = (self.words.house_rule(name)[0] for name in (rule.name, rule.needs[0]))
                value = self.words.house_value(*rule.needs)
                return _("“{rule}” needs “{other}: {value}”.").format(rule=title, other=other, value=value)
        return ""

    def opening(self, setup: Setup) -> AnyPosition:
        return Position(self.rules.start(setup))

    def _load(self, name: str) -> Any:
        if name not in self._loaded:
            self._loaded[name] = import_module(f"{self.package}.{name}")
        return self._loaded[name]


Games = Mapping[str, Game]
"""The games on offer, by key."""
