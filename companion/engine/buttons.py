"""What a player's button means: a press steps, a hold plays, and a colour key is one move."""

from dataclasses import replace

from companion.core.language import _
from companion.core.parts.view import Count, Offer
from companion.engine import joining, moves, playing, seats
from companion.engine.commands import Button, Gesture, refuse, refuse_as_stale
from companion.engine.saving import World
from companion.engine.state import Cause, Mode, Purpose, State
from companion.engine.view.offers import INSIST, offers_of, remedy_for
from hardware.gestures import HOLD_SECONDS

SAME_INSTANT = 0.03
"""A key this soon after another player's move cannot be an answer to it."""
READING_SECONDS = 1.0
"""A press this soon after a question was not meant for it."""
HOLD_SLACK = 0.05


def button(state: State, command: Button, world: World) -> State:
    if command.gesture is Gesture.DOWN:
        return _hold_the_clock(state, command)
    question = state.question
    allows = command.gesture is Gesture.PRESS and question and command.at >= question.asked + READING_SECONDS
    if allows and question and question.kind == "seat":
        return seats.answer(state, question.id, True, world)
    if state.lobby is not None:
        return joining.button(state, command, world)
    live = state.game
    if state.mode is not Mode.PLAYING:
        refuse(_("The game is paused."), "paused")
    if live.purpose is Purpose.DEMO or live.locked[0] <= command.at < live.locked[1]:
        return state
    seat = offers_of(state).seat_served_by(command.button)
    if seat is None or seats.could_return(live, seat):
        return seats.offer_a_seat(state, command.button, world)
    run = live.button_run
    if not (run[1] if run and run[0] == seat else live.fresh_from) <= command.revision <= state.revision:
        refuse_as_stale(seat)
    after = _of_seat(state, seat, command, world)
    if after.live is None or after.cause is Cause.JUMPED:
        return after
    # Whoever presses a button is at the table, whatever has become of their phone.
    after = replace(after, dropped=after.dropped - {state.seat_keys.get(seat)})
    countdown = after.game.countdown
    return after.with_game(attended=True, countdown=countdown and countdown._replace(held_until=0.0))


def _of_seat(state: State, seat: int, command: Button, world: World) -> State:
    offers = offers_of(state)
    if (wait := offers.unmet_wait) and wait.seat in (None, seat):
        return playing.go_on(state, world)
    if (count := offers.count(seat, command.at)) and command.gesture is not Gesture.KEY:
        return _count(state, seat, count, command, world)
    if command.gesture is Gesture.KEY:
        return _colour_key(state, seat, command, world)
    stops, at = offers.stops(seat), offers.highlighted(seat)
    if not stops:
        refuse(_why_nothing(state, seat), seat=seat)
    if command.gesture is Gesture.PRESS:
        return _highlight(state, seat, 0 if at is None else (at + 1) % len(stops))
    if at is None:
        refuse(
            _("{name}, press to choose, then hold to play.").format(name=state.game.names[seat]), seat=seat
        )
    return _play(state, seat, stops[at][0], world)


def _highlight(state: State, seat: int, at: int) -> State:
    others = (each for each in state.game.highlights if each[0] != seat)
    return replace(state, cause=Cause.STEPPED).with_game(highlights=((seat, at), *others))


def _play(state: State, seat: int, offer: Offer, world: World) -> State:
    """Plays a stop. For a move that a correction would allow, it highlights that remedy instead."""
    live, move = state.game, offer.move
    if move is None:
        return playing.take(state, offer, seat, world)
    if offer.id != INSIST and live.game.rules.check(live.state, move) and remedy_for(live, live.state, move):
        return _highlight(state.with_game(queried=move), seat, 0)
    return playing.attempt(state, move, world, insist=offer.id == INSIST, by_button=True)


def _colour_key(state: State, seat: int, command: Button, world: World) -> State:
    live, offers = state.game, offers_of(state)
    offer = next((offer for offer in offers.of_button(seat) if offer.colour_key == command.key), None)
    if offer is None or offer.why:
        refuse(offer.why if offer else _why_nothing(state, seat), seat=seat)
    last = live.position.move
    if last and last.seat != seat and live.since - SAME_INSTANT <= command.at < live.since + SAME_INSTANT:
        refuse_as_stale(seat)
    if offer.choices:
        stops = [stop.move for stop, _key in offers.stops(seat)]
        return _highlight(state, seat, stops.index(offer.choices[0].move))
    return _play(state, seat, offer, world)


def _count(state: State, seat: int, count: Count, command: Button, world: World) -> State:
    if command.at < count.not_before or (command.gesture is Gesture.HOLD and count.move is None):
        refuse(_why_nothing(state, seat), seat=seat)
    if command.gesture is Gesture.HOLD and count.move:
        return playing.attempt(state, count.move, world, by_button=True)
    return moves.take_up_draft(state, seat, count.draft, count.beats, world)


def _why_nothing(state: State, seat: int) -> str:
    out_of_turn = offers_of(state).acting not in (None, seat)
    why = _("{name}, it is not your turn.") if out_of_turn else _("{name}, that does nothing just now.")
    return why.format(name=state.game.names[seat])


def _hold_the_clock(state: State, command: Button) -> State:
    """Gives a hold that begins just before the time is up the moment that it needs."""
    countdown = state.live and state.live.countdown
    if not countdown or countdown.runs_from is None or countdown.move is None:
        return state
    deadline = countdown.runs_from + countdown.left
    is_theirs = offers_of(state).seat_served_by(command.button) == countdown.seat
    if not is_theirs or not deadline - HOLD_SECONDS - HOLD_SLACK < command.at < deadline:
        return state
    held_until = min(command.at + HOLD_SLACK, deadline) + HOLD_SECONDS
    return state.with_game(countdown=countdown._replace(held_until=held_until))
