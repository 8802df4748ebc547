"""Sets the clock of a machine that has no battery to keep it."""

from calendar import monthrange
from datetime import datetime, timedelta
from functools import partial

from kivy.properties import BooleanProperty, ObjectProperty

from companion.clients.screen.screens.screen import Page, in_background
from companion.core.language import _
from companion.system import service

YEARS = range(2025, 2100)


def stepped(when: datetime, field: str, step: int) -> datetime:
    """Steps one field.

    A field goes round without carrying, and a day that the month lacks becomes its last.

    >>> str(stepped(datetime(2026, 3, 31), "month", -1))
    '2026-02-28 00:00:00'
    """
    days = range(1, monthrange(when.year, when.month)[1] + 1)
    values = {"year": YEARS, "month": range(1, 13), "day": days, "hour": range(24), "minute": range(60)}
    parts = {name: getattr(when, name) for name in values}
    parts[field] = values[field][(parts[field] + step - values[field][0]) % len(values[field])]
    day = min(parts["day"], monthrange(parts["year"], parts["month"])[1])
    return datetime(parts["year"], parts["month"], 1, parts["hour"], parts["minute"]) + timedelta(day - 1)


def this_minute() -> datetime:
    return datetime.now().replace(second=0, microsecond=0)


class DateScreen(Page):
    when = ObjectProperty(datetime(YEARS[0], 1, 1), rebind=True)
    busy = BooleanProperty(False)

    def enter(self) -> None:
        self._minute = this_minute()
        self._running = self.after(1, self._keep_time)
        self.when = max(self.when, self._minute)

    def _keep_time(self) -> None:
        """Runs the clock until the minute is set. A time that stood still would set a right clock back."""
        before, self._minute = self._minute, this_minute()
        self.when += self._minute - before
        self._running = self.after(1, self._keep_time)

    def step(self, field: str, step: int) -> None:
        if field == "minute":
            self._running.cancel()
        self.when = stepped(self.when, field, step)

    def set_clock(self) -> None:
        self.busy = True
        self._running.cancel()
        in_background(
            self.app, partial(service.set_date, self.when), self._done, partial(setattr, self, "busy", False)
        )

    def _done(self, _none: None) -> None:
        if self.open:
            self.app.back()
        self.app.say(_("The date is set."))
