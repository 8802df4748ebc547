"""A cue's buzzer tune and lights, as data.

A track is a list of (seconds, value): hertz for the tune, a level from 0 to 255 for a light, and 0 after
its end. No light rises twice within a third of a second, so nothing flashes more than three times a second.
"""

from typing import NamedTuple

Track = tuple[tuple[float, int], ...]

ORDINARY, ATTACK, COUNTDOWN, CLIMAX = range(4)
"""The ranks. A cue cuts short those of the same or a lower rank."""


class Score(NamedTuple):
    """A cue's notes and lights.

    `first` and `second` light a beat's first and second seat, and `others` the rest.
    """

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
