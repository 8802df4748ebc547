"""Every cue's sound and light, as data.

A track is a list of (seconds, value): hertz for the tune, a level from 0 to 255 for a light, and 0 after
its end. No light rises twice within a third of a second, so nothing flashes more than three times a second.
"""

from typing import NamedTuple

from companion.table.beats import Cue
from hardware.panel import FULL

Track = tuple[tuple[float, int], ...]

ORDINARY, CANNON, COUNTDOWN, CLIMAX = range(4)


class Score(NamedTuple):
    """`first` and `second` light a beat's first and second seat, and `others` the rest."""

    rank: int
    tune: Track
    first: Track
    second: Track = ()
    others: Track = ()


def notes(each: float, *hertz: int) -> Track:
    return tuple((each, pitch) for pitch in hertz)


def slide(seconds: float, start: int, end: int, steps: int = 8) -> Track:
    return tuple(
        (seconds / steps, round(start + (end - start) * step / (steps - 1))) for step in range(steps)
    )


def _loss(seconds: float, *hertz: int) -> Score:
    return Score(
        CANNON, notes(seconds / len(hertz), *hertz), slide(seconds, 40, FULL), slide(seconds, FULL, 0)
    )


SCORES = {
    Cue.CLICK: Score(ORDINARY, ((0.02, 2400),), ((0.12, 110),)),
    Cue.REFUSAL: Score(ORDINARY, ((0.12, 165),), ((0.2, 50),)),
    Cue.CANNON: Score(
        CANNON,
        tune=((0.3, 0), *slide(0.22, 170, 65)),
        first=((0.25, FULL),),
        second=((0.3, 0), (0.14, FULL), (0.2, 25), (0.06, 170)),
    ),
    Cue.STOPPED: Score(
        CANNON,
        tune=((0.3, 0), (0.04, 2093), (0.22, 3136)),
        first=((0.25, FULL),),
        second=((0.6, FULL),),
    ),
    Cue.BREACH: _loss(0.3, 587, 494, 392),
    Cue.PLUNDER: _loss(0.45, 1175, 988, 880, 740, 587),
    Cue.CAPTURE: _loss(0.7, 1568, 1319, 1175, 988, 784, 659, 523, 392),
    Cue.HIRE: Score(ORDINARY, notes(0.1, 523, 659, 784, 1047), (*slide(0.4, 20, FULL), (0.1, FULL))),
    Cue.WARNING: Score(ORDINARY, ((0.08, 0), *notes(0.13, 1245, 880, 1245, 880)), slide(0.6, 20, FULL)),
    Cue.HOP: Score(ORDINARY, ((0.05, 698),), ((1.0, FULL),)),
    Cue.TICK: Score(COUNTDOWN, ((0.09, 0),), ((0.16, FULL),)),
    Cue.EXPLOSION: Score(
        CLIMAX,
        tune=(*slide(0.5, 1900, 500, 16), *slide(1.1, 480, 60, 28)),
        first=((1.2, FULL),),
        second=((0.3, FULL), (0.9, 0), (0.5, FULL)),
        others=((0.3, FULL),),
    ),
    Cue.WIN: Score(
        CLIMAX,
        tune=(
            *notes(0.12, 523, 659, 784),
            (0.3, 1047),
            (0.06, 0),
            (0.14, 784),
            (0.04, 0),
            (0.16, 1047),
            (0.7, 1319),
        ),
        first=((2.0, FULL),),
    ),
}

TICK_PITCHES = (2349, 1760, 1397, 1109, 932, 784, 659, 554)
"""By the count that a tick leaves: higher as 0 nears."""

CHASE_SECONDS = 1.2
"""How long the win's light runs round the table before it ends on the winners."""

HEARTBEAT_SECONDS = (1.6, 0.75)
"""A heartbeat's period when calm, and at the last time card."""
