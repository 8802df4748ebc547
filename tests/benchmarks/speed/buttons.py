"""What playing by button costs, on a simulated clock, through the real buttons and engine."""

import statistics
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from companion.bots import EASY, STRONG, play_out
from companion.games import GAMES
from companion.games.gobomb.state import LIKELY_HAND
from companion.games.race import view as race_view
from tests.benchmarks.speed.report import Row, p95
from tests.benchmarks.strength.matches import opening, stepping
from tests.harness import Evening

SAMPLE_GAMES = 12
PLAYERS = 4
THINKING_STEPS = 20
PRESS_SECONDS = 0.06
REACTION = 0.35
"""The seconds from a highlight showing to a person acting on it."""
OTHER_ORDER = (
    "tax",
    "funds",
    "hire",
    "fortify",
    "fire",
    "guard",
    "volley",
    "build",
    "defend",
    "withdraw",
    "pass",
)
"""The order of Race's stops that needs the fewest presses, as far as moving one verb at a time can find."""


class Cost(NamedTuple):
    """One move's presses before its hold, and its seconds from the first contact until it is played."""

    presses: int
    seconds: float
    has_colour_key: bool


def buttons(bench):
    """The presses and seconds of a move by button, over stand-ins' games."""
    race, go_bomb = GAMES["race"], GAMES["gobomb"]
    for level in (STRONG, EASY):
        title, games = f"{race.title}, {level} stand-ins’ moves", _games(bench, race, level, {})
        yield from _rows(title, costs := _costs(race, games))
        # The keys' cache would keep the usual order.
        with patch.multiple(race_view, STOP_ORDER=OTHER_ORDER, _keys=race_view._keys.__wrapped__):
            other, usual = _presses(_costs(race, games)), _presses(costs)
        measure = f"{title}: presses with the best other order of stops"
        yield Row(measure, f"{other:.2f}", f"{usual:.2f}", f"{other / usual:.2f}×")
    for title, rules in (("any card", {}), ("five cards", {"deck": LIKELY_HAND})):
        yield from _rows(f"{go_bomb.title}, {title}", _costs(go_bomb, _games(bench, go_bomb, EASY, rules)))


def _presses(costs):
    return statistics.mean(cost.presses for cost in costs)


def _rows(title, costs):
    seconds = [cost.seconds for cost in costs]
    yield Row(f"{title}: presses before the hold, mean of {len(costs)}", f"{_presses(costs):.2f}")
    yield Row(f"{title}: seconds, mean and p95", f"{statistics.mean(seconds):.2f} s, {p95(seconds):.2f} s")
    yield Row(f"{title}: one colour key", f"{statistics.mean(cost.has_colour_key for cost in costs):.0%}")


def _games(bench, game, level, rules):
    games = []
    for seed in bench.times(SAMPLE_GAMES):
        chance = Random(seed)
        start = opening(game, PLAYERS, rules, chance)
        end = play_out(game, start, [stepping(game, level, THINKING_STEPS)(chance)] * PLAYERS)
        moves = [move for move in end.moves()[start.number :] if move.verb != "score"]
        games.append((rules, start.moves(), moves))
    return games


def _costs(game, games):
    costs = []
    for rules, opening_moves, moves in games:
        with Evening() as evening:
            evening.start(game.key, PLAYERS, map(str, opening_moves), **rules)
            costs += (_make(evening, move) for move in moves)
    return costs


def _make(evening, move):
    """The press that says "my card is down" is counted with the round's first move."""
    evening.clock.now = max(evening.clock.now, evening.game.ends) + REACTION
    presses, began = 0, evening.clock.now
    has_key = any(
        offer.colour_key and offer.move == move and not offer.choices for offer in evening.game.offers
    )
    while evening.game.wait or getattr(evening.highlight(move.seat), "move", None) != move:
        evening.box.push(button := evening.game.acting)
        evening.wait(PRESS_SECONDS)
        evening.box.release(button)
        evening.wait(REACTION, step=0.05)
        presses += 1
        assert evening.refusals == []
    evening.hold(move.seat)
    assert evening.live.position.move == move
    evening.seen.clear()
    return Cost(presses, evening.game.since - began, has_key)
