"""A game that is about to start, while its players and house rules are being chosen."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.core.game import Game
from companion.core.house_rules import Value, defaults, spell
from companion.core.setup import Setup, nameless
from companion.engine.view.game_view import next_starter
from companion.engine.view.house_form import box_rules
from companion.engine.view.names import coloured
from companion.engine.view.snapshot import Snapshot
from companion.records.errors import Unreadable
from companion.records.values import read_value
from companion.storage.model import Seat
from companion.storage.store import Store


class Guest(NamedTuple):
    """Someone who has joined. The name may be empty."""

    name: str
    seat: Seat


@dataclass
class Plan:
    """The game that is being set up.

    `guests` is by place round the table, from 1. `first` is the place chosen to start, if one was.
    """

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
        seat = places.index(starter) + 1 if starter else 1
        return coloured(Setup(self.game.key, players, dict(self.house_rules), seat), self.seats)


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


def box_is_unchecked(store: Store, plan: Plan) -> bool:
    """Says whether the game has questions about its box that were neither answered nor skipped."""
    in_the_box, printed = box_rules(plan.game, plan.house_rules), defaults(plan.game.rules.HOUSE_RULES)
    as_printed = all(value == printed[name] for name, value in in_the_box.items())
    return bool(in_the_box) and as_printed and f"box checked {plan.game.key}" not in store.settings()


def mark_box_checked(store: Store, game: Game) -> None:
    store.set_setting(f"box checked {game.key}", True)


def rematch_plan(end: Snapshot, button_order: Sequence[int]) -> Plan:
    guests = guests_of(end.setup, end.seats, button_order)
    first = list(guests)[next_starter(end)[0] - 1]
    return Plan(end.game, dict(end.setup.house_rules), guests, first, end.offers_hints)


def guests_of(setup: Setup, seats: Sequence[Seat], button_order: Sequence[int]) -> dict[int, Guest]:
    """Gives an earlier game's players by place, in the order of their seats then."""
    buttons = dict(enumerate(button_order, 1))
    seated = zip(_places(seats, button_order), setup.seats, setup.players, seats, strict=True)
    return {
        place: Guest("" if name == nameless(number) else name, seat._replace(button=buttons.get(place)))
        for place, number, name, seat in seated
    }


def _places(seats: Sequence[Seat], button_order: Sequence[int]) -> list[int]:
    """Puts everyone at their button's place, and anyone without a button in between."""
    place_of: dict[int | None, int] = {button: place for place, button in enumerate(button_order, 1)}
    places = [place_of.get(seat.button, 0) for seat in seats]
    if all(places) and len(set(places)) == len(places):
        return places
    places.clear()
    for seat in seats:
        places.append(max(place_of.get(seat.button, 0), places[-1] + 1 if places else 1))
    return places if places[-1] <= len(button_order) else list(range(1, len(seats) + 1))
