"""Seats people and stand-ins at the places of a plan, and finds who starts."""

from typing import NamedTuple

from companion.core.language import _
from companion.engine.lobby.plan import Guest, Plan
from companion.parts.story import stories_of
from companion.store.history import last_game_of_group
from companion.store.model import HUMAN, LOOKS, Seat
from companion.store.players import SavedPlayer
from companion.store.store import Store
from companion.view.availability import why_no_stand_ins

PLACES = range(1, 7)
STAND_IN_NAMES = ("Bolt", "Cog", "Gizmo", "Rivet", "Dynamo", "Piston")


class Starter(NamedTuple):
    place: int
    reason: str


class Seating:
    """A place has the button at its point of the clockwise order, and by default that button's look."""

    def __init__(self, plan: Plan, button_order: tuple[int, ...]) -> None:
        self.plan = plan
        self._buttons = dict(zip(PLACES, button_order, strict=False))

    def place_of(self, button: int) -> int | None:
        return next((place for place, own in self._buttons.items() if own == button), None)

    def place_taken_by(self, player: SavedPlayer) -> int | None:
        return next(
            (place for place, guest in self.plan.guests.items() if guest.seat.player == player.id), None
        )

    def seat_at(self, place: int) -> Seat:
        """Whoever sits there, or how someone would look who joined there."""
        guest = self.plan.guests.get(place)
        if guest is not None:
            return guest.seat
        button = self._buttons.get(place)
        look = ((button or place) - 1) % LOOKS
        return self._unlike_others(place, Seat(look, look, button))

    def why_not_join(self, place: int | None) -> str:
        most = self.plan.game.players[-1]
        if place in self.plan.guests or (place is not None and len(self.plan.guests) < most):
            return ""
        return _("This game has room for {most} players.").format(most=most)

    def why_no_stand_in(self) -> str:
        return why_no_stand_ins(self.plan.game, self.plan.house_rules)

    def why_not_start(self) -> str:
        fewest = self.plan.game.players[0]
        if len(self.plan.guests) < fewest:
            return _("At least {fewest} players must join first.").format(fewest=fewest)
        return self.why_no_stand_in() if any(seat.controller != HUMAN for seat in self.plan.seats) else ""

    def join(self, place: int, controller: str = HUMAN) -> None:
        """Without a name, or as a stand-in of that level."""
        self.plan.guests.pop(place, None)
        name = "" if controller == HUMAN else STAND_IN_NAMES[place - 1]
        self.plan.guests[place] = Guest(name, self.seat_at(place)._replace(controller=controller))

    def leave(self, place: int) -> None:
        del self.plan.guests[place]
        if self.plan.first == place:
            self.plan.first = None

    def next_place(self) -> int | None:
        """For a saved player: that of whoever has waited longest for a name, or else the first free one."""
        nameless = (place for place, guest in self.plan.guests.items() if not guest.name)
        return next(nameless, None) or next(
            (place for place in PLACES if place not in self.plan.guests), None
        )

    def seat_player(self, place: int, player: SavedPlayer) -> None:
        """They keep their look unless another saved player has it. Anyone else gives way."""
        guests = self.plan.guests
        if (before := self.place_taken_by(player)) is not None:
            del guests[before]
        guests.pop(place, None)
        yielding = {other: guests.pop(other) for other in list(guests) if guests[other].seat.player is None}
        own = Seat(player.colour, player.shape, self._buttons.get(place), HUMAN, player.id)
        guests[place] = Guest(player.name, self._unlike_others(place, own))
        for other, guest in yielding.items():
            guests[other] = guest._replace(seat=self._unlike_others(other, guest.seat))

    def _unlike_others(self, place: int, seat: Seat) -> Seat:
        others = [guest.seat for other, guest in self.plan.guests.items() if other != place]

        def free(wanted: int, taken: set[int]) -> int:
            return next(look % LOOKS for look in range(wanted, wanted + LOOKS) if look % LOOKS not in taken)

        return seat._replace(
            colour=free(seat.colour, {other.colour for other in others}),
            shape=free(seat.shape, {other.shape for other in others}),
        )


def starter_by_the_rules(store: Store, plan: Plan) -> Starter | None:
    """From this group's last game, if the rules have a say."""
    stories = stories_of(plan.game)
    if stories is None or len(plan.guests) not in plan.game.players:
        return None
    setup = plan.setup()
    last = last_game_of_group(store, setup, plan.seats)
    if last is None:
        return None
    names_then = {then: setup.names[seat] for seat, then in enumerate(last.seats_then, 1)}
    found = stories.next_starter(last.end, names_then)
    return Starter(plan.places[last.seats_then.index(found[0])], found[1]) if found else None
