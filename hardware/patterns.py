"""Light and sound as data."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

Notes = tuple[tuple[int, float], ...]

QUIET_NOTE_SECONDS = 0.04


class Step(NamedTuple):
    """A stretch of time. Lights that it does not name keep their standing level.

    `effect` names a sound for the speaker, which starts with the step and may outlast it.
    """

    seconds: float
    tone: int = 0
    lights: Mapping[int, int] = MappingProxyType({})
    effect: str = ""


class Pattern(NamedTuple):
    rank: int
    steps: tuple[Step, ...]

    @property
    def seconds(self) -> float:
        return sum(step.seconds for step in self.steps)

    @property
    def notes(self) -> Notes:
        """(hz, seconds) up to the last sound, with 0 Hz for a rest."""
        notes = [(step.tone, step.seconds) for step in self.steps]
        while notes and not notes[-1][0]:
            notes.pop()
        return tuple(notes)

    def silenced(self) -> "Pattern":
        return self._replace(steps=tuple(step._replace(tone=0, effect="") for step in self.steps))

    def quietened(self) -> "Pattern":
        """A buzzer has no volume, so quiet means fewer, lower and shorter notes in the same rhythm."""
        if self.rank <= 0:
            return self.silenced()
        return self._replace(steps=tuple(part for step in self.steps for part in _clipped(step)))


def _clipped(step: Step) -> tuple[Step, ...]:
    if not step.tone:
        return (step,)
    sounding = min(step.seconds / 2, QUIET_NOTE_SECONDS)
    return step._replace(seconds=sounding, tone=step.tone // 2), Step(step.seconds - sounding, 0, step.lights)
