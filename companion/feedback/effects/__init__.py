"""The speaker's effects: a WAV file each, which `tests/tools/effects.py` makes and a browser can play."""

from functools import cache
from pathlib import Path

from companion.core.parts.cues import TICK, Beat

FOLDER = Path(__file__).parent
LOWEST_TICK = 7
CLOCK_EFFECTS = tuple(f"clock-{stage}" for stage in range(4))
"""The clock's ticks, which rise as it runs out."""


@cache
def effect_names() -> frozenset[str]:
    return frozenset(path.stem for path in FOLDER.glob("*.wav"))


def effect_file(name: str) -> Path:
    return FOLDER / f"{name}.wav"


def effect_of(beat: Beat) -> str:
    """Names the effect that starts with the beat, or "" for none. A cue's effect has the cue's name.

    >>> effect_of(Beat(None, 0.3, TICK, left=2)), effect_of(Beat(None, 0.3, effect="gold"))
    ('tick-2', 'gold')
    """
    name = beat.effect or (beat.cue.name if beat.cue else "")
    if beat.cue is TICK:
        name = f"tick-{min(beat.left, LOWEST_TICK)}"
    return name if name in effect_names() else ""
