"""The lights, the buzzer and the effects, as patterns that are kept in step with the table's views."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, cycle, pairwise

from companion.core.parts.cues import CLICK, COUNTDOWN, ORDINARY, REFUSAL, TICK, WIN, Beat, Cue, Glow, Track
from companion.engine.view.model import Cause, GameView, Mode, View
from companion.feedback.clips import CLOCK_EFFECTS, effect_of
from hardware.panel import BUTTONS, FULL
from hardware.player import Pattern, PatternPlayer, Step

Lights = Mapping[int, int]
"""Each seat's light. A seat may have none."""

EVERY_LIGHT: Lights = {light: light for light in BUTTONS}
STRICT_TICKING_SECONDS = 15.0
"""A longer clock is silent until this much is left."""
TURN_TICKING_SECONDS = 5.0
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
CLOCK_GAP = (0.11, 0.11)
"""The time between the clock's ticks: its least, and how much each second that is left adds."""
CLOCK_PITCH, CLOCK_RISES_FROM = 1319, 8.0
"""The ticks rise from this pitch by an octave, over the last so many seconds."""
CLOCK_TICK_SECONDS = 0.025
SHORTEST_PULSE = 0.34
"""A lamp skips ticks that come sooner, so that it never flashes more than three times a second."""
DIM = 70
FAINT = 40
"""Unlike `DIM`, this leaves dark a lamp that cannot dim."""


class CuePlayer:
    """A follower of views that drives a pattern player. It is safe on any thread."""

    def __init__(self, player: PatternPlayer) -> None:
        self._player = player
        self._view: View | None = None
        self._forced: tuple[int, ...] | None = None
        self._answers = {
            (accepted, light): answer_pattern(CLICK if accepted else REFUSAL, light)
            for accepted in (True, False)
            for light in (None, *EVERY_LIGHT)
        }

    def follow(self, view: View) -> None:
        before, self._view = self._view, view
        settings, game = view.settings, view.game
        if before is None or before.settings != settings:
            self._player.configure(settings.light_brightness / 100, settings.mute, settings.quiet)
        if game.cause in (Cause.OPENED, Cause.JUMPED) if game else before and before.game:
            self._player.stop()
        elif game and game.cause is Cause.STEPPED and game.highlights:
            # An answer cuts no cue short, which could tell how the cues will end.
            self._player.answer(stop_sound(game.highlights[0].beat))
        elif game:
            self.sound(game.beats, seat_lights(game))
        self._stand()

    def force_lights(self, lights: Iterable[int] | None) -> None:
        """Keeps these lights on and the others off, whatever the game does, until it is given None."""
        self._forced = None if lights is None else tuple(lights)
        self._stand()

    def sound(self, beats: Sequence[Beat], lights: Lights = EVERY_LIGHT) -> None:
        if any(beat.cue for beat in beats):
            self._player.play(script_patterns(beats, lights, flashing=self._flashing))
        elif beats:
            self._player.answer(effects_pattern(beats))

    def answer(self, light: int | None, *, accepted: bool) -> None:
        self._player.answer(self._answers.get((accepted, light)) or self._answers[accepted, None])

    def refuse(self, seat: int | None) -> None:
        game = self._view.game if self._view else None
        self.answer(seat_lights(game).get(seat or 0) if game else None, accepted=False)

    def _stand(self) -> None:
        view, lit = self._view, self._forced
        if lit is None and view and view.lobby:
            lit = tuple(seat.button for seat in view.lobby.seats if seat.button)
        if lit is None and view and view.game:
            self._player.stand(self._game_loop(view.game))
        else:
            self._player.stand(standing_loop(Glow(lit or ()), EVERY_LIGHT))
        self._keep_time(view.game if view and view.mode is Mode.PLAYING else None)

    def _game_loop(self, game: GameView) -> tuple[Step, ...]:
        lights = seat_lights(game)
        if aimed := [each.beat for each in game.highlights if len(each.beat.seats) > 1]:
            return stop_loop(aimed[0], lights, flashing=self._flashing)
        return standing_loop(game.glow, lights, flashing=self._flashing)

    def _keep_time(self, game: GameView | None) -> None:
        """Ticks for a running clock, or else for a fuse that has nearly burned down."""
        if game and (clock := game.clock) and clock.runs_from is not None:
            seconds = min(clock.left, STRICT_TICKING_SECONDS if clock.strict else TURN_TICKING_SECONDS)
            light = seat_lights(game).get(clock.seat) if self._flashing else None
            pattern = countdown_pattern(seconds, light, chime=not clock.strict)
            self._player.set_background(pattern, clock.runs_from + clock.left - seconds)
        else:
            self._player.set_background(fuse_pattern(game.glow.fuse if game else 0))

    @property
    def _flashing(self) -> bool:
        return self._view is None or not self._view.settings.no_flashing


def seat_lights(game: GameView) -> Lights:
    return {seat: who.button for seat, who in enumerate(game.seats, 1) if who.button is not None}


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
    shape = beat.cue.pattern
    tune = tuple((seconds, round(hertz * 2 ** (beat.rise / 12))) for seconds, hertz in shape.tune)
    if beat.cue is TICK:
        tune = ((tune[0][0], TICK_PITCHES[min(beat.left, len(TICK_PITCHES) - 1)]),)
    if beat.cue is WIN:
        tracks = {seat: _chase(seat, list(lights)) + shape.first * (seat in beat.seats) for seat in lights}
    else:
        roles = dict(zip(beat.seats, (shape.first, shape.second), strict=False))
        tracks = {seat: roles.get(seat, shape.others) for seat in lights}
    by_light = {lights[seat]: track for seat, track in tracks.items()}
    return Pattern(shape.rank, _merge(beat, tune, by_light))


