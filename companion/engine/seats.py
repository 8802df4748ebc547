"""Who has each seat: names, stand-ins, phones' claims, and the questions that wait for the table."""

from dataclasses import replace

from companion.core.language import N_, _
from companion.core.names import name_key
from companion.core.setup import nameless
from companion.engine import games, joining, latecomers, notes
from companion.engine.commands import Arrive, Ask, Claim, Connect, Leave, Sit, refuse
from companion.engine.saving import World
from companion.engine.state import Guest, LiveGame, Notice, Person, Purpose, Question, State
from companion.engine.view.game import arrival_view, seats_that_left
from companion.engine.view.lobby import free_place, next_place, why_no_stand_ins
from companion.storage.model import HUMAN

MOST_CLAIMS = 64
MOST_QUESTIONS = 8
PATIENCE_SECONDS = 60.0
OFFER_SECONDS = 12.0
"""How long a question waits for the table, and an offer of a seat, which may be a stray press."""
QUIET_SECONDS = 10.0
"""A phone that was refused cannot ask again this soon, so that it cannot keep the screen covered."""


def sit(state: State, command: Sit, world: World) -> State:
    name = None if command.name is None else joining.cleaned(command.name)
    if command.phone is not None:
        return _name_oneself(state, command.phone, name or "", command.ask, world)
    if state.lobby is not None:
        place = command.number or next_place(state, state.lobby)
        return _name(state, place, name or "", command.controller or HUMAN, world)
    live, seat = state.game, command.number
    if seat is None or seat not in live.setup.seats:
        refuse(_("No person has that seat."))
    if command.controller is not None:
        joining.need_controller(command.controller, why_no_stand_ins(live.game, live.setup.house_rules))
        state = _with_guest(state, seat, live.guests[seat].with_seat(controller=command.controller))
        state = state.with_game(planned=None, highlights=(), queried=None, idle_from=world.clock)
    return _name(state, seat, name, HUMAN, world) if name else state


def leave(state: State, command: Leave, world: World) -> State:
    """Gives up a place or seat. While people join, a phone goes back to being whoever it was before."""
    key, lobby = command.phone, state.lobby
    if key is None:
        return joining.empty_place(state, command.place, world)
    if lobby is None:
        return _release(state, state.seat_of(key) or refuse(_("Take a seat first."), "not-yours"))
    place = state.place_of(key) or refuse(_("Take a seat first."), "not-yours")
    earlier = lobby.claims.get(key)
    stays_theirs = earlier is not None and earlier.is_same(state.place_people[place])
    state = _without_claim(state, key)
    if earlier is not None and state.key_of(earlier) is None:
        state = _with_claim(state, key, earlier)
    return joining.empty_place(state, place, world) if stays_theirs or place in lobby.by_phone else state


def claim(state: State, command: Claim, world: World) -> State:
    key, number = command.phone, command.number
    people, keys = state.people(command.place), state.keys(command.place)
    if key is None:
        if number not in keys:
            return state
        return _without_claim(state, keys[number]) if command.place else _release(state, number)
    if command.place and (number is None or number not in joining.lobby_of(state).guests):
        return _take_free_place(state, key, number, world)
    if command.place and command.free:
        return _take_free_place(state, key, None, world)
    if number in keys and not command.ask:
        refuse(_("Another phone has that seat."), "taken")
    if number is None or number not in people:
        refuse(_("No person has that seat."))
    if keys.get(number) == key:
        return state
    if key in keys.values():
        refuse(_("You have a seat already."))
    name = joining.lobby_of(state).guests[number].name if command.place else state.game.names[number]
    if number in keys:
        return _asking(state, Question("seat", key, people[number], name), world)
    return _take_seat(state, key, number, command.place, world)


def connect(state: State, command: Connect) -> State:
    key = command.phone
    if key is None:
        changed = (state.lost_buttons, state.handsets) != (command.lost, command.handsets)
        return replace(state, lost_buttons=command.lost, handsets=command.handsets) if changed else state
    if command.connected == (key in state.connected):
        return state
    if command.connected:
        return replace(state, connected=state.connected | {key}, dropped=state.dropped - {key})
    return replace(
        state, connected=state.connected - {key}, dropped=(state.dropped | {key}) & state.claims.keys()
    )


def ask(state: State, command: Ask, world: World) -> State:
    return _asking(state, Question(command.request, command.phone), world)


def could_return(live: LiveGame, seat: int) -> bool:
    is_out = seat not in live.game.rules.seats_in(live.state)
    return live.purpose is Purpose.PLAY and is_out and seat in seats_that_left(live)


