"""Applying a move: plays go to `rounds`, and corrections are made here."""

from companion.core.move import Event, Move, Refused
from companion.games.gobomb.rules import events, rounds
from companion.games.gobomb.rules.cards import HAND_SIZE, neighbour
from companion.games.gobomb.rules.checks import check
from companion.games.gobomb.rules.rounds import Outcome
from companion.games.gobomb.rules.state import State


def apply(state: State, move: Move) -> Outcome:
    reason = check(state, move)
    if reason is not None:
        raise Refused(reason)
    match move:
        case (int(seat), "play", (str(card),)):
            return rounds.play(state, seat, card)
        case (int(seat), "reveal", (str(card),)):
            return rounds.reveal(state, seat, card)
        case (int(seat), "holds", (int(timer),)):
            return rounds.count(state, seat, timer)
        case (int(seat), "score", (int(total),)):
            return rounds.score(state, seat, total)
        case (int(seat), "leave", ()):
            return _leave(state, seat)
        case (int(seat), "set boomy", ()):
            corrected = events.Corrected("boomy", seat, None)
            return state._replace(boomy=seat, row=()), (corrected, *_restart(state))
    what, value = move.verb.removeprefix("set "), int(move.args[0])
    return _set_number(state, move.seat, what, value), (events.Corrected(what, move.seat, value),)


def _set_number(state: State, seat: int | None, what: str, value: int) -> State:
    if seat is None:
        return state._replace(timer=value) if what == "timer" else _set_cards(state, value)
    player = state.player(seat)
    changed = player._replace(explosions=value) if what == "explosions" else player._replace(shrapnel=value)
    return state.with_player(seat, changed)


def _set_cards(state: State, cards: int) -> State:
    """Bigger hands mean that cards came back unnoticed, so only the latest are still out."""
    out = HAND_SIZE - cards
    players = tuple(player._replace(played=player.played[-out:] if out else ()) for player in state.players)
    return state._replace(cards=cards, players=players)


def _leave(state: State, seat: int) -> Outcome:
    heir = neighbour(state.ring, seat) if seat == state.boomy else None
    ring = tuple(other for other in state.ring if other != seat)
    after = state._replace(ring=ring, boomy=heir or state.boomy, row=())
    return after, (events.Left(seat, heir), *_restart(state))


def _restart(state: State) -> tuple[Event, ...]:
    return (events.RoundRestarted(tuple(state.laid)),) if state.row else ()
