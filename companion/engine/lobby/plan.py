"""A game that is about to start, while its players and house rules are being chosen."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from companion.core.game import Game
from companion.core.house_rules import Value, defaults, spell
from companion.core.record.errors import Unreadable
from companion.core.record.values import read_value
from companion.core.setup import Setup, nameless
from companion.store.model import Seat
from companion.store.store import Store


class Guest(NamedTuple):
    """Someone who has joined. The name may be empty."""

    name: str
    seat: Seat


@dataclass
class Plan:
    """`guests` is by place round the table, from 1. `first` is the place chosen to start, if one was."""

    game: Game
    house_rules: dict[str, Value]
    guests: dict[int, Guest] = field(default_factory=dict)
    first: int | None = None
    hints: bool = False

    @property
    def places(self) -> list[int]:
        return sorted(self.guests)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(self.guests[place].seat for place in self.places)

    def copy(self) -> "Plan":
        """For another thread to read."""
        return replace(self, house_rules=dict(self.house_rules), guests=dict(self.guests))

    def setup(self, first: int | None = None) -> Setup:
        """`first` is a place, for when the table has chosen none."""
        places = self.places
        players = tuple(self.guests[place].name or nameless(seat) for seat, place in enumerate(places, 1))
        starter = next((place for place in (self.first, first) if place in places), None)
        return Setup(
            self.game.key, players, dict(self.house_rules), places.index(starter) + 1 if starter else 1
        )


def remembered_rules(store: Store, game: Game) -> dict[str, Value]:
    """The house rules last chosen for a game. One that no longer reads is as printed."""
    stored = store.settings().get(f"rules {game.key}")
    rules = defaults(game.rules.HOUSE_RULES)
    for rule in game.rules.HOUSE_RULES:
        if isinstance(stored, dict) and rule.name in stored:
            try:
                rules[rule.name] = read_value(rule, str(stored[rule.name]))
            except Unreadable:
                continue
    return rules


def remember_rules(store: Store, game: Game, rules: dict[str, Value]) -> None:
    store.set_setting(f"rules {game.key}", {name: spell(value) for name, value in rules.items()})
