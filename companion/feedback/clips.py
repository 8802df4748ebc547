"""Sound as the mixer takes it, the WAV files that hold it, and the effects that `make effects` makes."""

import wave
from array import array
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import BinaryIO

from companion.core.parts.cues import TICK, Beat
from companion.system.audio import RATE

EFFECTS_FOLDER = Path(__file__).with_name("effects")
LOWEST_TICK = 7
CLOCK_EFFECTS = tuple(f"clock-{stage}" for stage in range(4))
"""The clock's ticks, which rise as it runs out."""
FULL_SCALE = 32767
_BLOCK = RATE // 20


class Clip:
    """Samples that know how loud the rest of them gets, so that a mix can leave room for it."""

    def __init__(self, samples: bytes) -> None:
        self.samples = samples
        values = array("h", samples)
        blocks = (values[start : start + _BLOCK] for start in range(0, len(values), _BLOCK))
        peaks = [max(max(block), -min(block)) / FULL_SCALE for block in blocks]
        self._peaks_ahead = list(accumulate(reversed(peaks), max))[::-1] or [0.0]

    def peak_after(self, seconds: float) -> float:
        """Gives the loudest level after that moment, from 0 to 1."""
        block = int(max(0.0, seconds) * RATE / _BLOCK)
        return self._peaks_ahead[min(block, len(self._peaks_ahead) - 1)]


def duration(samples: bytes) -> float:
    return len(samples) / 2 / RATE


def silence(seconds: float) -> bytes:
    return bytes(2 * round(seconds * RATE))


def read_wav(path: Path) -> bytes:
    """Raises `OSError` if the file is missing, cut short or of another format."""
    try:
        with wave.open(str(path)) as file:
            samples: bytes = file.readframes(file.getnframes())
            if file.getparams()[:4] == (1, 2, RATE, len(samples) / 2):
                return samples
    except (wave.Error, EOFError, RuntimeError):
        pass
    raise OSError(f"not a whole clip: {path}")


def write_wav(file: BinaryIO, samples: bytes) -> None:
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, RATE, 0, "NONE", ""))
        wav.writeframes(samples)


@cache
def effect_names() -> frozenset[str]:
    return frozenset(path.stem for path in EFFECTS_FOLDER.glob("*.wav"))


def effect_file(name: str) -> Path:
    return EFFECTS_FOLDER / f"{name}.wav"


def effect_of(beat: Beat) -> str:
    """Names the effect that starts with the beat, or "" for none. A cue's effect has the cue's name.

    >>> effect_of(Beat(None, 0.3, TICK, left=2)), effect_of(Beat(None, 0.3, effect="gold"))
    ('tick-2', 'gold')
    """
    name = beat.effect or (beat.cue.name if beat.cue else "")
    if beat.cue is TICK:
        name = f"tick-{min(beat.left, LOWEST_TICK)}"
    return name if name in effect_names() else ""
