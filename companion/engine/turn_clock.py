"""The optional turn clock. It counts a turn's last seconds down, and never makes a move."""

from functools import partial

from companion.core.language import _
from companion.engine.table import Table
from companion.engine.view.model import Purpose
from companion.engine.view.snapshot import Snapshot
from companion.engine.worker import Alarm, Worker
from companion.storage.settings import Preferences

LAST_SECONDS = 5
LENGTHS = (0, 15, 30, 60, 90)
"""The seconds a turn that are on offer. 0 is no clock."""


def length_title(seconds: int) -> str:
    return _("{seconds} s").format(seconds=seconds) if seconds else _("Off")


class TurnClock:
    """Puts the seconds left, from 5 to 0, on the table. A pause stops the clock, and does not refill it."""

    def __init__(self, table: Table, worker: Worker, preferences: Preferences) -> None:
        self._table = table
        self._clock = worker.clock
        self._preferences = preferences
        self._alarm = Alarm(worker)
        self._turn_id = 0
        self._used = 0.0
        self._running_since: float | None = None

    def follow(self, now: Snapshot | None) -> None:
        """Times the turn of a game that is running, or with None, stops."""
        self._alarm.cancel()
        moment = self._clock()
        if self._running_since is not None:
            self._used += moment - self._running_since
        self._running_since = None
        if now is None:
            return
        if now.turn_id != self._turn_id:
            self._turn_id, self._used = now.turn_id, min(0.0, moment - now.ends)
        self._running_since = moment
        seconds = self._preferences.now.turn_clock
        if seconds and now.turn is not None and not now.is_stand_in(now.turn) and now.purpose is Purpose.PLAY:
            left = seconds - self._used
            if left >= 0:
                first = min(LAST_SECONDS, int(left))
                self._alarm.set(left - first, partial(self._count, first))
        elif now.seconds_left is not None:
            self._table.mark(seconds_left=None)

    def _count(self, left: int) -> None:
        self._table.mark(seconds_left=left)
        if left:
            self._alarm.set(1.0, partial(self._count, left - 1))
