"""The presses and holds that a panel's bouncing contacts amount to."""

import threading
import time
from dataclasses import dataclass
from typing import Protocol

from hardware.panel import Status
from hardware.timer import ROUNDING, Clock, Timer

HOLD_SECONDS = 0.6
STUCK_SECONDS = 10.0
# A press counts from its first edge. It is over once the contact has stayed open this long,
SETTLE_SECONDS = 0.02
# and never sooner than this after it began, as a contact bounces most when it is struck.
SHORTEST_PRESS_SECONDS = 0.05
# A finger shifts during a long hold, and a worn contact then opens for longer than it bounces.
RELEASE_SECONDS = 0.05
# A jammed contact opens for longer still whenever the table is knocked.
UNJAM_SECONDS = 1.0
# Colour keys of one handset that follow each other sooner than this are one thumb, or one bounce.
KEY_SECONDS = 0.1


class GestureListener(Protocol):
    """What hears of gestures, on any thread.

    Each `down` is followed by one `press` or one `hold`, or by neither if the box is lost, and then by `up`.
    """

    def down(self, button: int) -> None: ...

    def press(self, button: int) -> None:
        """The button was let go before it became a hold."""

    def hold(self, button: int) -> None:
        """The button has been down for `HOLD_SECONDS`."""

    def up(self, button: int) -> None: ...

    def colour_key(self, button: int, key: int) -> None:
        """A colour key, from 1 to 4, was pressed beside this button."""

    def status_changed(self, status: Status) -> None: ...


@dataclass
class _Contact:
    """A button that is down, or has only just opened."""

    since: float
    seen_going_down: bool
    undecided: bool
    hold_deferred: bool = False
    opened: float | None = None

    @property
    def deadline(self) -> float | None:
        if self.opened is None:
            return self.since + HOLD_SECONDS if self.undecided and not self.hold_deferred else None
        if self.undecided:
            return max(self.opened + SETTLE_SECONDS, self.since + SHORTEST_PRESS_SECONDS)
        return self.opened + (UNJAM_SECONDS if self.opened - self.since >= STUCK_SECONDS else RELEASE_SECONDS)


class Gestures:
    """A panel's listener that debounces, and tells presses from holds.

    It is safe to call from any thread. Either `start()` it, or call `tick()` at each deadline.
    """

    def __init__(self, listener: GestureListener, clock: Clock = time.monotonic) -> None:
        self._listener = listener
        self._clock = clock
        self._lock = threading.RLock()
        self._timer = Timer("gestures", self.tick, clock)
        self._down: dict[int, _Contact] = {}
        self._last_key: dict[int, float] = {}

    def start(self) -> None:
        self._timer.start()

    def close(self) -> None:
        self._timer.close()
        self.reset()

    def edge(self, button: int, down: bool) -> None:
        with self._lock:
            now = self._clock()
            self._settle(now)
            contact = self._down.get(button)
            if contact is None:
                if down:
                    self._down[button] = _Contact(now, seen_going_down=True, undecided=True)
                    self._listener.down(button)
            elif down:
                contact.opened = None
            elif contact.opened is None:
                contact.opened = now
            self._timer.wake()

    def held(self, button: int) -> None:
        """Notes a button that is down already. It means nothing until it has been let go."""
        with self._lock:
            self._end(button)
            self._down[button] = _Contact(self._clock(), seen_going_down=False, undecided=False)

    def defer_hold(self, button: int, deferred: bool) -> None:
        """Keeps a button that is down from becoming a hold, or lets it become one again."""
        with self._lock:
            if contact := self._down.get(button):
                contact.hold_deferred = deferred
                self._timer.wake()

    def key(self, button: int, key: int) -> None:
        with self._lock:
            now = self._clock()
            self._settle(now)
            last, self._last_key[button] = self._last_key.get(button), now
            if last is None or now - last + ROUNDING >= KEY_SECONDS:
                self._listener.colour_key(button, key)

    def status_changed(self, status: Status) -> None:
        if not status.connected:
            self.reset()
        self._listener.status_changed(status)

    def is_down(self, button: int) -> bool:
        return button in self._down

    def stuck(self) -> tuple[int, ...]:
        """Returns the buttons that were down from the start, or have been for a long time."""
        long_ago = self._clock() - STUCK_SECONDS + ROUNDING
        return tuple(
            button
            for button, contact in sorted(self._down.copy().items())
            if contact.opened is None and (contact.since <= long_ago or not contact.seen_going_down)
        )

    def tick(self) -> float | None:
        """Acts on what is due, and returns when something next will be."""
        with self._lock:
            return self._settle(self._clock())

    def reset(self) -> None:
        """Ends whatever is down, with no press and no hold."""
        with self._lock:
            for button in list(self._down):
                self._end(button)

    def _settle(self, now: float) -> float | None:
        while waiting := [
            (due, button) for button, contact in self._down.items() if (due := contact.deadline) is not None
        ]:
            deadline, button = min(waiting)
            if deadline > now + ROUNDING:
                return deadline
            self._decide(button)
        return None

    def _decide(self, button: int) -> None:
        contact = self._down[button]
        undecided, contact.undecided = contact.undecided, False
        if contact.opened is None:
            self._listener.hold(button)
            return
        if undecided:
            self._listener.press(button)
        self._end(button)

    def _end(self, button: int) -> None:
        contact = self._down.pop(button, None)
        if contact and contact.seen_going_down:
            self._listener.up(button)
