"""A game that is about to start, while its players and house rules are being chosen."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.core.game import Game
from companion.core.house_rules import Value, defaults, spell
from companion.core.record.errors import Unreadable
from companion.core.record.values import read_value
from companion.core.setup import Setup, nameless
from companion.store.model import Seat
from companion.store.store import Store
from companion.view.game_view import next_starter
from companion.view.snapshot import Snapshot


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

    def setup(self, first: int | None = None) -> Setup:
        """`first` is a place, for when the table has chosen none."""
        places = self.places
        players = tuple(self.guests[place].name or nameless(seat) for seat, place in enumerate(places, 1))
        starter = next((place for place in (self.first, first) if place in places), None)
        return Setup(
            self.game.key, players, dict(self.house_rules), places.index(starter) + 1 if starter else 1
        )


def remembered_rules(store: Store, game: Game) -> dict[str, Value]:
    """Gives the house rules last chosen for a game. One that no longer reads is as printed."""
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


def rematch_plan(end: Snapshot, button_order: Sequence[int]) -> Plan:
    places = _places(end.seats, button_order)
    guests = {
        place: Guest("" if name == nameless(number) else name, seat)
        for number, place, name, seat in zip(
            end.setup.seats, places, end.setup.players, end.seats, strict=True
        )
    }
    first = places[next_starter(end)[0] - 1]
    return Plan(end.game, dict(end.setup.house_rules), guests, first, end.offers_hints)


def _places(seats: Sequence[Seat], button_order: Sequence[int]) -> list[int]:
    """Puts everyone at their button's place, if that keeps them in the same order."""
    place_of: dict[int | None, int] = {button: place for place, button in enumerate(button_order, 1)}
    places: list[int] = []
    for seat in seats:
        places.append(max(place_of.get(seat.button, 0), places[-1] + 1 if places else 1))
    return places if places[-1] <= len(button_order) else list(range(1, len(seats) + 1))