def answer_pattern(cue: Cue, light: int | None) -> Pattern:
    """Makes the click or the blip. It leaves the other lights alone."""
    shape = cue.pattern
    seconds = sum(length for length, _ in shape.first)
    lights = {} if light is None else {light: shape.first}
    return Pattern(shape.rank, _merge(Beat(None, seconds, cue), shape.tune, lights))


def stop_sound(beat: Beat) -> Pattern:
    """Makes the sound of a button's stop. Its lights are `stop_loop`'s, as they last until the next stop."""
    pattern = beat_pattern(beat, {})
    return pattern._replace(steps=pattern.steps[: len(pattern.notes)])


def stop_loop(beat: Beat, lights: Lights, *, flashing: bool) -> tuple[Step, ...]:
    steps = tuple(Step(step.seconds, 0, step.lights) for step in beat_pattern(beat, lights).steps)
    return steps if flashing else steps[:1]


def effects_pattern(beats: Sequence[Beat]) -> Pattern:
    """Makes the pattern of a move that has no cue, for the speaker alone."""
    return Pattern(ORDINARY, tuple(Step(beat.seconds, effect=effect_of(beat)) for beat in beats))


@lru_cache(maxsize=8)
def fuse_pattern(fuse: float) -> Pattern:
    """Makes a tick that quickens to nearly twice its first pace, and is still after a minute."""
    if not fuse:
        return Pattern(ORDINARY, ())
    calm, urgent = FUSE_SECONDS
    first = period = elapsed = calm + (urgent - calm) * fuse
    steps = [Step(first)]
    for seconds, hertz in cycle(FUSE_TICKS):
        if (elapsed := elapsed + period) > FUSE_LASTS_SECONDS:
            break
        steps += [Step(seconds, hertz, effect="fuse"), Step(period - seconds)]
        period = max(0.55 * first, period * FUSE_QUICKENING)
    return Pattern(ORDINARY, tuple(steps))


@lru_cache(maxsize=8)
def countdown_pattern(seconds: float, light: int | None, *, chime: bool) -> Pattern:
    """Makes the ticks of a clock's last seconds, with a lamp pulsing in step, and a `chime` at the end.

    It is laid back from the end, so that a pace and a pitch always mean the same time left.
    """
    least, growth = CLOCK_GAP
    bright, faint = ({light: level} if light else {} for level in (FULL, FAINT))
    steps = [Step(0.3, TICK_PITCHES[0], effect="tick-0")] * chime
    left = next_pulse = 0.0
    while seconds - left >= least:
        gap = least + growth * left
        if seconds - left < 1.5 * gap:  # The first tick comes as the clock starts.
            gap = seconds - left
        left += gap
        hurry = max(0.0, 1 - left / CLOCK_RISES_FROM)
        hertz, effect = round(CLOCK_PITCH * 2**hurry), CLOCK_EFFECTS[int(hurry * len(CLOCK_EFFECTS))]
        lamp, next_pulse = (bright, left) if left - next_pulse >= SHORTEST_PULSE else (faint, next_pulse)
        lit = max(gap / 2, min(gap, SHORTEST_PULSE / 2))
        tick = Step(CLOCK_TICK_SECONDS, hertz, lamp, effect)
        steps[:0] = [tick, Step(lit - tick.seconds, 0, lamp), Step(gap - lit, 0, faint)]
    return Pattern(COUNTDOWN, tuple(steps) if left else ())


def standing_loop(glow: Glow, lights: Lights, *, flashing: bool = True) -> tuple[Step, ...]:
    steady = {light: FULL if seat in glow.steady else 0 for seat, light in lights.items()}
    if glow.heartbeat not in lights or glow.heartbeat is None:
        return (Step(1.0, 0, steady),)
    light = lights[glow.heartbeat]
    # When it is also the holder's turn, the light must still read as on.
    rest = 120 if steady[light] else 12
    if not flashing:
        return (Step(1.0, 0, {**steady, light: steady[light] or FAINT}),)
    calm, urgent = HEARTBEAT_SECONDS
    period = calm + (urgent - calm) * glow.urgency
    beats = ((0.12, FULL), (0.22, rest), (0.1, 190), (period - 0.44, rest))
    return tuple(Step(seconds, 0, {**steady, light: level}) for seconds, level in beats)


def sample(cue: Cue, seats: Sequence[int]) -> list[Beat]:
    """Makes a beat that shows a cue off. The first seat acts and the second is its target."""
    if cue is TICK:
        return [Beat(None, 0.45, cue, (seats[0],), left) for left in (3, 2, 1, 0)]
    shape = cue.pattern
    seconds = max(sum(length for length, _ in track) for track in (shape.tune, shape.first, shape.second))
    if cue is WIN:
        seconds += CHASE_SECONDS
    return [Beat(None, seconds, cue, tuple(seats[: 2 if shape.second else 1]))]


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
