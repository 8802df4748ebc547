"""A clock to move by hand, a listener that remembers, and patience for other threads."""

import time


class FakeClock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now

    def run(self, seconds, tick):
        """Let time pass, stopping at each deadline that `tick` asks for."""
        end = self.now + seconds
        while (deadline := tick()) is not None and deadline <= end:
            assert deadline > self.now, "a deadline in the past would spin the thread"
            self.now = deadline
        self.now = end
        tick()


class Listener:
    def __init__(self):
        self.events = []
        self.statuses = []

    def edge(self, button, down):
        self.events.append(("down" if down else "up", button))

    def held(self, button):
        self.events.append(("held", button))

    def defer_hold(self, button, deferred):
        """Only `Gestures` has a use for it."""

    def key(self, button, key):
        self.events.append(("key", button, key))

    def status_changed(self, status):
        self.statuses.append(status)


def eventually(condition, timeout=10):
    give_up = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.002)


def cause_of(panel):
    problem = panel.status.problem
    return problem and problem.cause
