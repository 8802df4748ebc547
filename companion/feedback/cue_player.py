"""Keeps the lights, the buzzer and the effects in step with the table."""

from collections.abc import Iterable, Sequence

from companion.core.parts.cues import CLICK, REFUSAL, TICK, Beat, Glow
from companion.engine.view.model import Cause, GameView, Mode, View
from companion.feedback.patterns import (
    Lights,
    answer_pattern,
    effects_pattern,
    fuse_steps,
    script_patterns,
    standing_loop,
    stop_loop,
    stop_sound,
)
from hardware.panel import BUTTONS
from hardware.patterns import Step
from hardware.player import PatternPlayer

EVERY_LIGHT: Lights = {light: light for light in BUTTONS}


class CuePlayer:
    """Follows views with the lights and the buzzer. It is safe on any thread."""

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
        was = before.game if before else None
        if game is None and was is None:
            pass
        elif game is None or game.cause in (Cause.OPENED, Cause.JUMPED):
            self._player.stop()
        elif game.aim:
            if not (was and was.aim and was.aim.number == game.aim.number):
                self.sound_stop(game.aim.beat)
        elif game.seconds_left is not None and was and was.seconds_left != game.seconds_left:
            tick = Beat(None, 0.34, TICK, (game.turn or 0,), game.seconds_left)
            self.sound([tick], seat_lights(game))
        else:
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
        """Sounds an aim's stop.

        It never queues, or it would tell of the wrong stop. Lesser cues end, to free the lights.
        """
        sound = stop_sound(beat)
        self._player.play([sound._replace(steps=())])
        self._player.answer(sound)

    def _stand(self) -> None:
        view, lit = self._view, self._forced
        if lit is None and view and view.lobby:
            lit = tuple(seat.button for seat in view.lobby.seats if seat.button)
        if lit is None and view and view.game:
            self._player.stand(self._game_loop(view.game))
        else:
            self._player.stand(standing_loop(Glow(lit or ()), EVERY_LIGHT))
        playing = view.game if view and view.mode is Mode.PLAYING else None
        self._player.set_background(fuse_steps(playing.glow.fuse) if playing else ())

    def _game_loop(self, game: GameView) -> tuple[Step, ...]:
        aim, glow, lights = game.aim, game.glow, seat_lights(game)
        if aim and len(aim.beat.seats) > 1:
            return stop_loop(aim.beat, lights, flashing=self._flashing)
        if aim and aim.move:
            glow = glow._replace(steady=(*glow.steady, aim.seat))
        return standing_loop(glow, lights, flashing=self._flashing)

    @property
    def _flashing(self) -> bool:
        return self._view is None or not self._view.settings.no_flashing


def seat_lights(game: GameView) -> Lights:
    return {seat: who.button for seat, who in enumerate(game.seats, 1) if who.button is not None}
