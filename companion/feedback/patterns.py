"""Turns beats and standing lights into patterns for the lights that the seats have."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, cycle, pairwise

from companion.core.parts.cues import ORDINARY, TICK, WIN, Beat, Cue, Glow, Track
from companion.feedback.effects import effect_of
from hardware.panel import FULL
from hardware.patterns import Pattern, Step

Lights = Mapping[int, int]
"""Each seat's light. A seat may have none."""

SHORTEST_LAP = 0.6
TICK_PITCHES = (2349, 1760, 1397, 1109, 932, 784, 659, 554)
"""By the count that a tick leaves: higher as 0 nears."""
CHASE_SECONDS = 1.2
"""How long the win's light runs round the table before it ends on the winners."""
HEARTBEAT_SECONDS = (1.6, 0.75)
"""A heartbeat's period when calm, and when most urgent."""
FUSE_SECONDS = (1.2, 0.5)
"""The fuse's first period at its calmest, and at its quickest."""
FUSE_QUICKENING = 0.98
FUSE_LASTS_SECONDS = 60
FUSE_TICKS = ((0.012, 1480), (0.012, 1245))
DIM = 70


def script_patterns(beats: Sequence[Beat], lights: Lights, *, flashing: bool) -> list[Pattern]:
    """Turns beats into patterns. Without flashing, a beat's light stays on to the end of the move."""
    patterns = [beat_pattern(beat, lights) for beat in beats]
    if flashing:
        return patterns
    steadied, named = [], set[int]()
    for beat, pattern in zip(beats, patterns, strict=True):
        named.update(beat.seats)
        levels = {light: FULL * (seat in named) for seat, light in lights.items()}
        steadied.append(pattern._replace(steps=tuple(step._replace(lights=levels) for step in pattern.steps)))
    return steadied


def beat_pattern(beat: Beat, lights: Lights) -> Pattern:
    """Makes a beat's pattern. It sets every light, so that the standing ones tell no ending."""
    if beat.cue is None:
        levels = {light: DIM * (seat in beat.seats) for seat, light in lights.items()}
        return Pattern(ORDINARY, (Step(beat.seconds, 0, levels, effect_of(beat)),))
    score = beat.cue.pattern
    tune = tuple((seconds, round(hertz * 2 ** (beat.rise / 12))) for seconds, hertz in score.tune)
    if beat.cue is TICK:
        tune = ((tune[0][0], TICK_PITCHES[min(beat.left, len(TICK_PITCHES) - 1)]),)
    if beat.cue is WIN:
        tracks = {seat: _chase(seat, list(lights)) + score.first * (seat in beat.seats) for seat in lights}
    else:
        roles = dict(zip(beat.seats, (score.first, score.second), strict=False))
        tracks = {seat: roles.get(seat, score.others) for seat in lights}
    by_light = {lights[seat]: track for seat, track in tracks.items()}
    return Pattern(score.rank, _merge(beat, tune, by_light))


def answer_pattern(cue: Cue, light: int | None) -> Pattern:
    """Makes the click or the blip. It leaves the other lights alone."""
    score = cue.pattern
    seconds = sum(length for length, _ in score.first)
    lights = {} if light is None else {light: score.first}
    return Pattern(score.rank, _merge(Beat(None, seconds, cue), score.tune, lights))


def stop_sound(beat: Beat) -> Pattern:
    """Makes the sound of an aim's stop. Its lights are `stop_loop`'s, since they last until the next stop."""
    pattern = beat_pattern(beat, {})
    return pattern._replace(steps=pattern.steps[: len(pattern.notes)])


def stop_loop(beat: Beat, lights: Lights, *, flashing: bool) -> tuple[Step, ...]:
    steps = tuple(Step(step.seconds, 0, step.lights) for step in beat_pattern(beat, lights).steps)
    return steps if flashing else steps[:1]


def effects_pattern(beats: Sequence[Beat]) -> Pattern:
    """Makes the pattern of a move that has no cue, for the speaker alone."""
    return Pattern(ORDINARY, tuple(Step(beat.seconds, effect=effect_of(beat)) for beat in beats))


def fuse_steps(fuse: float) -> tuple[Step, ...]:
    """Makes a tick that quickens to nearly twice its first pace, and is still after a minute."""
    if not fuse:
        return ()
    calm, urgent = FUSE_SECONDS
    first = period = elapsed = calm + (urgent - calm) * fuse
    steps = [Step(first)]
    for seconds, hertz in cycle(FUSE_TICKS):
        if (elapsed := elapsed + period) > FUSE_LASTS_SECONDS:
            break
        steps += [Step(seconds, hertz, effect="fuse"), Step(period - seconds)]
        period = max(0.55 * first, period * FUSE_QUICKENING)
    return tuple(steps)


def standing_loop(glow: Glow, lights: Lights, *, flashing: bool = True) -> tuple[Step, ...]:
    steady = {light: FULL if seat in glow.steady else 0 for seat, light in lights.items()}
    if glow.heartbeat not in lights or glow.heartbeat is None:
        return (Step(1.0, 0, steady),)
    light = lights[glow.heartbeat]
    # When it is also the holder's turn, the light must still read as on.
    rest = 120 if steady[light] else 12
    if not flashing:
        return (Step(1.0, 0, {**steady, light: steady[light] or DIM}),)
    calm, urgent = HEARTBEAT_SECONDS
    period = calm + (urgent - calm) * glow.urgency
    beats = ((0.12, FULL), (0.22, rest), (0.1, 190), (period - 0.44, rest))
    return tuple(Step(seconds, 0, {**steady, light: level}) for seconds, level in beats)


def _chase(seat: int, ring: Sequence[int]) -> Track:
    share = SHORTEST_LAP / len(ring)
    lap = tuple((share, FULL if other == seat else 0) for other in ring)
    return lap * round(CHASE_SECONDS / SHORTEST_LAP)


def _merge(beat: Beat, tune: Track, lights: Mapping[int, Track]) -> tuple[Step, ...]:
    edges = {round(edge, 3) for track in (tune, *lights.values()) for edge in accumulate(s for s, _ in track)}
    times = [0.0, *sorted(edge for edge in edges if edge < beat.seconds - 0.001), beat.seconds]
    return tuple(
        Step(
            end - start,
            _value_at(tune, (start + end) / 2),
            {light: _value_at(track, (start + end) / 2) for light, track in lights.items()},
            "" if start else effect_of(beat),
        )
        for start, end in pairwise(times)
    )


def _value_at(track: Track, moment: float) -> int:
    for seconds, value in track:
        moment -= seconds
        if moment < 0:
            return value
    return 0
