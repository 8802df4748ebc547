"""Seats a latecomer in the live game, or else in its rematch."""

import json
from collections.abc import Sequence
from dataclasses import replace

from companion.core.forms import Form, SeatSlot
from companion.core.language import N_, _
from companion.core.move import Move
from companion.core.names import name_key
from companion.engine import joining, line, moves, notes
from companion.engine.commands import Arrive, refuse
from companion.engine.saving import World
from companion.engine.state import Guest, LiveGame, Notice, Purpose, State
from companion.engine.view.game import arrival_view, seats_that_left
from companion.engine.view.lobby import newcomer_seat, setup_of
from companion.storage.model import PlayedMove, Seat


def arrive(state: State, command: Arrive, world: World) -> State:
    live, after, name = state.game, command.after, joining.cleaned(command.name)
    if live.purpose is not Purpose.PLAY or after not in live.setup.seats:
        refuse(_("No person has that seat."))
    arrival, waiting = arrival_view(live), notes.next_game_guests(live)
    same = [seat for seat, guest in live.guests.items() if name and name_key(guest.name) == name_key(name)]
    returner = after if command.returns else next(iter(same), None)
    guest = live.guests[returner] if returner else Guest(name, _seat_for(state, command))
    queued = any(
        other == guest or (name and name_key(other.name) == name_key(name)) for _at, other in waiting
    )
    if queued or (returner and returner not in arrival.left):
        refuse(_("{name} already has a seat.").format(name=live.names[returner] if returner else name))
    if arrival.why_full:
        refuse(arrival.why_full)
    if returner is None:
        guest = guest._replace(seat=guest.seat._replace(guest="" if name else world.random_id("guest")))
        state, guest = joining.as_saved_player(state, guest, world)
    if arrival.why_not_now or (returner is None and len(live.seats) >= live.game.players[-1]):
        live = live.noting({notes.NEXT_GAME: json.dumps([*waiting, (returner or after, guest)])})
        notice = Notice(N_("{name} has a seat in the next game."), guest.name or _("A newcomer"))
        return replace(state, live=live, notice=notice)
    if returner is None:
        state = replace(state, live=_with_seat(live, after + 1, guest))
        state = state.with_game(taken_back_at=state.revision + 1, rounds=(), countdown=None)
    return moves.play(state, [PlayedMove(Move(returner or after + 1, "join"))], world)


def seat_before(state: State, button: int) -> int:
    """Gives the seat that someone at this button sits to the left of."""
    live, order = state.game, state.settings.button_order
    at = order.index(button)
    seats = (live.seat_at(order[(at - step) % len(order)]) for step in range(1, len(order)))
    return next((seat for seat in seats if seat), len(live.seats))


def _seat_for(state: State, command: Arrive) -> Seat:
    """Gives a newcomer a free button, if possible one between their neighbours', and a look."""
    live = state.game
    left = seats_that_left(live)
    others = [seat for number, seat in enumerate(live.seats, 1) if number not in left]
    others += [guest.seat for _after, guest in notes.next_game_guests(live)]
    free = [each for each in state.settings.button_order if each not in {seat.button for seat in others}]
    free.sort(key=lambda each: (each != command.button, seat_before(state, each) != command.after))
    return newcomer_seat(next(iter(free), None), [*others, *live.seats])


def _with_seat(live: LiveGame, seat: int, guest: Guest) -> LiveGame:
    """Adds a seat that starts out of the game. Those from it on rise by one, in every move and note."""

    def risen(number: int) -> int:
        return number + (number >= seat)

    guests = [
        other._replace(seat=other.seat._replace(button=None))
        if other.seat.button == guest.seat.button
        else other
        for other in live.guests.values()
    ]
    guests.insert(seat - 1, guest)
    old, forms = live.setup, live.game.rules.FORMS
    setup = setup_of(live.game, old.house_rules, guests, risen(old.first))
    arrives = tuple(sorted([seat, *map(risen, old.arrives)]))
    setup = setup._replace(date=old.date, arrives=arrives, colours=setup.colours if old.colours else ())
    entries = tuple(
        entry._replace(move=_renumbered(entry.move, forms, seat)) for entry in live.entries[: live.number]
    )
    noted = {}
    for key, note in live.notes.items():
        owner = next((each for each in old.seats if key.startswith(notes.private_prefix(each))), None)
        if owner and " seal " not in key:
            noted[notes.private_prefix(risen(owner)) + key.removeprefix(notes.private_prefix(owner))] = note
        elif key in (notes.HINTS, notes.SECRET, notes.DRAWS_SHOWN):
            noted[key] = note
    if waiting := notes.next_game_guests(live):
        noted[notes.NEXT_GAME] = json.dumps([(risen(after), other) for after, other in waiting])
    return replace(
        live,
        setup=setup,
        seats=tuple(each.seat for each in guests),
        entries=entries,
        position=line.replay(live.game, live.game.opening(setup), entries),
        notes=noted,
        unsure=frozenset((risen(owner), what) for owner, what in live.unsure),
    )


def _renumbered(move: Move, forms: Sequence[Form], new_seat: int) -> Move:
    seat_at = {
        at
        for form in forms
        for at, slot in enumerate(form.slots)
        if form.verb == move.verb and isinstance(slot, SeatSlot)
    }
    args = (
        word + (word >= new_seat) if at in seat_at and isinstance(word, int) else word
        for at, word in enumerate(move.args)
    )
    return Move(move.seat and move.seat + (move.seat >= new_seat), move.verb, tuple(args))
