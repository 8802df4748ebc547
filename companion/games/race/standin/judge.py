"""What a Race player knows without looking ahead: which moves make sense, and who is in front."""

from collections.abc import Iterator
from functools import lru_cache
from math import exp

from companion.bots.search import Chances, Judge, Plan
from companion.core.move import Move
from companion.games.race import rules
from companion.games.race.rules.checks import captures
from companion.games.race.rules.state import (
    ABILITIES,
    AGENTS,
    ALL_PRICES,
    FULL_WALL,
    PRICES,
    TAX_GOLD,
    Nation,
    State,
)

WIDTH = 4

# In turns that a nation still needs.
HIRE_TURNS = 0.9
BLOCK_TURNS = 0.15
VOLLEY_TURNS = 4.0
"""What the Strategist saves over a whole game: a volley is the surest way to a capture."""
LEAD_TURNS = 3.0
"""A lead of this much makes a win e times as likely as a rival's."""
TAXES_KEPT = 0.75
"""Of the Treasurer's edge over Funds. Taxing leaves no action to build with, so some is shot away."""


def outcome_of(state: State, plan: Plan) -> State:
    for move in plan:
        state, _events = rules.apply(state, move)
    return state


def sensible_moves(state: State) -> list[Move]:
    """The legal moves of the seat to act, less those that plainly achieve nothing."""
    moves = [move for move in _candidates(state) if rules.check(state, move) is None]
    return moves or [move for move in rules.legal(state) if move.seat == state.turn.seat]


def _candidates(state: State) -> Iterator[Move]:
    seat, turn = state.turn.seat, state.turn
    nation = state.nation(seat)
    neighbours = dict.fromkeys((state.left_of(seat), state.right_of(seat)))
    for agent in AGENTS:
        if nation.gold >= PRICES[agent] and agent not in nation.agents:
            yield Move(seat, "hire", (agent,))
    for target in neighbours:
        if state.nation(target).compass != seat:
            yield from captures(state, target) or [Move(seat, "fire", (target,))]
    if turn.volley:
        yield Move(seat, "pass" if turn.done else "withdraw")
        return
    yield Move(seat, "funds")
    if nation.wall < FULL_WALL:
        yield Move(seat, "build")
    if len(neighbours) > 1:
        yield from (Move(seat, "defend", (target,)) for target in neighbours)
    for agent in AGENTS:
        if agent in nation.agents and (agent != "engineer" or nation.wall < FULL_WALL - 2):
            yield Move(seat, ABILITIES[agent])


def chances(state: State) -> Chances:
    seats = range(1, len(state.nations) + 1)
    if state.winner is not None:
        return tuple(float(seat == state.winner) for seat in seats)
    odds = [_odds(state.nation(seat), state.house.funds) if seat in state.seats else 0.0 for seat in seats]
    total = sum(odds)
    return tuple([each / total for each in odds])


@lru_cache(maxsize=1 << 14)
def _odds(nation: Nation, funds: int) -> float:
    return exp(-_turns_to_win(nation, funds) / LEAD_TURNS)


def _turns_to_win(nation: Nation, funds: int) -> float:
    """Roughly, if left alone: by Funds as far as the Treasurer, and by taxes from there."""
    short = gold_short(nation)
    before_taxes = 0 if "treasurer" in nation.agents else max(0, PRICES["treasurer"] - nation.gold)
    income = funds + TAXES_KEPT * max(0, TAX_GOLD - funds)
    turns = before_taxes / funds + (short - before_taxes) / income
    turns += HIRE_TURNS * (len(AGENTS) - len(nation.agents)) - BLOCK_TURNS * nation.wall
    return turns - VOLLEY_TURNS * short / ALL_PRICES if "strategist" in nation.agents else turns


def gold_short(nation: Nation) -> int:
    """Gives the gold that a nation still needs to hire all the agents that it lacks."""
    return max(0, ALL_PRICES - sum(PRICES[agent] for agent in nation.agents) - nation.gold)


def judge_against(savers: frozenset[int]) -> Judge[State]:
    """`savers` are expected to go on as they have: to do the obvious thing, and to leave walls alone."""

    def moves(state: State) -> list[Move]:
        sensible = sensible_moves(state)
        if state.turn.seat not in savers:
            return sensible
        return [move for move in sensible if not _shells_a_wall(state, move)] or sensible

    return Judge(moves, chances, lambda state: 1 if state.turn.seat in savers else WIDTH)


def _shells_a_wall(state: State, move: Move) -> bool:
    return move.verb == "fire" and state.nation(int(move.args[0])).wall > 0
