"""Seeded games with seats rotated, and the statistics of their results."""

import statistics
import time
from itertools import count, pairwise
from math import sqrt
from random import Random

from companion.bots import play_out, stand_in
from companion.core.parts.standin import Budget

Z95 = 1.96
RANDOM_MOVES = {"race": 8}
"""Race has no chance of its own, so without these a match would be a few games played many times."""
RACE_STEPS_A_SECOND = {2: 6500, 3: 1400, 4: 1400}
"""Positions that the search looks into, by the number of players, on the machine that the manual names."""


def steps(number):
    """A budget that is spent once it has been looked at so many times."""
    return Budget(number, count().__next__)


def stepping(game, name, number):
    """A maker of stand-ins whose thinking takes the same course on any machine."""
    return lambda chance: stand_in(game, name, chance, lambda: steps(number))


def level(game, name, players, seconds=0.0):
    """A maker of stand-ins that a busy machine does not weaken."""
    if game.key == "race":
        return stepping(game, name, round(seconds * RACE_STEPS_A_SECOND[players]))
    return lambda chance: stand_in(game, name, chance, lambda: Budget(seconds, time.process_time))


def random_player(game, chance):
    def play(position, seat):
        return chance.choice([move for move in game.rules.legal(position.state) if move.seat == seat])

    return play


def opening(game, players, house_rules, chance):
    position = game.opening(game.setup(("",) * players, house_rules))
    anyone = random_player(game, chance)
    for _ in range(RANDOM_MOVES.get(game.key, 0)):
        position = position.after(game.rules, anyone(position, game.rules.turn(position.state)))
    return position


def shares(game, hero, rival, players, games, house_rules=None):
    """The hero's share of each win. Each opening is played once from every seat."""
    for number in range(games):
        seat = number % players + 1
        start = opening(game, players, house_rules, Random(f"opening {number // players}"))
        chance = Random(number)
        table = [(hero if each == seat else rival)(chance) for each in range(1, players + 1)]
        yield share(game, play_out(game, start, table), seat)


def self_play(game, maker, players, games, house_rules=None):
    """Each game's last position, from the true start, with seat 1 first."""
    for number in range(games):
        chance = Random(number)
        start = game.opening(game.setup(("",) * players, house_rules))
        yield play_out(game, start, [maker(chance) for _ in range(players)])


def share(game, end, seat):
    winners = game.rules.winners(end.state)
    return 1 / len(winners) if seat in winners else 0.0


def turns(game, end):
    """Go Bomb! has one for each card, and Race one for each player's pair of actions."""
    plays = [move for move in end.moves() if move.verb not in ("score", "fuse")]
    if game.key == "gobomb":
        return len(plays)
    return 1 + sum(first.seat != second.seat for first, second in pairwise(plays))


def wilson(results):
    """The rate and its 95% interval. With shared wins among the results, the interval errs wide."""
    games, rate = len(results), statistics.fmean(results)
    middle = rate + Z95**2 / (2 * games)
    spread = Z95 * sqrt(rate * (1 - rate) / games + Z95**2 / (4 * games**2))
    scale = 1 + Z95**2 / games
    return rate, (middle - spread) / scale, (middle + spread) / scale


def mean_and_margin(values):
    return statistics.fmean(values), Z95 * statistics.stdev(values) / sqrt(len(values))
