"""The machine's own pages: the doctor's report, the date, and the check of the touchscreen."""

import math
from calendar import monthrange
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty

from companion.clients.screen.draw.geometry import Rect, around, units
from companion.clients.screen.draw.painted import Painted, Row
from companion.clients.screen.draw.pen import Pen, text_width
from companion.clients.screen.draw.timeline import NO_TASK
from companion.clients.screen.screens import Page, Screen, in_background
from companion.clients.screen.widgets import Choice, set_children
from companion.clients.screen.widgets.key import Key
from companion.core.language import _
from companion.system import health, service
from companion.system.computer import Finding, Level
from kv import theme

FINDINGS_A_PAGE = 6
LOOKS = {
    Level.OK: ("check", theme.MINT),
    Level.NOTE: ("info", theme.ICE),
    Level.WARNING: ("warning", theme.GOLD),
    Level.FAILURE: ("close", theme.FIRE),
}


class FindingRow(Key):
    finding = ObjectProperty()

    def paint(self, pen: Pen) -> None:
        finding: Finding = self.finding
        art, colour = LOOKS[finding.level]
        self.paint_ground(pen)
        mark, rest = pen.box.inset(14, 2).cut_left(26, 14)
        pen.art(art, mark, colour)
        label, words = rest.cut_left(140, 8)
        subject, level = label.middle(label.w, 41).cut_top(23)
        pen.text(finding.subject, subject, 19, bold=True)
        pen.text(finding.level.word, level, 14, colour, bold=True)
        if finding.fix:
            longer = text_width(finding.seen, 14) > words.w and words.h >= 52
            words, fix = words.cut_top(words.h * (0.64 if longer else 0.46))
            pen.text(finding.fix, fix, 16, theme.GOLD, lines=0, top=True, elide=True)
        pen.text(finding.seen, words, 16, lines=0, elide=True)


class DoctorScreen(Page):
    checking = BooleanProperty(False)

    def enter(self, folder: Path) -> None:
        self._folder = folder
        self._findings: list[Finding] = []
        self.check()

    def panel_changed(self) -> None:
        self.check()

    def check(self) -> None:
        if self.checking:
            return
        self.checking = True
        buttons = self.app.buttons
        look = partial(
            health.check_machine,
            self._folder,
            buttons.panel.status,
            buttons.choice,
            sound_card=self.app.settings.sound_card,
        )
        in_background(self.app, look, self._show)

    def show_page(self) -> None:
        shown = self.ids.pager.page_of(self._findings, FINDINGS_A_PAGE)
        set_children(self.ids.rows, [FindingRow(finding=finding) for finding in shown])

    def _show(self, findings: list[Finding]) -> None:
        """The worst come first."""
        self.checking, self._findings = False, sorted(findings, key=lambda finding: -finding.level)
        self.show_page()

    def enlarge(self, finding: Finding) -> None:
        subject, _level, seen, fix = finding
        self.app.question(subject, f"{seen}\n\n{fix}".strip(), Choice(_("OK"), fill=theme.GOLD))


YEARS = range(2025, 2100)


def stepped(when: datetime, field: str, step: int, years: range = YEARS) -> datetime:
    """Steps one field.

    A field goes round without carrying, and a day that the month lacks becomes its last.

    >>> str(stepped(datetime(2026, 3, 31), "month", -1))
    '2026-02-28 00:00:00'
    """
    days = range(1, monthrange(when.year, when.month)[1] + 1)
    values = {"year": years, "month": range(1, 13), "day": days, "hour": range(24), "minute": range(60)}
    parts = {name: getattr(when, name) for name in values}
    parts[field] = values[field][(parts[field] + step - values[field][0]) % len(values[field])]
    day = min(parts["day"], monthrange(parts["year"], parts["month"])[1])
    return datetime(parts["year"], parts["month"], 1, parts["hour"], parts["minute"]) + timedelta(day - 1)


def this_minute() -> datetime:
    return datetime.now().replace(second=0, microsecond=0)


class DayWheels(Row):
    when = ObjectProperty(datetime.min, rebind=True)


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


CORNERS = 4
RADIUS = 34
MARGIN = 6
PATIENCE_SECONDS = 30
"""With touch that is far out, Back may be beyond reach, so the screen also leaves by itself."""


def corner_centres(box: Rect) -> list[tuple[float, float]]:
    """Gives the targets' centres, clockwise from the top left."""
    left, top, width, height = box.inset(RADIUS + MARGIN)
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


class Targets(Painted):
    """The corner targets. `miss` is where the last tap landed, if that was not on the target."""

    hits = NumericProperty(0)
    miss = ObjectProperty(None, allownone=True)

    def paint(self, pen: Pen) -> None:
        for number, centre in enumerate(corner_centres(pen.box)):
            disc = around(centre, 2 * RADIUS)
            if number < self.hits:
                pen.plate(disc, theme.MINT, RADIUS)
                pen.art("check", disc.inset(16), theme.NIGHT)
            elif number == self.hits:
                pen.plate(disc, theme.GOLD, RADIUS, outline=7)
                pen.plate(disc.middle(26), theme.GOLD, 13)
            else:
                pen.plate(disc, theme.LINE, RADIUS, outline=3)
        if self.miss:
            pen.art("close", around(self.miss, 36), theme.FIRE)


class TouchCheckScreen(Screen):
    _leaving = NO_TASK

    def enter(self) -> None:
        self._show(_("Tap the gold target in each corner."))

    def takes_touch(self, touch: Any) -> bool:
        targets = self.ids.targets
        if targets.hits == CORNERS or self.ids.back.collide_point(*touch.pos):
            return False
        spot = units(touch.x - targets.x), units(targets.top - touch.y)
        centres = corner_centres(targets.box)
        distances = [math.dist(spot, centre) for centre in centres]
        targets.miss = None if distances[targets.hits] <= RADIUS else spot
        if targets.miss is None:
            targets.hits += 1
            done = targets.hits == CORNERS
            self._show(_("Taps land in all four corners.") if done else _("Now the next one."))
        elif min(distances) < min(distances[targets.hits], 2 * RADIUS):
            self._show(_("That landed in another corner. Take swapxy, invx and invy out of config.txt."))
        else:
            self._show(_("That landed at the cross. Try the gold target again."))
        return True

    def _show(self, sentence: str) -> None:
        self.ids.news.text = sentence
        self._leaving.cancel()
        self._leaving = self.after(PATIENCE_SECONDS, self.go_back)