def offer_a_seat(state: State, button: int, world: World) -> State:
    """Asks the table whether whoever pressed a free button is to join."""
    live = state.game
    if button not in state.settings.button_order:
        refuse(_("That button has no seat."))
    if why := arrival_view(live).why_full:
        refuse(why)
    if any(question.button == button and question.verdict == "waiting" for question in state.questions):
        return state
    regular, seat = games.new_lobby(state, live.game, world).regulars.get(button), live.seat_at(button)
    name = regular.name if regular and name_key(regular.name) not in map(name_key, live.setup.players) else ""
    name = live.names[seat] if seat else name
    return _asking(state, Question("arrival", None, name=name, button=button), world)


def answer(state: State, question_id: str, allow: bool, world: World) -> State:
    question = next((each for each in state.questions if each.id == question_id), None)
    if question is None or question.verdict != "waiting":
        refuse(_("That question is no longer open."), "stale")
    answered = question._replace(verdict="allowed" if allow else "refused", asked=world.clock)
    questions = tuple(answered if each is question else each for each in state.questions)
    state = replace(state, questions=questions)
    if allow and question.button is not None:
        seat = state.game.seat_at(question.button)
        after = seat or latecomers.seat_before(state, question.button)
        arrival = Arrive(after, "" if seat else question.name, question.button, returns=seat is not None)
        return latecomers.arrive(state, arrival, world)
    if allow and question.person is not None and question.asker is not None:
        return _become(state, question.asker, question.person, question.name, world)
    return state


def expiry(question: Question) -> float:
    return question.asked + (OFFER_SECONDS if question.kind == "arrival" else PATIENCE_SECONDS)


def expire_questions(state: State, clock: float) -> State:
    """Ends those that have waited too long, and offers of a seat in a game that has gone."""

    def is_over(question: Question) -> bool:
        gone = question.kind == "arrival" and (state.live is None or state.lobby or state.live.id is None)
        return question.verdict == "waiting" and bool(gone or clock >= expiry(question))

    if not any(map(is_over, state.questions)):
        return state
    questions = (each._replace(verdict="expired") if is_over(each) else each for each in state.questions)
    return replace(state, questions=tuple(questions))


def keep_secrets_with_their_owners(state: State) -> State:
    """Drops a seat's secrets once it is held by a phone other than the one that they came from.

    Secrets that were stored with no owner are those of the phone that holds the seat as they are opened.
    """
    if (live := state.live) is None or not any(key.startswith("private ") for key in live.notes):
        return state
    for seat in live.setup.seats:
        owner, key = live.notes.get(notes.owner_key(seat)), state.seat_keys.get(seat)
        if owner is None and any(each.startswith(notes.private_prefix(seat)) for each in live.notes):
            live = live.noting({notes.owner_key(seat): notes.owner_mark(key)})
        elif owner is not None and key is not None and owner != notes.owner_mark(key):
            live = live.noting(notes.without_secrets_of(live, seat))
    return state if live is state.live else replace(state, live=live)


def _asking(state: State, question: Question, world: World) -> State:
    """Puts a question to the table. A phone's newest replaces its others."""
    own = [each for each in state.questions if question.asker and each.asker == question.asker]
    others = [each for each in state.questions if each not in own]
    too_soon = any(each.verdict == "refused" and world.clock < each.asked + QUIET_SECONDS for each in own)
    if too_soon or sum(each.verdict == "waiting" for each in others) >= MOST_QUESTIONS:
        refuse(_("The table has just been asked. Try again in a moment."), "taken")
    others.sort(key=lambda each: each.verdict == "waiting")
    question = question._replace(id=world.random_id("ask"), asked=world.clock)
    return replace(state, questions=(*others[-4 * MOST_QUESTIONS :], question))


def _with_claim(state: State, key: str, person: Person) -> State:
    kept = [
        (other, known) for other, known in state.claims.items() if other != key and not known.is_same(person)
    ]
    return replace(state, claims=dict([*kept, (key, person)][-MOST_CLAIMS:]))


def _without_claim(state: State, key: str) -> State:
    return replace(state, claims={other: known for other, known in state.claims.items() if other != key})


def _release(state: State, seat: int) -> State:
    live = state.game.noting(notes.without_secrets_of(state.game, seat))
    return replace(_without_claim(state, state.seat_keys[seat]), live=live)


