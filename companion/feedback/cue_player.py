"""Keeps the lights, the buzzer and the effects in step with the table."""

from collections.abc import Iterable, Sequence

from companion.feedback.patterns import (
    Lights,
    answer_pattern,
    effects_pattern,
    fuse_steps,
    script_patterns,
    standing_loop,
)
from companion.parts.cues import CLICK, REFUSAL, Beat, Glow, cues_of
from companion.store.settings import Preferences, Settings
from companion.view.snapshot import Cause, Snapshot
from hardware.panel import BUTTONS
from hardware.player import PatternPlayer

EVERY_LIGHT: Lights = {light: light for light in BUTTONS}


class CuePlayer:
    """Safe on any thread."""

    def __init__(self, player: PatternPlayer, preferences: Preferences) -> None:
        self._player = player
        self._preferences = preferences
        self._answers = {
            (cue, light): answer_pattern(cue, light)
            for cue in (CLICK, REFUSAL)
            for light in (None, *EVERY_LIGHT)
        }
        self.configure(preferences.now)

    def configure(self, settings: Settings) -> None:
        self._player.configure(settings.light_brightness / 100, settings.mute, settings.quiet)

    def follow(self, now: Snapshot | None) -> None:
        if now is None or now.cause in (Cause.OPENED, Cause.JUMPED):
            self._player.stop()
        else:
            self.sound(now.beats, seat_lights(now))
        self.stand(now)

    def stand(self, now: Snapshot | None) -> None:
        """Set the standing lights of a game, or none."""
        if now is None:
            self.light(())
            return
        cues = cues_of(now.game)
        glow = cues.glow(now.state, now.draft) if cues else Glow(now.winners or (now.turn or 0,))
        self._player.stand(standing_loop(glow, seat_lights(now), flashing=self._flashing))
        self._player.set_background(fuse_steps(glow.fuse))

    def light(self, lights: Iterable[int]) -> None:
        """Away from a game: these lights on, and the others off."""
        self._player.stand(standing_loop(Glow(tuple(lights)), EVERY_LIGHT))
        self._player.set_background(())

    def sound(self, beats: Sequence[Beat], lights: Lights = EVERY_LIGHT) -> None:
        if any(beat.cue for beat in beats):
            self._player.play(script_patterns(beats, lights, flashing=self._flashing))
        elif beats:
            self._player.answer(effects_pattern(beats))

    def answer(self, light: int | None, *, accepted: bool) -> None:
        cue = CLICK if accepted else REFUSAL
        self._player.answer(self._answers.get((cue, light)) or self._answers[cue, None])

    @property
    def _flashing(self) -> bool:
        return not self._preferences.now.no_flashing


def seat_lights(now: Snapshot) -> Lights:
    return {seat: who.button for seat, who in enumerate(now.seats, 1) if who.button is not None}
