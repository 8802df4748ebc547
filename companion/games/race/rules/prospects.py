"""How near a nation is to the bomb."""

from collections.abc import Iterator

from companion.core.move import Move
from companion.core.position import Position
from companion.games.race.rules.checks import captures, check
from companion.games.race.rules.effects import apply
from companion.games.race.rules.state import AGENTS, ALL_PRICES, PRICES, Nation, State

_SHORT_OF_WINNING = 0.96
_MOST_AGENTS_A_TURN = 2


def progress(nation: Nation) -> float:
    """Gives the share of all four prices that a nation has in agents and gold. Only a winner has 1.

    >>> progress(Nation(gold=20, agents=frozenset({"treasurer"})))
    0.5
    """
    if len(nation.agents) == len(AGENTS):
        return 1.0
    worth = nation.gold + sum(PRICES[agent] for agent in nation.agents)
    return min(_SHORT_OF_WINNING, worth / ALL_PRICES)


def can_win(state: State, seat: int) -> bool:
    """Says whether a seat can win in what is left of its turn, or else in its next, if nobody interferes.

    The turns between are taken to pass with no action, so compasses and guards lapse as they would.
    """
    if state.winner is not None or seat not in state.seats or _missing(state, seat) > _MOST_AGENTS_A_TURN:
        return False
    while state.turn.seat != seat:
        state = apply(state, Move(state.left_of(state.turn.seat), "set turn"))[0]
    return _wins_this_turn(state, seat)


def new_threats(position: Position[State]) -> list[int]:
    """Gives the seats that can win since the last move, and could not before it."""
    state, before = position.state, position.before
    return [
        seat for seat in state.seats if before and can_win(state, seat) and not can_win(before.state, seat)
    ]


def _missing(state: State, seat: int) -> int:
    return len(AGENTS) - len(state.nation(seat).agents)


def _wins_this_turn(state: State, seat: int) -> bool:
    if state.winner is not None:
        return True
    if state.turn.seat != seat or _missing(state, seat) > state.turn.actions_left:
        return False
    moves = (move for move in _ways_to_an_agent(state, seat) if check(state, move) is None)
    return any(_wins_this_turn(apply(state, move)[0], seat) for move in moves)


def _ways_to_an_agent(state: State, seat: int) -> Iterator[Move]:
    """Yields the moves that bring an agent, or gold, or open a wall, or free a volley turn for hiring."""
    yield from (Move(seat, "hire", (agent,)) for agent in AGENTS if agent not in state.nation(seat).agents)
    yield Move(seat, "funds")
    for target in {state.left_of(seat), state.right_of(seat)}:
        yield from captures(state, target)
        yield Move(seat, "fire", (target,))
    if state.turn.volley:
        yield Move(seat, "withdraw")
