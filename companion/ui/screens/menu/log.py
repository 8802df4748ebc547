"""The game log, where a tap on a line rewinds to it."""

from kivy.properties import ListProperty, ObjectProperty, StringProperty

from companion.core.language import _
from companion.core.position import AnyPosition
from companion.ui.draw.pen import Pen, faded, text_width
from companion.ui.draw.rect import Rect
from companion.ui.screens.game_page import GamePage
from companion.ui.widgets import controls  # noqa: F401  (the layout uses them)
from companion.ui.widgets.badge import colour_of, shape_of
from companion.ui.widgets.key import Key, Tappable
from companion.view.log import GameLog, LogLine
from companion.view.names import brief
from companion.view.snapshot import Snapshot
from kv import theme

ROWS = 7


class LogRow(Key):
    """`chosen` rings the line that the game stands at."""

    line = ObjectProperty(None, allownone=True)
    seat = ObjectProperty(None, allownone=True)

    def paint(self, pen: Pen) -> None:
        line: LogLine | None = self.line
        if line is None:
            return
        self.paint_ground(pen)
        if line.undone:
            pen.plate(pen.box, faded(theme.LINE, 0.6), outline=1)
        number, rest = pen.box.inset(6, 1).cut_left(max(26, 9 * len(str(line.number))), 6)
        pen.text(str(line.number or ""), number, 14, theme.MUTED, align="center")
        mark, words = rest.cut_left(22, 10)
        self._paint_mark(pen, mark, line)
        lines = 0 if not line.outcome else 1 if text_width(line.outcome, 14) <= words.w else 2
        title, outcome = words.middle(words.w, 21 + 16.5 * lines).cut_top(21)
        for tag, colour in _tags(line):
            place, title = title.cut_right(text_width(tag, 14, bold=True) + 4, 6)
            pen.text(tag, place, 14, colour, bold=True)
        ink = theme.MUTED if line.undone else theme.PAPER
        taken = pen.text(line.text, title, 18, ink, bold=not line.undone, elide=True)
        if line.undone:
            pen.plate(taken.middle(taken.w, 1.5), faded(ink, 0.7), 0)
        pen.text(line.outcome, outcome, 14, theme.MUTED, lines=lines, elide=True)

    def _paint_mark(self, pen: Pen, box: Rect, line: LogLine) -> None:
        if line.correction:
            pen.art("hand", box, theme.ICE)
        elif self.seat is None:
            pen.art("play", box.middle(18), theme.MUTED)
        else:
            pen.art("robot" if line.by_stand_in else shape_of(self.seat), box, colour_of(self.seat))


def _tags(line: LogLine) -> list[tuple[str, theme.Colour]]:
    tags = ((line.undone, _("undone"), theme.STONE), (line.correction, _("correction"), theme.ICE))
    return [(tag, colour) for due, tag, colour in tags if due]


class NetChange(Tappable):
    """What to do with the real pieces, or else a `note`. A tap shows it large."""

    changes = ListProperty()
    note = StringProperty()

    def paint(self, pen: Pen) -> None:
        pen.plate(pen.box, theme.RAISED if self.changes else theme.PANEL)
        box = pen.box.inset(12, 8)
        if not self.changes:
            picture, words = box.middle(box.w, 190).cut_top(56, 16)
            pen.art("undo", picture, theme.LINE)
            pen.text(self.note, words, 18, theme.MUTED, align="center", lines=0, top=True)
            return
        heading, box = box.cut_top(32, 6)
        mark, title = heading.cut_left(24, 8)
        pen.art("hand", mark, theme.GOLD)
        pen.text(_("On the real table"), title, 20, theme.GOLD, bold=True)
        roomy = sum(len(change) + 30 for change in self.changes) < 420
        text = ("\n\n" if roomy else "\n").join(f"• {change}" for change in self.changes)
        pen.text(text, box, 19, lines=0, top=True, elide=True)


class LogScreen(GamePage):
    layouts = ("controls",)

    _now: Snapshot | None = None
    _log: GameLog
    _pieces: AnyPosition
    """Where the game stood when the log was opened, as the real pieces still do."""

    def show(self, now: Snapshot) -> None:
        opening = self._now is None
        self._now, self._log = brief(now), GameLog(brief(now))
        if opening:
            self._pieces = now.position
            self._lay_out(now)
        self._fill()
        change = self.ids.change
        change.changes = now.game.words.difference(self._pieces.state, now.state, self._now.names)
        moved = now.position.number != self._pieces.number
        change.note = (
            _("The real pieces stay as they are.") if moved else _("Tap a line to take the game back to it.")
        )

    def _lay_out(self, now: Snapshot) -> None:
        self._rows = [LogRow() for _row in range(ROWS)]
        for row in self._rows:
            row.bind(on_tap=self._jump)
            self.ids.rows.add_widget(row)
        self.ids.pager.page = (now.position.number + self._blanks) // ROWS
        self.ids.pager.bind(page=lambda *_page: self._fill())

    @property
    def _blanks(self) -> int:
        """Pages are cut from the end, so that the newest is full."""
        return -len(self._log) % ROWS if len(self._log) > ROWS else 0

    def _fill(self) -> None:
        assert self._now is not None
        places = self.ids.pager.count(len(self._log) + self._blanks, ROWS)
        lines = [self._log.line(place - self._blanks) for place in places if place >= self._blanks]
        for row, line in zip(self._rows, [*lines, *[None] * ROWS], strict=False):
            row.line, row.opacity = line, int(line is not None)
            if line is not None:
                row.seat = self._now.seats[line.seat - 1] if line.seat else None
                row.chosen = line.number == self._now.position.number
                row.fill = theme.NIGHT if line.undone else theme.RAISED if row.chosen else theme.PANEL
                row.meaning, row.help = line.number, f"{line.text}\n{line.outcome}".strip()

    def _jump(self, row: LogRow) -> None:
        engine, number = self.app.engine, row.line.number
        engine.do(lambda: engine.table.jump(number, self._pieces))
