"""How Bo and Cy play in the lesson: so that it lasts three rounds, and the learner has a way to win."""

from collections.abc import Iterator
from functools import lru_cache
from statistics import fmean

from companion.core.move import Move
from companion.core.parts.lesson import BO, LEARNER
from companion.games.gobomb.rules import apply, card_move, turn
from companion.games.gobomb.state import EFFECTS, HAND_SIZE, PLAYING, State

ROUNDS = 3
_LOST, _TOO_SOON_OR_LATE, _AS_PLANNED = 0.0, 2.0, 3.0


def round_number(state: State) -> int:
    return HAND_SIZE - state.cards + 1


def is_lost(state: State) -> bool:
    """With one explosion among three, the player with no token wins."""
    return bool(state.player(LEARNER).tokens)


def choices(state: State) -> Iterator[Move]:
    """Yields a move for each kind of card in the hand of whoever is to play."""
    if seat := turn(state):
        yield from (card_move(state, seat, card) for card in dict.fromkeys(state.hand(seat)))


def rival_move(state: State) -> Move:
    moves = _best_first(state)
    return next((move for move in moves if _can_be_won(apply(state, move)[0])), moves[0])


def winning_moves(state: State) -> tuple[Move, ...]:
    """Gives the moves after which the learner can still win."""
    return tuple(move for move in choices(state) if _can_be_won(apply(state, move)[0]))


@lru_cache(maxsize=512)
def _can_be_won(state: State) -> bool:
    if state.phase != PLAYING:
        return not is_lost(state)
    return any(_can_be_won(apply(state, move)[0]) for move in _best_first(state))


def _best_first(state: State) -> list[Move]:
    """Among equals an arrow comes first, since the coach explains that kind first."""

    def merit(move: Move) -> tuple[float, bool]:
        card = str(move.args[0])
        return _prospect(state, (*state.row, card)), bool(EFFECTS[card].steps)

    return sorted(choices(state), key=merit, reverse=True)


def _prospect(state: State, cards: tuple[str, ...]) -> float:
    """Rates a round that goes on from these cards, in the order entered. The learner may play anything."""
    order = (*state.order[1:], state.boomy)
    if len(cards) < len(order):
        seat = order[len(cards)]
        prospects = [_prospect(state, (*cards, card)) for card in dict.fromkeys(state.hand(seat))]
        return fmean(prospects) if seat == LEARNER else max(prospects)
    holder, burns = state.resolve((cards[-1], *cards[:-1]))
    timer = max(0, state.timer - burns)
    if not timer and holder != BO:
        return _LOST
    if round_number(state) >= ROUNDS:
        return _TOO_SOON_OR_LATE if timer else _AS_PLANNED
    # The learner is to hold him once, to learn about the secret card.
    passed = holder == LEARNER and round_number(state) == 1
    return _AS_PLANNED + timer / state.full_timer + passed if timer else _TOO_SOON_OR_LATE
