"""What a Race player knows without looking ahead: which moves make sense, and who is in front."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import exp

from companion.bots.search import Chances, Judge, Plan
from companion.core.move import Move
from companion.games.race import rules
from companion.games.race.rules.checks import captures
from companion.games.race.rules.state import ABILITIES, AGENTS, FULL_WALL, PRICES, TAX_GOLD, Nation, State

ALL_PRICES = sum(PRICES.values())

# Worth in gold, settled by self-play.
BLOCK = 0.5
HIRE = 2.0
TAXING = 0.3
LEAD = 12.0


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
    """Grows with the share of the four agents' price that the nation has in hand or will soon earn."""
    owed = _owed(nation.agents)
    short = max(0, owed - nation.gold)
    worth = ALL_PRICES - short + HIRE * len(nation.agents) + BLOCK * nation.wall
    worth += 0.1 * max(0, min(nation.gold - owed, 10))
    if "treasurer" in nation.agents:
        worth += TAXING * short * max(0, 1 - funds / TAX_GOLD)
    return exp(worth / LEAD)


@cache
def _owed(agents: frozenset[str]) -> int:
    return ALL_PRICES - sum(PRICES[agent] for agent in agents)


JUDGE = Judge(sensible_moves, chances, width=4)