def _with_guest(state: State, seat: int, guest: Guest) -> State:
    live = state.game
    names, seats = list(live.setup.players), list(live.seats)
    names[seat - 1], seats[seat - 1] = guest.name or nameless(seat), guest.seat
    return state.with_game(setup=live.setup._replace(players=tuple(names)), seats=tuple(seats))


def _take_seat(state: State, key: str, number: int, is_place: bool, world: World) -> State:
    """Gives a phone a person, who gets an id if they have neither that nor a name."""
    guests = joining.lobby_of(state).guests if is_place else state.game.guests
    guest = guests[number]
    if not guest.name and not guest.seat.guest:
        guest = guest.with_seat(guest=world.random_id("guest"))
        if is_place:
            state = joining.with_guests(state, {**guests, number: guest}, world)
        else:
            state = _with_guest(state, number, guest)
    state = _with_claim(state, key, state.people(is_place)[number])
    if not is_place and state.game.number and not state.game.winners:
        return replace(state, notice=Notice(N_("A phone has taken {name}’s seat."), state.game.names[number]))
    return state


def _take_free_place(state: State, key: str, place: int | None, world: World) -> State:
    if state.place_of(key) is not None:
        refuse(_("You have a seat already."))
    place = place or free_place(joining.lobby_of(state)) or refuse(_("Every place is taken."), "taken")
    state = joining.seat_guest(state, place, "", HUMAN, world)
    lobby = joining.lobby_of(state)
    state = replace(state, lobby=replace(lobby, by_phone=lobby.by_phone | {place}))
    return _take_seat(state, key, place, True, world)


def _name(state: State, number: int | None, name: str, controller: str, world: World) -> State:
    """Names a place or seat. One who had no name stays the same person, so their phone keeps its seat."""
    in_lobby = state.lobby is not None
    was = state.people(in_lobby).get(number or 0)
    key = state.keys(in_lobby).get(number or 0) if name and was and not was.name else None
    if in_lobby:
        state = joining.seat_guest(state, number, name, controller, world)
    elif number is not None:
        state = _name_seat(state, number, name, world)
    person = state.people(in_lobby).get(number or 0)
    return _with_claim(state, key, person) if key and person and state.key_of(person) is None else state


def _name_seat(state: State, seat: int, name: str, world: World) -> State:
    """Makes a seat a saved player's, from the start of the game. It keeps its look."""
    live = state.game
    if could_return(live, seat):
        refuse(_("{name} has left. Seat a newcomer as a latecomer.").format(name=live.names[seat]))
    old = live.guests[seat].seat
    person = Guest(name, old).with_seat(player=None, controller=HUMAN)
    state, guest = joining.as_saved_player(state, person, world)
    for other, (its_name, its) in live.guests.items():
        if other != seat and (its.player == guest.seat.player or name_key(its_name) == name_key(name)):
            refuse(_("{name} already has a seat.").format(name=guest.name))
    return _with_guest(state, seat, guest.with_seat(controller=old.controller, guest=""))


def _name_oneself(state: State, key: str, name: str, may_ask: bool, world: World) -> State:
    """Names a phone's own place, or its seat if that has no name yet."""
    number = state.place_of(key) if state.lobby else state.seat_of(key)
    if number is None:
        refuse(_("Take a seat first."), "not-yours")
    if not name or (state.lobby is None and state.seat_people[number].name):
        refuse(_("Names are changed on the table’s screen.") if name else _("A name cannot be empty."))
    player = joining.saved_player(name, world)
    person = Person(player.id if player else None, name_key(name), 0, "")
    if state.key_of(person) in (None, key):
        return _become(state, key, person, name, world)
    if not may_ask:
        refuse(_("Another phone has {name}’s seat.").format(name=name), "taken")
    return _asking(state, Question("seat", key, person, name), world)


def _become(state: State, key: str, person: Person, name: str, world: World) -> State:
    """Gives a phone this person: at their place or seat, or if they have none, at the phone's own."""
    in_lobby = state.lobby is not None
    people, own = state.people(in_lobby), state.place_of(key) if in_lobby else state.seat_of(key)
    theirs = next((number for number, other in people.items() if other.is_same(person)), None)
    if theirs is not None and theirs != own:
        if own is not None and not in_lobby:
            refuse(_("{name} already has a seat.").format(name=name))
        if own is not None and own in joining.lobby_of(state).by_phone:
            state = joining.empty_place(state, own, world)
        return _take_seat(state, key, theirs, in_lobby, world)
    if own is None or not person.name:
        return _with_claim(state, key, person)
    state = _name(state, own, name, HUMAN, world)
    return _with_claim(state, key, state.people(in_lobby)[own])
