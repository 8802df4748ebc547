"""Two searches that know no game: one where nothing is hidden, and one over what may be."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Generic, NamedTuple, TypeVar

from companion.core.parts.standin import Budget
from companion.core.rules import Move, Rules, State

Option = TypeVar("Option")
World = TypeVar("World")

Plan = tuple[Move, ...]
"""The rest of one player's turn."""

Chances = tuple[float, ...]
"""Each seat's chance of winning, from seat 1. They add up to 1."""

DEEPEST = 40
"""In turns."""

NEAR_EQUAL = 1.1
"""A plan may be preferred to one whose odds of winning are up to this many times its own."""


class Judge(NamedTuple, Generic[State]):
    """A game's own knowledge: the legal moves worth trying, and a guess at who is winning.

    Beyond the turn being chosen, only the `width` most promising plans of a turn are followed.
    """

    moves: Callable[[State], Iterable[Move]]
    chances: Callable[[State], Chances]
    width: Callable[[State], int]


def ranked_plans(rules: Rules[State], judge: Judge[State], state: State, chance: Random) -> list[Plan]:
    """Lists each way to finish this turn, best first, looking no further. Ties fall by chance."""
    return [branch.plan for branch in _Search(rules, judge).root(state, chance).branches]


def best_plan(rules: Rules[State], judge: Judge[State], state: State, budget: Budget, chance: Random) -> Plan:
    """Looks a turn further ahead each time until the budget is spent, everyone playing for themselves.

    Each plan's odds are scaled by a whim, so near-equal ones take turns, and a sure win is never given up.
    """
    search = _Search(rules, judge)
    root = search.root(state, chance)
    whims = {branch.plan: NEAR_EQUAL ** chance.random() for branch in root.branches}
    best = root.branches[0].plan
    if len({branch.plan[0] for branch in root.branches}) == 1:
        return best
    for depth in range(1, DEEPEST + 1):
        try:
            hope = search.choose(root, depth, budget, whims)
        except _OutOfTime:
            # The last depth's best is searched first, so whatever has overtaken it is better.
            return root.branches[0].plan
        if hope == 0:
            # Every plan loses to perfect play, so keep the one that put that off longest.
            break
        best = root.branches[0].plan
        if hope == 1:
            break
    return best


def averages(
    options: Sequence[Option],
    worlds: Iterable[World],
    worth: Callable[[Option, World], float],
    budget: Budget,
) -> dict[Option, float]:
    """Gives each option's mean worth over equally likely worlds: one, and more as time allows."""
    totals = dict.fromkeys(options, 0.0)
    seen = 0
    for world in worlds:
        for option in totals:
            totals[option] += worth(option, world)
        seen += 1
        if budget.spent:
            break
    return {option: total / seen for option, total in totals.items()}


def near_best(hopes: dict[Option, float], near: float, chance: Random) -> Option:
    """An option whose odds of winning, times `near`, are no less than the best. The better, the likelier."""
    return max(hopes, key=lambda option: _scaled(hopes[option], near ** chance.random()))


def _scaled(chance: float, factor: float) -> float:
    """The chance whose odds are `factor` times as high."""
    return chance * factor / (chance * factor + (1 - chance))


class _OutOfTime(Exception):
    pass


class _Node(Generic[State]):
    """A position between turns. `chances` looks `depth` ahead; unless `exact`, the mover may do better."""

    __slots__ = ("branches", "chances", "depth", "exact", "guess", "mover", "state")

    def __init__(self, state: State, turn: int | None, guess: Chances) -> None:
        self.state = state
        self.mover = -1 if turn is None else turn - 1
        self.guess = self.chances = guess
        self.depth = 0
        self.exact = True
        self.branches: list[_Branch[State]] = []


class _Branch(NamedTuple, Generic[State]):
    plan: Plan
    node: _Node[State]


class _Search(Generic[State]):
    """Max-n with shallow pruning, over whole turns, meeting each position once."""

    def __init__(self, rules: Rules[State], judge: Judge[State]) -> None:
        self._rules = rules
        self._judge = judge
        self._nodes: dict[State, _Node[State]] = {}

    def root(self, state: State, chance: Random) -> _Node[State]:
        root = _Node(state, self._rules.turn(state), self._judge.chances(state))
        root.branches = self._branches(root)
        chance.shuffle(root.branches)
        root.branches.sort(key=lambda branch: (-branch.node.guess[root.mover], len(branch.plan)))
        return root

    def choose(self, root: _Node[State], depth: int, budget: Budget, whims: dict[Plan, float]) -> float:
        """Brings the most fancied plan to the front, and gives its chance of winning as fancied."""
        if budget.spent:
            raise _OutOfTime
        best = -1.0
        for branch in tuple(root.branches):
            whim = whims[branch.plan]
            needed = _scaled(max(best, 0), 1 / whim)
            rival_needs = 1 - needed if branch.node.mover != root.mover else 1.0
            found = self.chances(branch.node, depth - 1, budget, rival_needs)[root.mover]
            if best < 0 or found > needed + _NOISE:
                best = _scaled(found, whim)
                root.branches.remove(branch)
                root.branches.insert(0, branch)
            if best == 1:
                break
        return best

    def chances(self, node: _Node[State], depth: int, budget: Budget, enough: float = 1.0) -> Chances:
        """Looks `depth` turns ahead, or until the mover has `enough` for the player before to avoid this."""
        mover = node.mover
        if depth == 0 or mover < 0:
            return node.guess
        if node.depth == depth and (node.exact or node.chances[mover] >= enough):
            return node.chances
        if budget.spent:
            raise _OutOfTime
        if not node.branches:
            branches = sorted(self._branches(node), key=lambda branch: -branch.node.guess[mover])
            node.branches = branches[: self._judge.width(node.state)]
        best: Chances = ()
        for branch in tuple(node.branches):
            rival_needs = 1 - best[mover] if best and branch.node.mover != mover else 1.0
            found = self.chances(branch.node, depth - 1, budget, rival_needs)
            if not best or found[mover] > best[mover] + _NOISE:
                best = found
                node.branches.remove(branch)
                node.branches.insert(0, branch)
            if best[mover] >= enough:
                break
        node.chances, node.depth, node.exact = best, depth, best[mover] < enough or best[mover] == 1
        return best

    def _branches(self, node: _Node[State]) -> list[_Branch[State]]:
        plans: dict[State, Plan] = {}
        unfinished: list[tuple[State, Plan]] = [(node.state, ())]
        for state, so_far in unfinished:
            for move in self._judge.moves(state):
                after, _events = self._rules.apply(state, move)
                if self._rules.turn(after) == node.mover + 1:
                    unfinished.append((after, (*so_far, move)))
                else:
                    plans.setdefault(after, (*so_far, move))
        return [_Branch(plan, self._node(state)) for state, plan in plans.items()]

    def _node(self, state: State) -> _Node[State]:
        node = self._nodes.get(state)
        if node is None:
            node = self._nodes[state] = _Node(state, self._rules.turn(state), self._judge.chances(state))
        return node


_NOISE = 1e-12
"""Chances add up to 1 only this nearly, and a pruned branch must not win by the difference."""
