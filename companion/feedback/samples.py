"""Each cue on its own, for trying out a box."""

from collections.abc import Sequence

from companion.core.parts.cues import TICK, WIN, Beat, Cue
from companion.feedback.patterns import CHASE_SECONDS

TICK_SECONDS = 0.45
COUNT_FROM = 4


def sample(cue: Cue, seats: Sequence[int]) -> list[Beat]:
    """Makes a beat that shows a cue off. The first seat acts and the second is its target."""
    if cue is TICK:
        return [Beat(None, TICK_SECONDS, cue, (seats[0],), left) for left in reversed(range(COUNT_FROM))]
    score = cue.pattern
    seconds = max(sum(length for length, _ in track) for track in (score.tune, score.first, score.second))
    if cue is WIN:
        seconds += CHASE_SECONDS
    return [Beat(None, seconds, cue, tuple(seats[: 2 if score.second else 1]))]
