"""The report of `boomtable doctor`, on screen."""

from functools import partial
from pathlib import Path

from kivy.properties import BooleanProperty, ObjectProperty

from companion.clients.screen.draw.pen import Pen, text_width
from companion.clients.screen.screens.screen import Page, in_background
from companion.clients.screen.widgets.key import Key
from companion.clients.screen.widgets.sheet import Choice
from companion.core.language import _
from companion.system import health
from companion.system.computer import Finding, Level
from kv import theme

LOOKS = {
    Level.OK: ("check", theme.MINT),
    Level.NOTE: ("info", theme.ICE),
    Level.WARNING: ("warning", theme.GOLD),
    Level.FAILURE: ("close", theme.FIRE),
}


class FindingRow(Key):
    finding = ObjectProperty(None, allownone=True)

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

    def _show(self, findings: list[Finding]) -> None:
        self.checking = False
        self.ids.rows.clear_widgets()
        for finding in findings:
            row = FindingRow(finding=finding, size_hint_y=1.2 if finding.fix else 1)
            row.bind(on_tap=self._enlarge)
            self.ids.rows.add_widget(row)

    def _enlarge(self, row: FindingRow) -> None:
        subject, _level, seen, fix = row.finding
        self.app.question(subject, f"{seen}\n\n{fix}".strip(), Choice(_("OK"), fill=theme.GOLD))
