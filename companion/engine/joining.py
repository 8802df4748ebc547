"""Joining: seats people and stand-ins at the places round the table, plans the game, and starts it."""

from collections.abc import Mapping
from dataclasses import replace

from companion.bots import LEVELS
from companion.core.language import _
from companion.core.names import BadName, clean_name, name_key
from companion.core.setup import allows, spell
from companion.engine import games, notes
from companion.engine.commands import Button, Gesture, Plan, refuse, refuse_as_stale
from companion.engine.saving import World
from companion.engine.state import Guest, Lobby, State, people_among
from companion.engine.view import lobby as shown
from companion.storage.model import HUMAN, SavedPlayer

STAND_IN_NAMES = ("Bolt", "Cog", "Gizmo", "Rivet", "Dynamo", "Piston")


def lobby_of(state: State) -> Lobby:
    return state.lobby or refuse(_("Nobody is choosing players just now."))


def cleaned(name: str) -> str:
    try:
        return clean_name(name) if name.strip() else ""
    except BadName as fault:
        refuse(str(fault))


def saved_player(name: str, world: World) -> SavedPlayer | None:
    return next((each for each in world.archive.players() if name_key(each.name) == name_key(name)), None)


def as_saved_player(state: State, guest: Guest, world: World) -> tuple[State, Guest]:
    """Ties a named person to the saved player of that name, who is added if there is none."""
    if not guest.name or guest.seat.player or guest.seat.controller != HUMAN:
        return state, guest
    player = saved_player(guest.name, world)
    if player is None:
        player = SavedPlayer(world.random_id(guest.name), guest.name, guest.seat.colour, guest.seat.shape)
        state = replace(state, writes=replace(state.writes, players=(*state.writes.players, player)))
    return state, Guest(player.name, guest.seat).with_seat(player=player.id)


def need_controller(controller: str, why_no_stand_ins: str) -> None:
    if controller != HUMAN and (why_no_stand_ins or controller not in LEVELS):
        refuse(why_no_stand_ins or _("There is no such stand-in."))


def with_guests(state: State, guests: Mapping[int, Guest], world: World) -> State:
    old = lobby_of(state)
    first, by_phone = old.first if old.first in guests else None, old.by_phone & guests.keys()
    lobby = replace(old, guests=guests, first=first, by_phone=frozenset(by_phone), group_game=None)
    if len(guests) in lobby.game.players:
        last = world.archive.last_game_of_group(shown.planned_setup(lobby)[0], lobby.seats)
        lobby = replace(lobby, group_game=last)
    return replace(state, lobby=lobby)


def seat_guest(state: State, place: int | None, name: str, controller: str, world: World) -> State:
    """Seats someone in place of whoever sits there. A saved player keeps their look unless another has it."""
    lobby = lobby_of(state)
    if (why := shown.why_not_join(lobby, place)) or place is None:
        refuse(why)
    need_controller(controller, shown.why_no_stand_ins(lobby.game, lobby.house_rules))
    player = saved_player(name, world) if name and controller == HUMAN else None
    name = player.name if player else name if controller == HUMAN else STAND_IN_NAMES[place - 1]
    others = {
        other: guest
        for other, guest in lobby.guests.items()
        if other != place and not (name and name_key(guest.name) == name_key(name))
    }
    button, fixed = shown.button_at(state, place), [each.seat for each in others.values() if each.seat.player]
    if player is None:
        seat = shown.newcomer_seat(button, (guest.seat for guest in others.values()))
        seat = seat._replace(controller=controller, guest="" if name else world.random_id(f"guest {place}"))
        return with_guests(state, {**others, place: Guest(name, seat)}, world)
    own = shown.newcomer_seat(button, ())._replace(colour=player.colour, shape=player.shape, player=player.id)
    fixed.append(own := shown.unlike(own, fixed))
    for other, guest in others.items():
        if guest.seat.player is None:
            fixed.append(seat := shown.unlike(guest.seat, fixed))
            others[other] = guest._replace(seat=seat)
    return with_guests(state, {**others, place: Guest(name, own)}, world)


def empty_place(state: State, place: int | None, world: World) -> State:
    guests = lobby_of(state).guests
    return with_guests(state, {other: guest for other, guest in guests.items() if other != place}, world)


def button(state: State, command: Button, world: World) -> State:
    """A press joins or leaves, and a hold starts. A stand-in there moves up, or else gives up its place."""
    lobby, order = lobby_of(state), state.settings.button_order
    if command.revision != state.revision:
        refuse_as_stale()
    place = order.index(command.button) + 1 if command.button in order else None
    guest = lobby.guests.get(place or 0)
    if command.gesture is Gesture.KEY:
        refuse(_("Press the big button to join."))
    if guest is not None and guest.seat.controller == HUMAN:
        if command.gesture is Gesture.PRESS:
            return empty_place(state, place, world)
        # A second hold goes on without an answer about the box, which is asked again next time.
        return _begin(state, lobby, world) if lobby.box_asked else start(state, False, world)
    regular = lobby.regulars.get(command.button)
    seated = {name_key(each.name) for each in lobby.guests.values()}
    name = regular.name if regular and name_key(regular.name) not in seated else ""
    state = seat_guest(state, place, name, HUMAN, world)
    if guest is not None and (free := shown.free_place(lobby_of(state))):
        return seat_guest(state, free, "", guest.seat.controller, world)
    return state


