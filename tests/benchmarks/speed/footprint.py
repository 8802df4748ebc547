"""What the program costs to start, to leave alone, and to keep running for many games."""

import statistics
import time
from itertools import cycle

from companion.games import GAMES
from tests.benchmarks.speed.programs import Baseline, Product, processor_seconds, sleep_until
from tests.benchmarks.speed.report import Row, megabytes, ratio_row
from tests.benchmarks.speed.scenes import GO_BOMB, PLAYERS, whole_game

LAUNCHES = 7
IDLE_SECONDS = 10
FEW_GAMES, MANY_GAMES = 10, 200
MOVES_SHOWN = 8
SEEDS = 25


def launch(bench):
    """From starting Python to a resumed game on screen that answers a press."""
    for game in GAMES.values():
        moves = whole_game(game, seed=1)
        moves = moves[: len(moves) // 2]
        data = bench.saved_game(game, moves)

        def both(data=data, moves=moves):
            with Product(bench, data) as product:
                ours = _until_answer(product)
                assert product.look()[:2] == ("table", len(moves))
            with Baseline(bench) as baseline:
                stock = _until_answer(baseline)
            with Baseline(bench, tuned=True) as baseline:
                return ours, stock, _until_answer(baseline)

        both()  # fills the caches of bytecode and shaders
        pairs = [both() for _ in bench.times(LAUNCHES)]
        ours, stock, tuned = map(statistics.median, zip(*pairs, strict=True))
        yield ratio_row(
            f"{game.title}: launch to a resumed game, median of {len(pairs)}", ours, stock, 1.2, tuned=tuned
        )


def _until_answer(program):
    """The first frame is up. A button with no seat is answered, and leaves the game as it is."""
    button = len(PLAYERS) + 1
    pressed = program.box.push(button)
    return pressed + program.light_delay(button, pressed) - program.launched


def idle(bench):
    """Processor time and redraws in the 10 s after a move has been shown."""
    for game in GAMES.values():
        first, second = whole_game(game, seed=1)[:2]
        with (
            Product(bench, bench.saved_game(game, [first])) as product,
            Baseline(bench) as baseline,
            Baseline(bench, tuned=True) as lean,
        ):
            product.at(0)
            baseline.at(1).wait_until_still()
            lean.at(2).wait_until_still()
            product.call("play", second)
            sleep_until(time.monotonic() + 1)
            start, before = (
                time.monotonic(),
                [processor_seconds(each.pid) for each in (product, baseline, lean)],
            )
            time.sleep(IDLE_SECONDS)
            after = [processor_seconds(each.pid) for each in (product, baseline, lean)]
            redraws = [len(each.frame_times(start)) for each in (product, baseline)]
            lit = any(heard.time > start and heard.line.startswith("LED") for heard in product.box.heard)
        assert lit or game is not GO_BOMB, "the heartbeat had stopped"
        ours, stock, tuned = (end - begin for begin, end in zip(before, after, strict=True))
        yield ratio_row(
            f"{game.title}: processor time in {IDLE_SECONDS} s alone", ours, stock, 0.4, tuned=tuned
        )
        yield Row(f"{game.title}: redraws meanwhile", *map(str, redraws), target="0", met=not redraws[0])


def many_games(bench):
    """Memory, widgets and threads after 200 games, against those after 10."""
    games, many = cycle(GAMES.values()), FEW_GAMES + len(bench.times(MANY_GAMES - FEW_GAMES))
    with Product(bench, bench.saved_game(GO_BOMB)) as product:
        counts = []
        for number in range(1, many + 1):
            _finish_a_game(product, next(games), number)
            if number in (FEW_GAMES, many):
                counts.append((product.resident_megabytes(), *product.call("census")))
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
    for step, screen in (("end_performance", "result"), ("put_aside", "home")):
        product.call(step)
        product.wait_for(lambda sight, screen=screen: sight.screen == screen)
        product.call("draw")
