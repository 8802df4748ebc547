"""Seats a latecomer in the live game, or else in its rematch."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from companion.core.language import N_, _
from companion.core.names import name_key
from companion.core.rules import Form, Move, SeatSlot
from companion.engine import joining, line, moves, notes
from companion.engine.commands import Arrive, refuse
from companion.engine.saving import World
from companion.engine.state import Guest, Notice, Purpose, State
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
        guest = guest.with_seat(guest="" if name else world.random_id("guest"))
        state, guest = joining.as_saved_player(state, guest, world)
    if arrival.why_not_now or (returner is None and len(live.seats) >= live.game.players[-1]):
        live = live.noting({notes.NEXT_GAME: json.dumps([*waiting, (returner or after, guest)])})
        notice = Notice(N_("{name} has a seat in the next game."), guest.name or _("A newcomer"))
        return replace(state, live=live, notice=notice)
    if returner is None:
        state = _reseated(state, after + 1, guest)
        state = replace(state, live=state.game.noting({notes.SEATED: str(live.number + 1)}))
    return moves.play(state, [PlayedMove(Move(returner or after + 1, "join"))], world)


def unseat(state: State, seat: int, world: World) -> State:
    """Undoes a latecomer's arrival, seat and all, so that a wrong name or place leaves no trace."""
    notice = Notice(N_("{name} no longer has a seat."), state.game.names[seat])
    state = _reseated(moves.jump(state, int(state.game.notes[notes.SEATED]) - 1, world), seat, None)
    return replace(moves.jump(state, state.game.number, world), notice=notice).with_game(jump=None)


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


def _reseated(state: State, seat: int, newcomer: Guest | None) -> State:
    """Adds a seat that starts out of the game, or takes one away, and renumbers every move and note."""
    live, old, step = state.game, state.game.setup, 1 if newcomer else -1
    new = {each: each + step * (each >= seat) for each in old.seats if newcomer or each != seat}
    guests = [live.guests[each] for each in new]
    if newcomer:
        taken = newcomer.seat.button
        guests = [each.with_seat(button=None) if each.seat.button == taken else each for each in guests]
        guests.insert(seat - 1, newcomer)
    arrives = sorted([new[each] for each in old.arrives if each in new] + [seat] * bool(newcomer))
    setup = setup_of(live.game, old.house_rules, guests, new[old.first])
    setup = setup._replace(date=old.date, arrives=tuple(arrives), colours=old.colours and setup.colours)
    spell = partial(_renumbered, live.game.rules.FORMS, new)
    entries = tuple(entry._replace(move=spell(entry.move)) for entry in live.entries[: live.number])
    return state.with_game(
        setup=setup,
        seats=tuple(each.seat for each in guests),
        entries=entries,
        position=line.replay(live.game, live.game.opening(setup), entries),
        notes=notes.renumbered(live, new, spell),
        unsure=frozenset((new.get(owner, 0), what) for owner, what in live.unsure if owner in (0, *new)),
        taken_back_at=state.revision + 1,
        rounds=(),
        countdown=None,
    )


def _renumbered(forms: Sequence[Form], new: Mapping[int, int], move: Move) -> Move:
    slots = (enumerate(form.slots) for form in forms if form.verb == move.verb)
    seat_at = {at for at, slot in chain(*slots) if isinstance(slot, SeatSlot)}
    args = (
        new[word] if at in seat_at and isinstance(word, int) else word for at, word in enumerate(move.args)
    )
    return Move(move.seat and new[move.seat], move.verb, tuple(args))
