"""Seeded, scripted ways to play Race. They are for measuring only: never tune a stand-in on them."""

from itertools import count
from typing import NamedTuple

from companion.core.rules import Move
from companion.games.race import rules
from companion.games.race.rules.state import AGENTS, PRICES


class Habits(NamedTuple):
    """`temper` is the chance of firing at each action, and `wall` the height below which it builds first."""

    temper: float
    wall: int
    shopping: tuple[str, ...]
    guards: bool


def _shopping(chance, firsts):
    first = chance.choice(firsts)
    return first, *chance.sample([agent for agent in AGENTS if agent != first], len(AGENTS) - 1)


def _saver(chance):
    return Habits(chance.uniform(0, 0.1), chance.randint(0, 2), _shopping(chance, ["treasurer"]), False)


def _raider(chance):
    shopping = _shopping(chance, ["strategist", "treasurer"])
    return Habits(chance.uniform(0.6, 1), chance.randint(0, 3), shopping, False)


def _turtle(chance):
    shopping = _shopping(chance, ["engineer", "general", "treasurer"])
    return Habits(chance.uniform(0, 0.2), chance.randint(4, 6), shopping, True)


def _scripted(draw_habits, spell=None):
    """A maker of players. Each draws its own habits, and draws again after a `spell` of moves."""

    def make(chance):
        habits, moves = draw_habits(chance), count(1)
        every = chance.choice(spell) if spell else None

        def play(position, seat):
            nonlocal habits
            if every and next(moves) % every == 0:
                habits = draw_habits(chance)
            legal = [move for move in rules.legal(position.state) if move.seat == seat]
            wishes = _wishes(position.state, seat, legal, habits, chance)
            return next(move for move in wishes if move in legal)

        return play

    return make


def _wishes(state, seat, legal, habits, chance):
    nation = state.nation(seat)
    funds = Move(seat, "funds")
    building = [Move(seat, "fortify")] * (nation.wall <= 2) + [Move(seat, "build")]
    shots = [move for move in legal if move.verb == "fire" and state.nation(move.args[0]).compass != seat]
    shots.sort(key=lambda shot: (state.nation(shot.args[0]).wall, -len(shot.args)))
    yield from (shot for shot in shots if "take" in shot.args)
    wanted = next(agent for agent in habits.shopping if agent not in nation.agents)
    yield Move(seat, "hire", (wanted,))
    if nation.gold + state.house.funds >= PRICES[wanted]:
        yield funds
    if habits.guards and nation.defenceless:
        yield Move(seat, "guard")
    if nation.wall < habits.wall:
        yield from building
    if not state.turn.done and chance.random() < habits.temper:
        yield Move(seat, "volley")
        yield from shots
    yield from (Move(seat, "tax"), funds)
    if chance.random() < habits.temper or state.turn.volley:
        yield from shots
    yield from building
    yield from sorted(legal, key=lambda move: move.verb == "withdraw")


STYLES = {
    "savers": _scripted(_saver),
    "raiders": _scripted(_raider),
    "turtles": _scripted(_turtle),
    "mixtures": _scripted(lambda chance: chance.choice([_saver, _raider, _turtle])(chance), range(8, 25)),
}


def any_style(chance):
    return chance.choice(list(STYLES.values()))(chance)
