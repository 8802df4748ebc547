"""Turns a player's press or hold into what it means in the game."""

from collections.abc import Callable
from functools import partial

from companion.core.language import _
from companion.engine.table import Table
from companion.engine.worker import Worker
from companion.feedback.cue_player import CuePlayer
from companion.parts.buttons import Intent
from companion.view.snapshot import Cause, Snapshot
from hardware.fingers import Grip

SAME_INSTANT = 0.03
"""A press this soon after another player's cannot be an answer to it, even if the turn has passed."""

_NEVER = (0.0, 0.0)


class Presses:
    """`down` runs on the panel's thread and never waits for the table, so the light answers at once.

    It judges by the last snapshot; the table's thread then checks that the press has not come too late.
    While `divert` is set, presses go there instead of to the game, and it says whether it took them.
    """

    def __init__(self, table: Table, worker: Worker, signals: CuePlayer) -> None:
        self.divert: Callable[[int], bool] | None = None
        self.on_edge: list[Callable[[int, bool], None]] = []
        self._table = table
        self._worker = worker
        self._signals = signals
        self._last_accepted = (0, float("-inf"))
        self._explosion = _NEVER

    def follow(self, now: Snapshot | None) -> None:
        """An input cuts the countdown's picture short, but the explosion still sounds at its time."""
        if now is None or now.cause in (Cause.OPENED, Cause.JUMPED):
            self._explosion = _NEVER
        else:
            self._explosion = _explosion_in(now) or self._explosion

    def down(self, button: int) -> Grip | None:
        if (divert := self.divert) is not None:
            self._signals.answer(button, accepted=divert(button))
            grip = None
        else:
            grip = self._grip(button)
        self._tell(button, True)
        return grip

    def up(self, button: int) -> None:
        self._tell(button, False)

    def _tell(self, button: int, down: bool) -> None:
        for listener in tuple(self.on_edge):
            listener(button, down)

    def _grip(self, button: int) -> Grip | None:
        now, moment = self._table.now, self._worker.clock()
        start, end = self._explosion
        if start <= moment < end:
            return None
        seat = now.seat_of(button) if now else None
        if now is None or seat is None:
            self._signals.answer(button, accepted=False)
            return None
        press, hold = now.meanings(seat, moment)
        other, pressed_at = self._last_accepted
        if not (press or hold) or (other != button and moment - pressed_at < SAME_INSTANT):
            self._signals.answer(button, accepted=False)
            self._worker.submit(partial(self._refuse, seat))
            return None
        self._signals.answer(button, accepted=True)
        self._last_accepted = (button, moment)
        return Grip(
            press=partial(self._worker.submit, partial(self._press, now, seat)),
            hold=partial(self._worker.submit, partial(self._hold, now, seat)) if hold else None,
        )

    def _press(self, then: Snapshot, seat: int) -> None:
        # A second quick press means what follows from the first, which may only now have been saved.
        if (now := self._same_spell(then)) is not None:
            self._carry_out(now.meanings(seat, self._worker.clock()).press, seat)

    def _hold(self, then: Snapshot, seat: int) -> None:
        if (now := self._same_spell(then)) is not None and now.position is then.position:
            self._carry_out(now.meanings(seat, self._worker.clock()).hold, seat)

    def _same_spell(self, then: Snapshot) -> Snapshot | None:
        now = self._table.now
        return now if now is not None and now.spell == then.spell and self.divert is None else None

    def _carry_out(self, intent: Intent | None, seat: int) -> None:
        if intent is None:
            self._refuse(seat)
        elif intent.move is not None:
            self._table.play(intent.move)
        else:
            self._table.draft(intent.draft, intent.beats)

    def _refuse(self, seat: int) -> None:
        now = self._table.now
        if now is None or seat not in now.names:
            return
        if now.turn not in (None, seat):
            why = _("{name}, it is not your turn.")
        else:
            why = _("{name}, a press does nothing just now.")
        self._table.rebuff(seat, why.format(name=now.names[seat]), sounded=True)


def _explosion_in(now: Snapshot) -> tuple[float, float] | None:
    """When it starts and ends."""
    start = now.since
    for beat in now.beats:
        if beat.cue and beat.cue.locks_buttons:
            return start, start + beat.seconds
        start += beat.seconds
    return None
