"""The lights, the buzzer and the effects, kept in step with the table's views."""

from collections.abc import Iterable, Sequence

from companion.core.parts.cues import CLICK, REFUSAL, Beat, Glow
from companion.engine.view.model import Cause, GameView, Mode, View
from companion.feedback.patterns import (
    Lights,
    answer_pattern,
    countdown_pattern,
    effects_pattern,
    fuse_pattern,
    script_patterns,
    standing_loop,
    stop_loop,
    stop_sound,
)
from hardware.panel import BUTTONS
from hardware.player import PatternPlayer, Step

EVERY_LIGHT: Lights = {light: light for light in BUTTONS}
STRICT_TICKING_SECONDS = 15.0
"""A longer clock is silent until this much is left."""
TURN_TICKING_SECONDS = 5.0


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
            self.sound_stop(game.highlights[0].beat)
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

    def sound_stop(self, beat: Beat) -> None:
        """Sounds a button's stop at once. It cuts no cue short, as that could tell how the cues will end."""
        self._player.answer(stop_sound(beat))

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
