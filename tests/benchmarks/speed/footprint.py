"""What the program costs to start, to leave alone, and to keep running for many games."""

import statistics
import time
from contextlib import ExitStack
from itertools import cycle

from companion.games import GAMES
from tests.benchmarks.scale import MANY, past_evenings
from tests.benchmarks.speed.programs import Baseline, Product, processor_seconds, sleep_until
from tests.benchmarks.speed.report import Row, kivy_rows, megabytes, ratio_row
from tests.benchmarks.speed.scenes import GO_BOMB, PLAYERS, RACE, whole_game

LAUNCHES = 7
IDLE_SECONDS = 10
FEW_GAMES, MANY_GAMES = 10, 100
MOVES_SHOWN = 8
SEEDS = 25


def launch(bench):
    """From starting Python to a resumed game on screen that answers a press."""
    halves = {game: (moves := whole_game(game, seed=1))[: len(moves) // 2] for game in GAMES.values()}
    tables = [(bench.saved_game(game, moves), moves) for game, moves in halves.items()]
    tables.append((bench.saved_game(RACE, halves[RACE], past_evenings(MANY)), halves[RACE]))

    def launch_each():
        for data, moves in tables:
            with Product(bench, data) as product:
                yield _until_answer(product)
                assert product.with_voice().look()[:2] == ("table", len(moves))
        for tuned in (False, True):
            with Baseline(bench, tuned) as baseline:
                yield _until_answer(baseline)

    list(launch_each())  # fills the caches of bytecode, shaders and speech
    rounds = [list(launch_each()) for _ in bench.times(LAUNCHES)]
    *ours, with_history, stock, tuned = map(statistics.median, zip(*rounds, strict=True))
    medians = dict(zip(halves, ours, strict=True))
    for game, own in medians.items():
        measure = f"{game.title}: launch to a resumed game, median of {len(rounds)}"
        yield from kivy_rows(measure, (own, stock, tuned), 1.15)
    yield ratio_row("Launch with 5,000 games, against none", with_history, medians[RACE], 1.15)


def _until_answer(program):
    """The first frame is up. A button with no seat is answered, and leaves the game as it is."""
    button = len(PLAYERS) + 1
    pressed = program.box.push(button)
    return pressed + program.light_delay(button, pressed) - program.launched


def idle(bench):
    """Processor time and redraws in the 10 s after a move has been shown."""
    with ExitStack() as stack:
        tables = {}
        for game, handsets in ((RACE, False), (GO_BOMB, False), (GO_BOMB, True)):
            first, second = whole_game(game, seed=1)[:2]
            product = stack.enter_context(Product(bench, bench.saved_game(game, [first]), handsets))
            panel = "`--panel auto` and handsets" if handsets else "a serial box"
            tables[f"{game.title}, with {panel}"] = product.with_phones(), second
        baselines = [stack.enter_context(Baseline(bench, tuned)) for tuned in (False, True)]
        scripts = [product.call("play", move) for product, move in tables.values()]
        sleep_until(2 + max(due + beat.seconds for script in scripts for due, beat in script))
        programs = [product for product, _move in tables.values()] + baselines
        start, before = time.monotonic(), [processor_seconds(each.pid) for each in programs]
        time.sleep(IDLE_SECONDS)
        spent = [processor_seconds(each.pid) - then for each, then in zip(programs, before, strict=True)]
        redraws = sum(len(product.frame_times(start)) for product, _move in tables.values())
        beating = [
            any(line.startswith("LED") for when, line in each.box.heard if when > start) for each in programs
        ]
    assert beating[1], "Go Bomb!'s heartbeat had stopped"
    for title, own in zip(tables, spent, strict=False):
        yield from kivy_rows(f"{title}: processor time in {IDLE_SECONDS} s alone", (own, *spent[-2:]), 0.2)
    yield Row("Their redraws meanwhile", str(redraws), target="0", met=not redraws)


def many_games(bench):
    """Memory, widgets and threads after 100 games, against those after 10."""
    games, many = cycle(GAMES.values()), FEW_GAMES + len(bench.times(MANY_GAMES - FEW_GAMES))
    with Product(bench, bench.saved_game(GO_BOMB)) as product:
        product.with_voice()
        counts = []
        for number in range(1, many + 1):
            _finish_a_game(product, next(games), number)
            if number in (FEW_GAMES, many):
                counts.append((product.with_voice().resident_megabytes(), *product.call("census")))
    (memory, *things), (memory_then, *things_then) = counts[::-1]
    yield ratio_row(f"Memory after {many} games, against {FEW_GAMES}", memory, memory_then, 1.03, megabytes)
    for name, now, then in zip(("Widgets", "Threads"), things, things_then, strict=True):
        yield Row(f"{name} alive then", str(now), str(then), f"{now - then:+}", "≤ 0", now <= then)


def _finish_a_game(product, game, number):
    """Each has new names. Its last moves are drawn, then the result, then the home screen."""
    moves = whole_game(game, seed=number % SEEDS)
    product.call("lay", game.setup(tuple(f"{name} {number}" for name in PLAYERS)), moves[:-MOVES_SHOWN])
    for move in moves[-MOVES_SHOWN:]:
        product.call("play", move)
        product.call("draw")
    for step, screen in (("show_result", "result"), ("put_aside", "home")):
        product.call(step)
        product.wait_for(lambda sight, screen=screen: sight.screen == screen)
        product.call("draw")
