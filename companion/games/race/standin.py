"""The stand-in for Race to the Boom: how it chooses, how it judges a position, and its reasons for a hint."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import exp
from random import Random
from typing import NamedTuple

from companion.bots import EASY
from companion.bots.search import Chances, Judge, Plan, best_plan, ranked_plans
from companion.core.language import _, ngettext
from companion.core.parts.standin import Budget, Decision
from companion.core.rules import Move, Position
from companion.core.setup import Names, Value
from companion.games.race import rules
from companion.games.race.rules.state import (
    ABILITIES,
    AGENTS,
    ALL_PRICES,
    FULL_WALL,
    PRICES,
    SHOT_DAMAGE,
    TAX_GOLD,
    Nation,
    State,
    captures,
)
from companion.games.race.words import agent_title

EASY_SLIPS = 0.3
"""How often an easy stand-in settles for its second or third thought."""

LATELY = 8
"""In a player's own moves."""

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


def explain(state: State, plan: Plan, names: Names, *, repeated: bool) -> str:
    move = plan[0]
    if outcome_of(state, plan).winner is not None:
        return _("That wins the game.") if len(plan) == 1 else _("Then you can win in this turn.")
    match move.verb, move.args:
        case "funds" | "tax", _ if repeated:
            return _("The game has been here before, and gold moves it on.")
        case "funds" | "tax", _:
            return _saving(state, plan)
        case "fire", (int(target), "take", str(agent)):
            text = _("{name} is breached and holds the {agent} that you need.")
            return text.format(name=names[target], agent=agent_title(agent))
        case "fire", (int(target),):
            return _shelling(state, target).format(name=names[target])
        case "hire", (str(agent),):
            return _hiring(state, agent)
        case "defend", (int(target),):
            return _("{name} is your neighbour, and could fire at you.").format(name=names[target])
        case "build" | "fortify", _:
            return _building(state)
    return _standing(move.verb)


def _saving(state: State, plan: Plan) -> str:
    if hired := [str(move.args[0]) for move in plan if move.verb == "hire"]:
        return _("Then you can hire the {agent} in this turn.").format(agent=agent_title(hired[0]))
    short = gold_short(state.nation(state.turn.seat))
    if not short:
        return _("Spare gold keeps a shot from spoiling your next hire.")
    return ngettext(
        "You are {gold} gold short of all the agents that you need.",
        "You are {gold} gold short of all the agents that you need.",
        short,
    ).format(gold=short)


def _shelling(state: State, target: int) -> str:
    victim = state.nation(target)
    if victim.compass == state.turn.seat or victim.defenceless:
        return _("Nothing else does more in this turn.")
    if victim.wall < SHOT_DAMAGE and victim.gold:
        return _("{name}’s wall cannot stop the shot, so it takes gold.")
    if victim.wall <= SHOT_DAMAGE:
        return _("This shot breaches {name}’s wall.")
    if victim.one_from_winning:
        return _("{name} is one agent from winning, and must be slowed.")
    return _("{name} must build again, or soon lose gold to you.")


def _hiring(state: State, agent: str) -> str:
    if agent == "treasurer" and state.house.funds < TAX_GOLD:
        return _("The Treasurer raises gold faster than Funds.")
    return _("You need the {agent}, and gold that is spent cannot be taken.").format(agent=agent_title(agent))


def _building(state: State) -> str:
    nation = state.nation(state.turn.seat)
    if nation.defenceless and nation.agents:
        return _("With no wall and no gold, you could lose an agent.")
    if nation.wall == FULL_WALL:
        return _("Nothing else does more in this turn.")
    if nation.wall == 0:
        return _("You have no wall, so any shot takes your gold.")
    return ngettext(
        "Only {count} block stands between a cannon and your gold.",
        "Only {count} blocks stand between a cannon and your gold.",
        nation.wall,
    ).format(count=nation.wall)


def _standing(verb: str) -> str:
    if verb == "guard":
        return _("Nobody can take your gold or agents while the General stands.")
    if verb == "volley":
        return _("Two shots in one turn leave no time to build between them.")
    if verb == "withdraw":
        return _("An ordinary turn is worth more than the volley now.")
    return _("Nothing else does more in this turn.")
