"""Turns a player's press or hold into a command."""

from collections.abc import Callable
from functools import partial

from companion.engine.commands import Play, Press, PressToJoin, StrayPress
from companion.engine.engine import Engine
from companion.feedback.cue_player import CuePlayer
from companion.view.model import Cause, GameView, Mode, View
from hardware.fingers import Grip

SAME_INSTANT = 0.03
"""A press this soon after another player's cannot be an answer to it, even if the turn has passed."""

_NEVER = (0.0, 0.0)


class Presses:
    """`down` runs on the panel's thread and judges by the last view, so the light answers at once.

    While `testing`, every press clicks and none reaches the engine.
    """

    def __init__(self, engine: Engine, cues: CuePlayer) -> None:
        self.testing = False
        self.on_edge: list[Callable[[int, bool], None]] = []
        self.locked = _NEVER
        """When a beat that locks the buttons starts and ends."""
        self._engine = engine
        self._cues = cues
        self._view: View | None = None
        self._last_accepted = (0, float("-inf"))

    def follow(self, view: View) -> None:
        """An input cuts the countdown's picture short, but the explosion still sounds at its time."""
        game = view.game
        if game is None or game.cause in (Cause.OPENED, Cause.JUMPED):
            self.locked = _NEVER
        else:
            self.locked = _lock_in(game) or self.locked
        self._view = view

    def down(self, button: int) -> Grip | None:
        view, grip = self._view, None
        if self.testing or view is None:
            self._cues.answer(button, accepted=self.testing)
        elif view.mode is Mode.PLAYING and view.game is not None:
            grip = self._grip(view.game, button)
        else:
            joins = view.lobby is not None and button in view.settings.button_order
            self._cues.answer(button, accepted=joins)
            if joins:
                self._engine.submit(PressToJoin(button))
        self._tell(button, True)
        return grip

    def up(self, button: int) -> None:
        self._tell(button, False)

    def _tell(self, button: int, down: bool) -> None:
        for listener in tuple(self.on_edge):
            listener(button, down)

    def _grip(self, game: GameView, button: int) -> Grip | None:
        submit, moment, seat = self._engine.submit, self._engine.clock(), game.seat_of(button)
        if self.locked[0] <= moment < self.locked[1]:
            return None
        if seat is None:
            self._cues.answer(button, accepted=False)
            return None
        own = game.buttons[seat]
        other, pressed_at = self._last_accepted
        too_soon = moment < own.not_before or (other != button and moment - pressed_at < SAME_INSTANT)
        if too_soon or not (own.press or own.hold):
            self._cues.answer(button, accepted=False)
            submit(StrayPress(seat))
            return None
        self._cues.answer(button, accepted=True)
        self._last_accepted = (button, moment)
        hold = own.hold_move and partial(submit, Play(own.hold_move, game.revision, by_button=True))
        return Grip(partial(submit, Press(seat, game.revision)), hold)


def _lock_in(game: GameView) -> tuple[float, float] | None:
    start = game.since
    for beat in game.beats:
        if beat.cue and beat.cue.locks_buttons:
            return start, start + beat.seconds
        start += beat.seconds
    return None
