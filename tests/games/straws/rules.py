"""In turn, players take one to three straws from a heap. Whoever takes the last one wins."""

from typing import NamedTuple

from companion.core.rules import Form, Move, NumberSlot, Refused
from companion.core.setup import ChoiceRule, NumberRule

HANDFULS = (1, 2, 3)
LARGEST_HEAP = 21
HOUSE_RULES = (NumberRule("heap", 7, 1, LARGEST_HEAP), ChoiceRule("last", "wins", ("wins", "loses")))
FORMS = (Form("take", (NumberSlot(),)), Form("set heap", (NumberSlot(),), seated=False))


class State(NamedTuple):
    heap: int
    seat: int
    seats: tuple[int, ...]
    last_wins: bool


class Taken(NamedTuple):
    seat: int
    straws: int


class OutOfTurn(NamedTuple):
    whose_turn: int


class OutOfRange(NamedTuple):
    most: int


GAME_OVER = "game over"


def start(setup):
    house = setup.house_rules
    return State(house["heap"], setup.first, tuple(setup.seats), house["last"] == "wins")


def check(state, move):
    if not state.heap:
        return GAME_OVER
    if move.verb == "take" and move.seat != state.seat:
        return OutOfTurn(state.seat)
    most = min(state.heap, max(HANDFULS)) if move.verb == "take" else LARGEST_HEAP
    return None if 1 <= move.args[0] <= most else OutOfRange(most)


def apply(state, move):
    if (reason := check(state, move)) is not None:
        raise Refused(reason)
    (straws,) = move.args
    if move.verb == "set heap":
        return state._replace(heap=straws), ()
    heap = state.heap - straws
    seat = state.seat % len(state.seats) + 1 if heap else state.seat
    return state._replace(heap=heap, seat=seat), (Taken(state.seat, straws),)


def legal(state):
    moves = [Move(state.seat, "take", (straws,)) for straws in HANDFULS]
    return [move for move in moves if check(state, move) is None]


def turn(state):
    return state.seat if state.heap else None


def winners(state):
    if state.heap:
        return ()
    return tuple(seat for seat in state.seats if (seat == state.seat) == state.last_wins)


def seats_in(state):
    return state.seats


def facts(state):
    return {"heap": state.heap}


def seat_facts(state, seat):
    return {}