def plan(state: State, command: Plan, world: World) -> State:
    if state.lobby is None and command.hints is not None:
        live = state.game
        if command.hints and (why := shown.why_no_hints(live.game, live.setup.house_rules)):
            refuse(why)
        return replace(state, live=live.noting({notes.HINTS: "yes" if command.hints else "no"}))
    if command.rules is not None:
        state = _change_rules(state, command.rules)
    if command.as_last_time:
        state = _as_last_time(state, world)
    lobby = lobby_of(state)
    if command.pass_the_start and lobby.guests:
        lobby = replace(lobby, first=lobby.places[shown.planned_setup(lobby)[0].first % len(lobby.guests)])
    hints = lobby.hints if command.hints is None else command.hints
    return replace(
        state, lobby=replace(lobby, hints=hints and not shown.why_no_hints(lobby.game, lobby.house_rules))
    )


def start(state: State, skip_box: bool, world: World) -> State:
    lobby = lobby_of(state)
    if shown.why_not_start(lobby) or not _box_is_unchecked(state, lobby):
        return _begin(state, lobby, world)
    if skip_box:
        return _begin(_remembering(state, f"box checked {lobby.game.key}", True), lobby, world)
    if lobby.box_asked:
        refuse(_("First answer the question on the table’s screen."))
    return replace(state, lobby=replace(lobby, box_asked=True))


def _begin(state: State, lobby: Lobby, world: World) -> State:
    if why := shown.why_not_start(lobby):
        refuse(why)
    guests, regulars = {}, {button: player.id for button, player in lobby.regulars.items()}
    for place, guest in lobby.guests.items():
        state, guests[place] = as_saved_player(state, guest, world)
        if (seat := guests[place].seat).button and seat.controller == HUMAN:
            regulars = {button: who for button, who in regulars.items() if who != seat.player}
            regulars[seat.button] = seat.player or ""
    state = _remembering(state, games.REGULARS, {str(button): who for button, who in regulars.items() if who})
    lobby = replace(lobby, guests=guests)
    setup = shown.planned_setup(lobby)[0]._replace(colours=())
    noted = {notes.HINTS: "yes"} if lobby.hints else {}
    return games.new_game(state, setup, lobby.seats, world, noted=noted)


def _remembering(state: State, key: str, value: object) -> State:
    return replace(state, remembered={**state.remembered, key: value})


def _box_is_unchecked(state: State, lobby: Lobby) -> bool:
    """Says whether the game has questions about its box that were neither answered nor skipped."""
    in_the_box = shown.box_rules(lobby.game, lobby.house_rules)
    is_known = lobby.game.changed_rules(in_the_box) or f"box checked {lobby.game.key}" in state.remembered
    return bool(in_the_box) and not is_known


def _change_rules(state: State, change: shown.RuleChange) -> State:
    """Changes house rules. Any change, an empty one too, ends the wait for an answer about the box."""
    lobby = lobby_of(state)
    game, known = lobby.game, {rule.name: rule for rule in lobby.game.rules.HOUSE_RULES}
    if not all(name in known and allows(known[name], value) for name, value in change.items()):
        refuse(_("This game has no such house rule."))
    if why := shown.HouseForm(game, shown.lobby_view(state, lobby)).why_not(change):
        refuse(why)
    if change.keys() & shown.box_rules(game, lobby.house_rules):
        state = _remembering(state, f"box checked {game.key}", True)
    rules = {**lobby.house_rules, **change}
    state = _remembering(state, f"rules {game.key}", {name: spell(value) for name, value in rules.items()})
    return replace(state, lobby=replace(lobby, house_rules=rules, box_asked=False))


def _as_last_time(state: State, world: World) -> State:
    """Seats the last game's players as they sat. A newcomer with a name or a phone keeps a place."""
    lobby = lobby_of(state)
    guests, back = dict(lobby.last_time), people_among(lobby.last_time).values()
    newcomers = [
        (place, lobby.guests[place])
        for place, person in state.place_people.items()
        if (person.name or place in state.place_keys or place not in guests)
        and not any(map(person.is_same, back))
    ]
    if len(guests) + len(newcomers) > lobby.game.players[-1]:
        refuse(shown.why_full(lobby.game))
    for place, guest in sorted(newcomers, key=lambda newcomer: newcomer[0] in guests):
        free = next(each for each in (place, *shown.PLACES) if each not in guests)
        seat = shown.unlike(guest.seat, (other.seat for other in guests.values()))
        guests[free] = guest._replace(seat=seat._replace(button=shown.button_at(state, free)))
    return with_guests(replace(state, lobby=replace(lobby, first=None)), guests, world)
