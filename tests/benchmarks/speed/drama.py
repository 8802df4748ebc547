"""Frames during the explosion, and the countdown's rhythm."""

import subprocess
import sys
import time
from pathlib import Path

from companion.core.parts.cues import TICK
from companion.feedback.patterns import TICK_PITCHES
from companion.games.gobomb.cues import EXPLOSION
from tests.benchmarks.speed.programs import Product, sleep_until
from tests.benchmarks.speed.report import Row, milliseconds, p95, p95_row
from tests.benchmarks.speed.scenes import GO_BOMB, PLAYERS, hard_question, last_round
from tests.hardware.fake_box import FakeBox

EXPLOSIONS = 4
COUNTDOWNS = 6
TICK_LENGTH = TICK.score.tune[0][0]
SLACK = 0.005
THINKING_SECONDS = 3.0


def explosion(bench):
    """Frame time during the explosion, against the same table merely redrawn."""
    before, reveal = last_round(timer=1)
    blasts, redraws = [], []
    with Product(bench, bench.saved_game(GO_BOMB)) as product:
        product.at(0)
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
    """How late the buzzer's ticks start and stop, against a sleeping thread in another process."""
    metronome = [sys.executable, Path(__file__).with_name("metronome.py")]
    with (
        Product(bench, bench.saved_game(GO_BOMB)) as product,
        FakeBox() as box,
        subprocess.Popen([*metronome, box.port], stdin=subprocess.PIPE, text=True, bufsize=1) as sleeper,
    ):
        product.at(0)
        for title, thinking in (("during an animation", False), ("while a stand-in thinks too", True)):
            ours, theirs = [], []
            for _ in bench.times(COUNTDOWNS):
                edges = _count_down(product, thinking=thinking)
                # Its turns fall between the product's, so that neither waits for the other.
                others = [(due + TICK_LENGTH / 2, line) for due, line in edges]
                sleeper.stdin.writelines(f"{due} {line}\n" for due, line in others)
                sleep_until(others[-1][0] + TICK_LENGTH / 2)
                assert not thinking or product.call("finish_thinking"), "the stand-in was done too soon"
                ours += _errors(product.box, edges)
                theirs += _errors(box, others)
            more = p95(ours) - p95(theirs)
            figures = map(milliseconds, (p95(ours), p95(theirs), more))
            yield Row(f"Tick error {title}, p95 of {len(ours)}", *figures, "≤ 5 ms more", more <= SLACK)


def _count_down(product, *, thinking):
    """Starts seven ticks, and returns when each tone line is due."""
    before, reveal = last_round(timer=7)
    product.call("lay", GO_BOMB.setup(PLAYERS), before)
    product.wait_until_still()
    if thinking:
        product.call("think", hard_question(THINKING_SECONDS))
    return [
        edge
        for due, beat in product.call("play", reveal)
        if beat.cue == TICK
        for edge in ((due, f"TONE {TICK_PITCHES[beat.left]}"), (due + TICK_LENGTH, "TONE 0"))
    ]


def _errors(box, edges):
    """Each line is looked for after the one before it, so that none is taken for another."""
    heard, errors = edges[0][0] - TICK_LENGTH, []
    for due, line in edges:
        heard = box.wait_for(line, after=heard).time
        errors.append(abs(heard - due))
    return errors
