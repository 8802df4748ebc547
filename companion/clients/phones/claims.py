"""Which phone has which person's seat."""

import json
import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from companion.core.names import name_key
from companion.core.setup import nameless
from companion.engine.view.model import LobbyView, Purpose
from companion.engine.view.moment import Company
from companion.storage.model import HUMAN, Seat

MOST_CLAIMS = 64


class Person(NamedTuple):
    """Someone at the table, as they can be known again in another game.

    With no name they are known by their `place`. `namesake` counts those before them with the same name.
    """

    player: str | None
    name: str
    namesake: int
    place: int

    def is_same(self, other: "Person") -> bool:
        if self.player and other.player:
            return self.player == other.player
        if self.name or other.name:
            return (self.name, self.namesake) == (other.name, other.namesake)
        return self.place == other.place


People = Mapping[int, Person]
"""By seat, or while joining by place. Stand-ins are left out."""


class Seating(NamedTuple):
    """The people in the game, or at the lobby's places, and the keys that hold them."""

    people: People
    holders: dict[int, str]

    def number_of(self, key: str | None) -> int | None:
        return next((number for number, held in self.holders.items() if held == key), None)


def new_secret() -> str:
    """Makes 128 random bits that can stand in a link."""
    return secrets.token_hex(16)


def players(company: Company | None) -> People:
    """Nobody has a seat in a lesson or a demo."""
    if company is None or company.purpose is not Purpose.PLAY:
        return {}
    seats = enumerate(zip(company.setup.players, company.seats, strict=True), 1)
    return _people(
        {number: ("" if name == nameless(number) else name, seat) for number, (name, seat) in seats}
    )


def guests(lobby: LobbyView | None) -> People:
    places = [place for place in lobby.places if place.name] if lobby else []
    return _people({place.number: (place.name if place.named else "", place.seat) for place in places})


def _people(seats: Mapping[int, tuple[str, Seat]]) -> People:
    names, people = [], {}
    for number, (name, seat) in seats.items():
        names.append(key := name_key(name))
        if seat.controller == HUMAN:
            people[number] = Person(seat.player, key, names.count(key) - 1, seat.button or -number)
    return people


class Claims:
    """Keys and their people, oldest first. A person has at most one key."""

    def __init__(self, stored: str | None) -> None:
        self._people: dict[str, Person] = {}
        with suppress(ValueError, TypeError, AttributeError):
            self._people = {key: Person(*person) for key, person in json.loads(stored or "{}").items()}

    def __contains__(self, key: object) -> bool:
        return key in self._people

    def spelled(self) -> str:
        return json.dumps(self._people)

    def holders(self, people: People) -> dict[int, str]:
        """Gives the key that holds each seat, where one does."""
        held: dict[int, str] = {}
        for number, person in people.items():
            for key, known in self._people.items():
                if known.is_same(person) and key not in held.values():
                    held[number] = key
        return held

    def give(self, person: Person, key: str) -> None:
        others = [(other, known) for other, known in self._people.items() if other != key]
        kept = [(other, known) for other, known in others if not known.is_same(person)]
        self._people = dict([*kept, (key, person)][-MOST_CLAIMS:])

    def drop(self, key: str | None) -> None:
        self._people.pop(key or "", None)

    def follow(self, before: People, after: People) -> bool:
        """Keeps keys with those seats' people, who may have been given new names. Says whether any moved."""
        held = self.holders(after)
        renamed = {
            key: after[number]
            for number, key in self.holders(before).items()
            if number in after and number not in held and key not in held.values()
        }
        for key, person in renamed.items():
            self.give(person, key)
        return bool(renamed)
