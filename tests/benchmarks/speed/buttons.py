"""What playing by button costs, on a simulated clock, through the real arcade and engine."""

import statistics
from random import Random

from companion.bots import EASY, STRONG
from companion.bots.selfplay import play_out
from companion.games import GAMES
from companion.games.gobomb.state import LIKELY_HAND
from tests.benchmarks.speed.report import Row, p95
from tests.benchmarks.strength.matches import opening, stepping
from tests.engine.aimers import REACTION, make, wait_for_beats
from tests.engine.evening import Evening

SAMPLE_GAMES = 12
PLAYERS = 4
THINKING_STEPS = 20
RACE_TARGET = 1.6


def buttons(bench):
    """The inputs and seconds of a move by button, under both settings."""
    race, go_bomb = GAMES["race"], GAMES["gobomb"]
    for level in (STRONG, EASY):
        costs = _costs(race, _games(bench, race, level, {}), "every")
        yield from _aiming_rows(f"{race.title}, {level} stand-ins’ moves", costs, RACE_TARGET)
    for title, rules in (("any card", {}), ("five cards", {"deck": LIKELY_HAND})):
        yield from _round_rows(f"{go_bomb.title}, {title}", go_bomb, _games(bench, go_bomb, EASY, rules))


def _round_rows(title, game, games):
    every, common = (_costs(game, games, setting) for setting in ("every", "common"))
    yield from _aiming_rows(title, every)
    for measure, column, unit in (("inputs", 0, ""), ("seconds", 1, " s")):
        new, old = (PLAYERS * statistics.mean(cost[column] for cost in costs) for costs in (every, common))
        name = f"{title}: {measure} a round, `every` against `common`"
        yield Row(name, f"{new:.1f}{unit}", f"{old:.1f}{unit}", f"{new / old:.2f}×")


def _aiming_rows(title, costs, target=None):
    inputs = statistics.mean(count for count, _seconds, _aimed in costs)
    yield Row(f"{title}: inputs a move, of {len(costs)}", f"{inputs:.2f}", target="1", met=inputs == 1)
    aimed = [seconds for _count, seconds, aimed in costs if aimed]
    mean = statistics.mean(aimed)
    verdict = {"target": f"mean ≤ {target} s", "met": mean <= target} if target else {}
    yield Row(
        f"{title}: an aimed move, mean and p95 of {len(aimed)}",
        f"{mean:.2f} s, {p95(aimed):.2f} s",
        **verdict,
    )


def _games(bench, game, level, rules):
    games = []
    for seed in bench.times(SAMPLE_GAMES):
        chance = Random(seed)
        start = opening(game, PLAYERS, rules, chance)
        end = play_out(game, start, [stepping(game, level, THINKING_STEPS)(chance)] * PLAYERS)
        moves = [move for move in end.moves()[start.number :] if move.verb != "score"]
        games.append((rules, start.moves(), moves))
    return games


def _costs(game, games, setting):
    """Gives each move's inputs, its seconds from the first contact to the last, and whether it was held."""
    costs = []
    for rules, opening_moves, moves in games:
        with Evening() as evening:
            evening.change(buttons=setting)
            evening.start(game.key, PLAYERS, map(str, opening_moves), **rules)
            for move in moves:
                evening.panel.history.clear()
                aimed = evening.view.game.buttons[move.seat].press_move != move
                (make if setting == "every" else _step_and_hold)(evening, move)
                edges = [each for each in evening.panel.history if each.what == "button"]
                costs.append((sum(edge.value for edge in edges), edges[-1].time - edges[0].time, aimed))
                wait_for_beats(evening)
                evening.seen.clear()
    return costs


def _step_and_hold(evening, move):
    while evening.view.game.buttons[move.seat].hold_move != move:
        evening.press(move.seat)
        evening.wait(REACTION - 0.06)  # `press` has waited the rest
    evening.hold(move.seat)
    assert evening.table.now.position.move == move
