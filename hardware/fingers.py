"""Turns the edges of any panel's contacts into presses and holds."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from hardware.timer import ROUNDING, Clock, Timer

HOLD_SECONDS = 0.6
STUCK_SECONDS = 10.0
# A press counts from its first edge. It is over once the contact has stayed open this long,
SETTLE_SECONDS = 0.02
# and never sooner than this after it began, as a contact bounces most when it is struck.
SHORTEST_PRESS_SECONDS = 0.05
# A finger shifts during a long hold, and a worn contact then opens for longer than it bounces.
RELEASE_SECONDS = 0.05


class Grip(NamedTuple):
    """What a button means at the moment that it goes down.

    `release` follows a `hold`, once. It is told when the contact opened, or None if that was never seen.
    """

    press: Callable[[], None]
    hold: Callable[[], None] | None = None
    release: Callable[[float | None], None] | None = None


class Hands(Protocol):
    def down(self, button: int) -> Grip | None:
        """A press has begun. None ignores it."""

    def up(self, button: int) -> None: ...


@dataclass
class _Finger:
    since: float
    seen_going_down: bool = True
    undecided: Grip | None = None
    release: Callable[[float | None], None] | None = None
    doubted: bool = False
    lifted: float | None = None

    @property
    def deadline(self) -> float | None:
        if self.lifted is not None:
            settled = self.lifted + (RELEASE_SECONDS if self.release else SETTLE_SECONDS)
            return max(settled, self.since + SHORTEST_PRESS_SECONDS)
        return self.since + HOLD_SECONDS if self.undecided and not self.doubted else None


class Fingers:
    """Safe to call from any thread. Either `start()` it, or call `tick()` at each deadline."""

    def __init__(self, hands: Hands, clock: Clock = time.monotonic) -> None:
        self._hands = hands
        self._clock = clock
        self._lock = threading.RLock()
        self._timer = Timer("fingers", self.tick, clock)
        self._down: dict[int, _Finger] = {}

    def start(self) -> None:
        self._timer.start()

    def close(self) -> None:
        self._timer.close()
        self.reset()

    def edge(self, button: int, down: bool) -> None:
        with self._lock:
            now = self._clock()
            self._settle(now)
            finger = self._down.get(button)
            if finger is None:
                if down:
                    self._begin(button, now)
            elif down:
                finger.lifted = None
            elif finger.lifted is None:
                finger.lifted = now
            if (finger := self._down.get(button)) and finger.deadline is not None:
                self._timer.wake()

    def held(self, button: int) -> None:
        """The button is down already. It means nothing until it has been let go."""
        with self._lock:
            self._forget(button)
            self._down[button] = _Finger(self._clock(), seen_going_down=False)

    def doubt(self, button: int, doubted: bool) -> None:
        """A doubted button becomes a hold only once the doubt is lifted."""
        with self._lock:
            if finger := self._down.get(button):
                finger.doubted = doubted
                self._timer.wake()

    def reset(self) -> None:
        """Forget what is down, with no press and no hold."""
        with self._lock:
            for button in list(self._down):
                self._forget(button)

    def is_down(self, button: int) -> bool:
        return button in self._down

    def stuck(self) -> tuple[int, ...]:
        """The buttons that were down from the start, or have been for a long time."""
        long_ago = self._clock() - STUCK_SECONDS + ROUNDING
        return tuple(
            button
            for button, finger in sorted(self._down.copy().items())
            if finger.lifted is None and (finger.since <= long_ago or not finger.seen_going_down)
        )

    def tick(self) -> float | None:
        """Act on what is due, and return when something next will be."""
        with self._lock:
            return self._settle(self._clock())

    def _begin(self, button: int, now: float) -> None:
        finger = self._down[button] = _Finger(now)
        grip = self._hands.down(button)
        if grip and grip.hold:
            finger.undecided = grip
        elif grip:
            grip.press()

    def _forget(self, button: int) -> None:
        finger = self._down.pop(button, None)
        if finger and finger.release:
            finger.release(None)

    def _settle(self, now: float) -> float | None:
        while waiting := [
            (due, n) for n, finger in self._down.items() if (due := finger.deadline) is not None
        ]:
            deadline, button = min(waiting)
            if deadline > now + ROUNDING:
                return deadline
            self._decide(button)
        return None

    def _decide(self, button: int) -> None:
        finger = self._down[button]
        grip, finger.undecided = finger.undecided, None
        if finger.lifted is not None:
            del self._down[button]
            if grip:
                grip.press()
            elif finger.release:
                finger.release(finger.lifted)
            self._hands.up(button)
        elif grip and grip.hold:
            finger.release = grip.release
            grip.hold()
