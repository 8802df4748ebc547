"""Frames during the explosion, and the clock's rhythm."""

import subprocess
import sys
import time
from itertools import accumulate
from pathlib import Path

from companion.feedback.cue_player import CLOCK_TICK_SECONDS, countdown_pattern
from companion.games.gobomb.cues import EXPLOSION
from companion.games.gobomb.state import LIVE_FUSE
from tests.benchmarks.speed.programs import Product, sleep_until
from tests.benchmarks.speed.report import Row, milliseconds, p95, p95_row
from tests.benchmarks.speed.scenes import GO_BOMB, PLAYERS, hard_question, last_round
from tests.hardware.fake_box import FakeBox

EXPLOSIONS = 3
COUNTDOWNS = 2
MOST_ERROR = 0.01


def explosion(bench):
    """Frame time during the explosion, against the same table merely redrawn."""
    before, reveal = last_round(timer=1)
    blasts, redraws = [], []
    with Product(bench, bench.saved_game(GO_BOMB)) as product:
        product.with_phones().at(0)
        for _ in bench.times(EXPLOSIONS):
            product.call("lay", GO_BOMB.setup(PLAYERS), before)
            product.wait_until_still()
            script = product.call("play", reveal)
            start, seconds = next((due, beat.seconds) for due, beat in script if beat.cue == EXPLOSION)
            sleep_until(start + seconds)
            product.wait_until_still()
            blasts += product.frame_times(start, start + seconds)
            start = time.monotonic()
            product.call("keep_redrawing", seconds)
            sleep_until(start + seconds)
            redraws += product.frame_times(start)
    yield p95_row("Frame time during the explosion", blasts, redraws, 1.5)


def ticks(bench):
    """How late Live fuse's ticks start, beside a process that only sleeps and writes."""
    metronome = [sys.executable, Path(__file__).with_name("metronome.py")]
    with (
        Product(bench, bench.saved_game(GO_BOMB)) as product,
        FakeBox() as box,
        subprocess.Popen([*metronome, box.port], stdin=subprocess.PIPE, text=True, bufsize=1) as sleeper,
    ):
        product.with_phones().at(0)
        for title, thinking in (("while every frame is drawn", False), ("while a stand-in thinks too", True)):
            ours, theirs = [], []
            for _ in bench.times(COUNTDOWNS):
                due = _start_clock(product, thinking=thinking)
                # Its turns fall between the product's, so that neither waits for the other.
                others = [(moment + 2 * CLOCK_TICK_SECONDS, line) for moment, line in due]
                sleeper.stdin.writelines(f"{moment} {line}\n" for moment, line in others)
                sleep_until(others[-1][0])
                assert not thinking or product.call("is_thinking"), "the stand-in was done too soon"
                ours += _errors(product.box, due)
                theirs += _errors(box, others)
            figures = map(milliseconds, (p95(ours), p95(theirs)))
            measure = f"A tick’s error {title}, p95 of {len(ours)}"
            yield Row(measure, *figures, target="≤ 10 ms", met=p95(ours) <= MOST_ERROR)


def _start_clock(product, *, thinking):
    """Returns when each tick's line is due, but for the first, which the command itself sets off."""
    product.call("lay", GO_BOMB.setup(PLAYERS, LIVE_FUSE))
    product.wait_until_still()
    product.call("go_on")
    clock = product.look().clock
    product.call("keep_redrawing", clock.left)
    if thinking:
        product.call("think", hard_question(clock.left))
    steps = countdown_pattern(clock.left, None, chime=False).steps
    starts = accumulate((step.seconds for step in steps), initial=clock.runs_from)
    return [(start, f"TONE {step.tone}") for start, step in zip(starts, steps, strict=False) if step.tone][1:]


def _errors(box, due):
    """Each line is looked for after the one before it, so that none is taken for another."""
    heard, errors = due[0][0] - 4 * CLOCK_TICK_SECONDS, []
    for moment, line in due:
        heard = box.wait_for(line, after=heard).time
        errors.append(abs(heard - moment))
    return errors
