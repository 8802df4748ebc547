"""Light and sound as data, and their player: standing lights under a background, cues, then answers."""

import threading
import time
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from types import MappingProxyType
from typing import NamedTuple, Protocol

from hardware.panel import FULL, Panel
from hardware.timer import ROUNDING, Clock, Timer

LONGEST_QUEUE_SECONDS = 1.0  # a cue that would start later than this no longer tells of its move
LONGEST_CLICK_SECONDS = 0.15
LATEST_EFFECT_SECONDS = 0.3
MOST_ANSWERS = 12
QUIET_NOTE_SECONDS = 0.04
LIT_FROM = 64  # the least level that lights a lamp which cannot dim

Mirror = Callable[[int, int], None]
Notes = tuple[tuple[int, float], ...]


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


class Speaker(Protocol):
    def play(self, effect: str) -> None: ...

    def stop(self) -> None: ...


class _Run:
    """A pattern laid out on the clock, so that a late step never delays the next."""

    def __init__(self, pattern: Pattern, start: float) -> None:
        self.pattern = pattern
        self.start = start
        self.times = list(accumulate((step.seconds for step in pattern.steps), initial=start))
        self.end = self.times[-1]
        self.begun = False
        self._steps_begun = 0

    def new_effects(self, now: float) -> list[str]:
        """Those of the steps that have begun since the last call, unless their moment is long past."""
        begun = range(self._steps_begun, min(bisect_right(self.times, now), len(self.pattern.steps)))
        self._steps_begun = begun.stop
        timely = [index for index in begun if now - self.times[index] < LATEST_EFFECT_SECONDS]
        return [effect for index in timely if (effect := self.pattern.steps[index].effect)]

    def step(self, now: float) -> Step:
        return self.pattern.steps[bisect_right(self.times, now) - 1]

    def next_change(self, now: float) -> float:
        return self.times[bisect_right(self.times, now)]


def _in_order(patterns: Iterable[Pattern], start: float) -> list[_Run]:
    runs = []
    for pattern in patterns:
        runs.append(_Run(pattern, start))
        start = runs[-1].end
    return runs


def _opposites(lights: Mapping[int, int], named: Iterable[int]) -> dict[int, int]:
    """A lamp that cannot dim answers a press by turning over."""
    return {light: FULL * (lights.get(light, 0) < LIT_FROM) for light in named}


