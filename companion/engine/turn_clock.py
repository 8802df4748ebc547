"""The optional turn clock. It counts a turn's last seconds down, and never makes a move."""

from collections.abc import Callable
from functools import partial

from companion.core.language import _
from companion.engine.worker import Worker
from companion.feedback.cue_player import CuePlayer, seat_lights
from companion.parts.cues import TICK, Beat
from companion.store.settings import Preferences
from companion.view.snapshot import Snapshot

LAST_SECONDS = 5
LENGTHS = (0, 15, 30, 60, 90)
"""The seconds a turn that are on offer. 0 is no clock."""


def length_title(seconds: int) -> str:
    return _("{seconds} s").format(seconds=seconds) if seconds else _("Off")


class TurnClock:
    """`on_second` hears the seconds left, from 5 to 0, and None when a count is called off."""

    def __init__(self, worker: Worker, signals: CuePlayer, preferences: Preferences) -> None:
        self.on_second: list[Callable[[int | None], None]] = []
        self._worker = worker
        self._signals = signals
        self._preferences = preferences
        self._timed: Snapshot | None = None
        self._counting = False

    def follow(self, now: Snapshot | None) -> None:
        """Time this snapshot's turn, or with None, stop."""
        if now is not None and self._timed is not None and now.spell == self._timed.spell:
            return
        self._timed = None
        if self._counting:
            self._tell(None)
        seconds = self._preferences.now.turn_clock
        if now is None or not seconds or now.turn is None or now.is_stand_in(now.turn):
            return
        # A copy, so that a count set for an earlier look at the same snapshot is not taken for this one.
        self._timed = now._replace()
        wait = max(0.0, now.ends - self._worker.clock()) + seconds - LAST_SECONDS
        self._worker.submit(partial(self._count, self._timed, LAST_SECONDS), wait)

    def _count(self, timed: Snapshot, left: int) -> None:
        if timed is not self._timed:
            return
        self._signals.sound([Beat(None, 0.34, TICK, (timed.turn or 0,), left)], seat_lights(timed))
        self._tell(left)
        if left:
            self._worker.submit(partial(self._count, timed, left - 1), 1.0)

    def _tell(self, left: int | None) -> None:
        self._counting = left is not None
        for listener in self.on_second:
            listener(left)
