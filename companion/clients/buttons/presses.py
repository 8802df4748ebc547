"""Turns a player's press or hold into a command."""

from collections.abc import Callable
from functools import partial

from companion.core.parts.buttons import AIM_PLAIN
from companion.core.parts.cues import Beat
from companion.engine.commands import (
    AskAboutBox,
    ClearCard,
    EndAim,
    Play,
    Press,
    PressToJoin,
    Rematch,
    SeeStop,
    Start,
    StartAim,
    StrayPress,
)
from companion.engine.engine import Engine
from companion.engine.view.model import Cause, GameView, Mode, Purpose, View
from companion.feedback.cue_player import CuePlayer
from hardware.fingers import Grip

SAME_INSTANT = 0.03
"""A press this soon after another player's cannot be an answer to it, even if the turn has passed."""

_NEVER = (0.0, 0.0)


class Presses:
    """Turns presses and holds into commands.

    `down` runs on the panel's thread and judges by the last view, so the light answers at once.

    While `testing`, every press clicks and none reaches the engine. A stop of an aim counts as seen as the
    lights get it, unless a screen is `watching`: that says so itself, once it has drawn the stop.
    """

    def __init__(self, engine: Engine, cues: CuePlayer) -> None:
        self.testing = False
        self.watching = False
        self.on_edge: list[Callable[[int, bool], None]] = []
        self.on_test: list[Callable[[int, bool], None]] = []
        """While `testing`, they hear of each button's press, or with True its hold."""
        self.locked = _NEVER
        """When a beat that locks the buttons starts and ends."""
        self._engine = engine
        self._cues = cues
        self._view: View | None = None
        self._skipped = 0
        self._last_accepted = (0, float("-inf"))

    def follow(self, view: View) -> None:
        """Keeps the latest view.

        An input cuts the countdown's picture short, but the explosion still sounds at its time.
        """
        game = view.game
        if game is None or game.cause in (Cause.OPENED, Cause.JUMPED):
            self.locked = _NEVER
        else:
            self.locked = _lock_in(game) or self.locked
        self._view = view
        if game and game.aim and not self.watching:
            self._engine.submit(SeeStop(game.aim.number, self._engine.clock()))

    def down(self, button: int) -> Grip | None:
        view, grip = self._view, None
        if self.testing:
            self._cues.answer(button, accepted=True)
            grip = Grip(partial(self._tested, button, False), partial(self._tested, button, True))
        elif view is None:
            self._cues.answer(button, accepted=False)
        elif view.mode is Mode.PLAYING and view.game is not None:
            grip = self._grip(view.game, button, aiming=view.settings.aiming)
        else:
            grip = self._joining_grip(view, button)
            self._cues.answer(button, accepted=grip is not None)
        self._tell(button, True)
        return grip

    def up(self, button: int) -> None:
        self._tell(button, False)

    def _tell(self, button: int, down: bool) -> None:
        for listener in tuple(self.on_edge):
            listener(button, down)

    def _tested(self, button: int, held: bool) -> None:
        if held:
            self._cues.sound_stop(Beat(None, 0.2, AIM_PLAIN))
        for listener in tuple(self.on_test):
            listener(button, held)

    def _joining_grip(self, view: View, button: int) -> Grip | None:
        """Gives a button's meaning while people join. Only someone who has joined can start."""
        if view.lobby is None or button not in view.settings.button_order:
            return None
        join = partial(self._engine.submit, PressToJoin(button))
        if view.settings.aiming and any(seat.button == button for seat in view.lobby.seats):
            lobby = view.lobby
            asks = self.watching and lobby.box_unchecked and not (lobby.box_asked or lobby.why_not_start)
            return Grip(join, partial(self._engine.submit, AskAboutBox() if asks else Start()))
        return Grip(join)

    def _grip(self, game: GameView, button: int, *, aiming: bool) -> Grip | None:
        submit, moment, seat = self._engine.submit, self._engine.clock(), game.seat_of(button)
        if self.locked[0] <= moment < self.locked[1]:
            return None
        if seat is None:
            self._cues.answer(button, accepted=False)
            return None
        own = game.buttons[seat]
        other, pressed_at = self._last_accepted
        too_soon = moment < own.not_before or (other != button and moment - pressed_at < SAME_INSTANT)
        rematch = aiming and bool(game.winners) and game.purpose is Purpose.PLAY
        # While the screen still hides the card behind an animation, the first press only brings it up.
        hidden = game.card.waits and self.watching and moment < game.ends and self._skipped != game.revision
        if hidden:
            self._skipped = game.revision
        if too_soon or not (own.press or own.hold or rematch):
            self._cues.answer(button, accepted=game.card.waits)
            if not hidden:
                submit(_done(game) if game.card.waits else StrayPress(seat))
            return None
        self._cues.answer(button, accepted=True)
        if own.press or own.hold_move:
            self._last_accepted = (button, moment)
        press = partial(self._press, game, seat, clears=game.card.waits and not hidden)
        if rematch:
            return Grip(press, partial(submit, Rematch(game.revision)))
        if own.aims:
            start = partial(submit, StartAim(seat, game.revision))
            return Grip(press, start, lambda lifted: submit(EndAim(seat, lifted)))
        return Grip(
            press, own.hold_move and partial(submit, Play(own.hold_move, game.revision, by_button=True))
        )

    def _press(self, game: GameView, seat: int, *, clears: bool) -> None:
        """Clears a waiting card, and then does whatever else the press means."""
        submit, own = self._engine.submit, game.buttons[seat]
        if not clears:
            submit(Press(seat, game.revision))
        elif own.press:
            submit(_done(game), lambda _stale: None)  # the press's own answer is enough
            submit(Press(seat, game.revision))
        else:
            submit(_done(game))
            if own.aims and seat == game.turn:
                submit(StrayPress(seat))


def _done(game: GameView) -> ClearCard:
    return ClearCard(game.revision, game.card.waits_for)


def _lock_in(game: GameView) -> tuple[float, float] | None:
    start = game.since
    for beat in game.beats:
        if beat.cue and beat.cue.locks_buttons:
            return start, start + beat.seconds
        start += beat.seconds
    return None