class PatternPlayer:
    """The one driver of a panel's lights and buzzer, and of the speaker's effects.

    It is safe to call from any thread. Either `start()` it, or call `tick()` at each deadline.
    """

    def __init__(self, panel: Panel, clock: Clock = time.monotonic) -> None:
        self.speaker: Speaker | None = None
        self._panel = panel
        self._clock = clock
        self._lock = threading.RLock()
        self._timer = Timer("patterns", self.tick, clock)
        self._mirror: Mirror | None = None
        self._brightness, self._mute, self._quiet = 1.0, False, False
        self._standing = _Run(Pattern(0, ()), 0.0)
        self._background = _Run(Pattern(0, ()), 0.0)
        self._background_asked: object = None
        self._cues: list[_Run] = []
        self._answers: list[_Run] = []
        self._cut_short = False
        self._closed = False
        self._shown: dict[int, int] = {}
        self._sent: dict[int, int] = {}
        self._tone = 0

    @property
    def mirror(self) -> Mirror | None:
        """Told of each change of a light, before brightness. A new mirror is first told what is lit."""
        return self._mirror

    @mirror.setter
    def mirror(self, mirror: Mirror | None) -> None:
        with self._lock:
            self._mirror = mirror
            for light, level in self._shown.items():
                if mirror and level:
                    mirror(light, level)

    def start(self) -> None:
        self._timer.start()

    def close(self) -> None:
        """Go dark and silent for good. The panel stays open."""
        self._timer.close()
        with self._lock:
            self.stand(())
            self.stop()
            self._closed = True

    def play(self, patterns: Sequence[Pattern]) -> None:
        """Play one move's cues in order, cutting short all that does not outrank them."""
        if not patterns:
            return
        rank = max(pattern.rank for pattern in patterns)
        with self._lock:
            now = self._clock()
            left = [run for run in self._cues if run.end > now + ROUNDING]
            higher = [run for run in left if run.pattern.rank > rank]
            if higher and higher[0].begun:
                start, cut_short = higher[0].start, False
            else:
                start, cut_short = self._end_of_click(now), bool(left)
            kept = [run.pattern for run in higher]
            if start + sum(pattern.seconds for pattern in kept) > now + LONGEST_QUEUE_SECONDS:
                return
            self._cues = _in_order([*kept, *map(self._voiced, patterns)], start)
            if higher and higher[0].begun:
                self._cues[0] = higher[0]
            self._cut_short |= cut_short
            self._changed()

    def answer(self, pattern: Pattern) -> None:
        """Show a press's click or blip before returning. It is silent under a cue of higher rank."""
        with self._lock:
            now = self._clock()
            outranked = any(
                run.start <= now < run.end and run.pattern.rank > pattern.rank for run in self._cues
            )
            run = _Run(pattern.silenced() if outranked else self._voiced(pattern), now)
            self._answers = [*self._answers, run][-MOST_ANSWERS:]
            self._changed()

    def stand(self, loop: tuple[Step, ...]) -> None:
        """Set the lights that show when no cue names them. One step is steady; more go round."""
        with self._lock:
            if loop != self._standing.pattern.steps:
                self._standing = _Run(Pattern(0, loop), self._clock())
                self._changed()

    def set_background(self, pattern: Pattern, start: float | None = None) -> None:
        """Set what plays once under any cue: from `start` on the clock, or after the cues that are queued.

        With a rank above 0 its lights go on through mute, and its notes through quiet.
        """
        with self._lock:
            if (pattern, start) != self._background_asked:
                self._background_asked = (pattern, start)
                start = max([self._clock(), *(run.end for run in self._cues)]) if start is None else start
                self._background = _Run(self._voiced(pattern) if pattern.rank > 0 else pattern, start)
                self._changed()

    def stop(self) -> None:
        with self._lock:
            self._cues, self._answers, self._background = [], [], _Run(Pattern(0, ()), 0.0)
            self._background_asked = None
            self._changed()
            self._stop_speaker()

    def configure(self, brightness: float, mute: bool, quiet: bool) -> None:
        """Brightness is from 0 to 1. Quiet holds from the next cue on."""
        with self._lock:
            self._brightness, self._mute, self._quiet = max(0.0, min(1.0, brightness)), mute, quiet
            self._changed()
            if mute:
                self._stop_speaker()

    def tick(self) -> float | None:
        """Apply what is due, and return when something next will be."""
        with self._lock:
            if self._closed:
                return None
            now = self._clock() + ROUNDING
            # A step of no length can have an effect, so the speaker is told of the runs that have ended too.
            begun = [run for run in (*self._cues, *self._answers) if run.start <= now]
            self._cues = [run for run in self._cues if run.end > now]
            self._answers = [run for run in self._answers if run.end > now]
            runs = [*(self._cues[:1] or self._audible_background(now)), *self._answers]
            playing = [run for run in runs if run.start <= now]
            standing, deadlines = self._standing_at(now)
            deadlines += [run.next_change(now) for run in runs]
            lights = dict.fromkeys(self._shown, 0) | dict(standing.lights)
            tone, rank = 0, None
            for run in playing:
                step = run.step(now)
                if run in self._answers and not self._panel.status.dims:
                    lights |= _opposites(lights, step.lights)
                else:
                    lights.update(step.lights)
                if step.tone and (rank is None or run.pattern.rank >= rank):
                    tone, rank = step.tone, run.pattern.rank
            self._drive_panel(lights, 0 if self._mute else tone)
            self._drive_mirror(lights)
            self._drive_speaker([*begun, *playing], now)
            return min(deadlines, default=None)

    def _changed(self) -> None:
        try:
            self.tick()
        finally:
            self._timer.wake()

    def _voiced(self, pattern: Pattern) -> Pattern:
        return pattern.quietened() if self._quiet else pattern

    def _end_of_click(self, now: float) -> float:
        """One buzzer cannot play a click and a cue at once, and masking a first tick would bend a rhythm."""
        if self._mute:
            return now
        ends = [run.times[len(run.pattern.notes)] for run in self._answers]
        return min(max([now, *ends]), now + LONGEST_CLICK_SECONDS)

    def _audible_background(self, now: float) -> list[_Run]:
        run = self._background
        unheard = (self._mute or self._quiet) and run.pattern.rank <= 0
        return [] if unheard or run.end <= now else [run]

    def _standing_at(self, now: float) -> tuple[Step, list[float]]:
        run = self._standing
        steps, period = run.pattern.steps, run.end - run.start
        if len(steps) < 2 or period <= 0:
            return (steps[0] if steps else Step(0)), []
        while run.end <= now:
            run = self._standing = _Run(run.pattern, min(now, run.end + (now - run.end) // period * period))
        return run.step(now), [run.next_change(now)]

    def _drive_panel(self, lights: dict[int, int], tone: int) -> None:
        dims = self._panel.status.dims
        for light, shown in lights.items():
            level = shown if dims else FULL * (shown >= LIT_FROM)
            dimmed = max(1, round(level * self._brightness)) if level and self._brightness else 0
            if dimmed != self._sent.get(light, 0):
                self._sent[light] = dimmed
                self._panel.set_light(light, dimmed)
        if tone != self._tone:
            self._tone = tone
            self._panel.set_tone(tone)

    def _drive_mirror(self, lights: dict[int, int]) -> None:
        before, self._shown = self._shown, lights
        for light, level in lights.items():
            if self._mirror and level != before.get(light, 0):
                self._mirror(light, level)

    def _drive_speaker(self, runs: list[_Run], now: float) -> None:
        for run in runs:
            if self._cut_short and not run.begun and run not in self._answers:
                self._stop_speaker()
            run.begun = True
            for effect in run.new_effects(now):
                if self.speaker and not self._mute:
                    self.speaker.play(effect)

    def _stop_speaker(self) -> None:
        self._cut_short = False
        if self.speaker:
            self.speaker.stop()
