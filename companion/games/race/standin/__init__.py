"""A stand-in for Race to the Boom, where nothing is hidden."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from companion.bots import EASY
from companion.bots.search import Plan, best_plan, ranked_plans
from companion.core.house_rules import Value
from companion.core.move import Move
from companion.core.parts.standin import Budget, Decision
from companion.core.position import Position
from companion.core.setup import Names
from companion.games.race import rules
from companion.games.race.rules.state import State
from companion.games.race.standin.judge import judge_against, outcome_of
from companion.games.race.standin.reasons import explain

EASY_SLIPS = 0.3
"""How often an easy stand-in settles for its second or third thought."""

LATELY = 8
"""In a player's own moves."""


class Knowledge(NamedTuple):
    """`repeated` says that the game has been in this very position before. `savers` seldom fire."""

    state: State
    repeated: bool
    savers: frozenset[int]


def objection(house_rules: Mapping[str, Value]) -> str | None:
    return None


def view(position: Position[State], seat: int) -> Knowledge:
    repeated = any(before.state == position.state for before in position.line()[:-1])
    moves = position.moves()
    others = (other for other in position.state.seats if other != seat)
    return Knowledge(
        position.state, repeated, frozenset(other for other in others if _only_saves(other, moves))
    )


def _only_saves(seat: int, moves: list[Move]) -> bool:
    """Says whether a player has fired neither lately nor often."""
    shots = [move.verb == "fire" for move in moves if move.seat == seat and not move.is_correction]
    return len(shots) >= LATELY and not any(shots[-LATELY:]) and sum(shots) <= len(shots) / LATELY


def choose(view: Knowledge, level: str, budget: Budget, chance: Random) -> Decision:
    """The grounds are the plan for the rest of the turn."""
    plans = ranked_plans(rules, judge_against(view.savers), view.state, chance)
    plan: Plan
    if outcome_of(view.state, plans[0]).winner is not None:
        plan = plans[0]
    elif view.repeated and (gold := _taking_gold(view.state)):
        plan = (gold,)
    elif level == EASY:
        plan = chance.choice(plans[1:3] or plans) if chance.random() < EASY_SLIPS else plans[0]
    else:
        plan = best_plan(rules, judge_against(view.savers), view.state, budget, chance)
    return Decision(plan[0], plan)


def _taking_gold(state: State) -> Move | None:
    """Only a hire uses gold up, and no agent ever leaves the table, so this ends any stalemate."""
    moves = (Move(state.turn.seat, verb) for verb in ("tax", "funds"))
    return next((move for move in moves if rules.check(state, move) is None), None)


def reason(view: Knowledge, choice: Decision, names: Names) -> str:
    assert isinstance(choice.grounds, tuple)
    return explain(view.state, choice.grounds, names, repeated=view.repeated)


def chore(state: State) -> Move | None:
    return None
