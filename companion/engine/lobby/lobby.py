"""Joining: it seats people and stand-ins at the places round the table, and finds who starts."""

from dataclasses import replace
from typing import NamedTuple

from companion.core.language import _
from companion.core.parts.guide import guide_of
from companion.core.parts.story import stories_of
from companion.core.setup import Setup
from companion.engine import commands
from companion.engine.lobby.plan import (
    Guest,
    Plan,
    box_is_unchecked,
    guests_of,
    mark_box_checked,
    remember_rules,
)
from companion.engine.view.availability import why_no_hints, why_no_stand_ins
from companion.engine.view.house_form import HouseForm, RuleChange, box_rules
from companion.engine.view.model import LobbyView, PlaceView
from companion.engine.view.names import brief_setup
from companion.storage.history import last_game_for, last_game_of_group
from companion.storage.model import HUMAN, LOOKS, Seat
from companion.storage.players import SavedPlayer
from companion.storage.store import Store

PLACES = range(1, 7)
STAND_IN_NAMES = ("Bolt", "Cog", "Gizmo", "Rivet", "Dynamo", "Piston")


class Starter(NamedTuple):
    place: int
    reason: str


class Lobby:
    """A place has the button at its point of the clockwise order, and by default that button's look.

    Any of the places can be taken, but only as many are shown as the game has seats.
    """

    def __init__(self, plan: Plan, store: Store, button_order: tuple[int, ...]) -> None:
        self.plan = plan
        self._store = store
        self._box_asked = False
        self._buttons = dict(zip(PLACES, button_order, strict=False))
        last = last_game_for(store, plan.game.players)
        self._last_time = guests_of(last.setup, last.seats, button_order) if last else {}

    def carry_out(self, command: commands.LobbyCommand) -> str:
        """Changes the plan, or says why not."""
        plan = self.plan
        match command:
            case commands.Join(place, player, controller):
                return self._join(place or self._next_place(), player, controller)
            case commands.Leave(place):
                self._leave(place)
            case commands.PressToJoin(button):
                return self._press(button)
            case commands.JoinAsLastTime() if self._last_time:
                plan.guests, plan.first = dict(self._last_time), None
            case commands.PassTheStart() if plan.guests:
                plan.first = plan.places[self.setup().first % len(plan.guests)]
            case commands.ChangeHouseRules(rules):
                return self._change_rules(rules)
            case commands.PlanHints(offered):
                plan.hints = offered and not why_no_hints(plan.game, plan.house_rules)
            case commands.AskAboutBox():
                self._box_asked = True
            case commands.Start():
                return self._start()
        return ""

    def setup(self) -> Setup:
        starter = _starter_by_the_rules(self._store, self.plan)
        return self.plan.setup(starter.place if starter else None)

    def view(self) -> LobbyView:
        plan, starter = self.plan, _starter_by_the_rules(self._store, self.plan)
        setup = plan.setup(starter.place if starter else None)
        names = dict(zip(plan.places, setup.names.values(), strict=True))
        places = tuple(
            PlaceView(
                place,
                self._seat_at(place),
                names.get(place, ""),
                place in plan.guests and bool(plan.guests[place].name),
            )
            for place in self._places_in_view()
        )
        last_time = replace(plan, guests=self._last_time).setup()
        ruled = starter is not None and starter.place == plan.places[setup.first - 1]
        return LobbyView(
            key=plan.game.key,
            places=places,
            setup=setup,
            seats=plan.seats,
            house_rules=dict(plan.house_rules),
            hints=plan.hints,
            next_place=self._next_place(),
            why_first=starter.reason if starter and ruled else self._rule_of_first(),
            why_full=self._why_not_join(self._next_place()),
            why_no_stand_in=why_no_stand_ins(plan.game, plan.house_rules),
            why_not_start=self._why_not_start(),
            last_time=() if plan.guests == self._last_time else (*brief_setup(last_time).names.values(),),
            box_unchecked=box_is_unchecked(self._store, plan),
            box_asked=self._box_asked,
        )

    def _places_in_view(self) -> list[int]:
        taken_first = sorted(PLACES, key=lambda place: place not in self.plan.guests)
        return sorted(taken_first[: self.plan.game.players[-1]])

    def _start(self) -> str:
        why = self._why_not_start()
        if not why and box_is_unchecked(self._store, self.plan):
            mark_box_checked(self._store, self.plan.game)
        return why

    def _press(self, button: int) -> str:
        """A stand-in at that button moves up to make room, or else gives up its seat."""
        place = next((place for place, its in self._buttons.items() if its == button), None)
        guest = self.plan.guests.get(place or 0)
        if place is None or guest is None:
            return self._join(place)
        self._leave(place)
        if guest.seat.controller != HUMAN:
            self._join(place)
            self._join(self._free_place(), controller=guest.seat.controller)
        return ""

    def _rule_of_first(self) -> str:
        guide = guide_of(self.plan.game)
        rule = guide.who_starts() if guide and self.plan.first is None else ""
        return " ".join(filter(None, (rule, _("Tap to change."))))

    def _change_rules(self, rules: RuleChange) -> str:
        plan = self.plan
        if why := HouseForm(plan.game, self.view()).why_not(rules):
            return why
        if rules.keys() & box_rules(plan.game, plan.house_rules):
            mark_box_checked(self._store, plan.game)
        plan.house_rules.update(rules)
        plan.hints = plan.hints and not why_no_hints(plan.game, plan.house_rules)
        remember_rules(self._store, plan.game, plan.house_rules)
        return ""

    def _seat_at(self, place: int) -> Seat:
        """Gives whoever sits there, or how someone would look who joined there."""
        guest = self.plan.guests.get(place)
        if guest is not None:
            return guest.seat
        button = self._buttons.get(place)
        look = ((button or place) - 1) % LOOKS
        return self._unlike_others(place, Seat(look, look, button))

    def _why_not_join(self, place: int | None) -> str:
        most = self.plan.game.players[-1]
        if place in self.plan.guests or (place in PLACES and len(self.plan.guests) < most):
            return ""
        return _("This game has room for {most} players.").format(most=most)

    def _why_not_start(self) -> str:
        plan, fewest = self.plan, self.plan.game.players[0]
        if len(plan.guests) < fewest:
            return _("At least {fewest} players must join first.").format(fewest=fewest)
        stand_ins = any(seat.controller != HUMAN for seat in plan.seats)
        return why_no_stand_ins(plan.game, plan.house_rules) if stand_ins else ""

    def _join(self, place: int | None, player: SavedPlayer | None = None, controller: str = HUMAN) -> str:
        if (why := self._why_not_join(place)) or place is None:
            return why
        if controller != HUMAN and (why := why_no_stand_ins(self.plan.game, self.plan.house_rules)):
            return why
        self.plan.guests.pop(place, None)
        if player is None:
            name = "" if controller == HUMAN else STAND_IN_NAMES[place - 1]
            self.plan.guests[place] = Guest(name, self._seat_at(place)._replace(controller=controller))
        else:
            self._seat_player(place, player)
        return ""

    def _leave(self, place: int) -> None:
        self.plan.guests.pop(place, None)
        if self.plan.first == place:
            self.plan.first = None

    def _next_place(self) -> int | None:
        """Gives the place of whoever has waited longest for a name, or else the first free one."""
        nameless = (place for place, guest in self.plan.guests.items() if not guest.name)
        return next(nameless, None) or self._free_place()

    def _free_place(self) -> int | None:
        return next((place for place in self._places_in_view() if place not in self.plan.guests), None)

    def _seat_player(self, place: int, player: SavedPlayer) -> None:
        """They keep their look unless another saved player has it. Anyone else gives way."""
        guests = self.plan.guests
        for before in [other for other, guest in guests.items() if guest.seat.player == player.id]:
            del guests[before]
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


def _starter_by_the_rules(store: Store, plan: Plan) -> Starter | None:
    """Finds who starts from this group's last game, if the rules have a say."""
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
