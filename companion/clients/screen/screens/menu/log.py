"""The game log, where a tap on a line rewinds to it, and its pencil changes it."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from kivy.factory import Factory
from kivy.properties import ListProperty, ObjectProperty, StringProperty

from companion.clients.screen.draw.geometry import Rect
from companion.clients.screen.draw.pen import Pen, faded, lines_needed, text_width
from companion.clients.screen.screens.screen import GamePage
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.key import Key, Tappable
from companion.core.language import _
from companion.engine.commands import ReadLog, Rewind, Undo
from companion.engine.view.log import LogLine
from companion.engine.view.model import TOUCHSCREEN, GameView
from kv import theme

ROWS = 7
MORE_HEIGHT, TOTAL_HEIGHT = 22, 20


class LogRow(Key):
    """`chosen` rings the line that the game stands at."""

    line = ObjectProperty(None, allownone=True)
    seat = ObjectProperty(None, allownone=True)

    def show(self, line: LogLine, game: GameView) -> None:
        self.line, self.seat = line, game.seats[line.seat - 1] if line.seat else None
        self.fill = theme.NIGHT if line.undone else theme.RAISED if self.chosen else theme.PANEL
        self.meaning, self.help = line.number, f"{line.text}\n{line.outcome}".strip()
        self.why = _("This move could not be kept after the change.") if line.dropped else ""

    def paint(self, pen: Pen) -> None:
        line: LogLine | None = self.line
        if line is None:
            return
        self.paint_ground(pen)
        if line.undone:
            pen.plate(pen.box, faded(theme.LINE, 0.6), outline=1)
        number, rest = pen.box.inset(6, 1).cut_left(max(26, 9 * len(str(line.number))), 6)
        pen.text("" if line.dropped else str(line.number or ""), number, 14, theme.MUTED, align="center")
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
    tags = (
        (line.undone and not line.dropped, _("undone"), theme.STONE),
        (line.dropped, _("dropped"), theme.FIRE),
        (line.changed, _("changed"), theme.MINT),
        (line.correction, _("correction"), theme.ICE),
    )
    return [(tag, colour) for due, tag, colour in tags if due]


class NetChange(Tappable):
    """What to do with the real pieces, or else a `note`. A tap shows it large."""

    steps = ListProperty()
    note = StringProperty()

    @property
    def changes(self) -> list[str]:
        return [f"{step.text} ({step.total})" if step.total else step.text for step in self.steps]

    def paint(self, pen: Pen) -> None:
        pen.plate(pen.box, theme.RAISED if self.steps else theme.PANEL)
        box = pen.box.inset(12, 8)
        if not self.steps:
            picture, words = box.middle(box.w, 190).cut_top(56, 16)
            pen.art("undo", picture, theme.LINE)
            pen.text(self.note, words, 18, theme.MUTED, align="center", lines=0, top=True)
            return
        heading, box = box.cut_top(32, 6)
        mark, title = heading.cut_left(24, 8)
        pen.art("hand", mark, theme.GOLD)
        pen.text(_("On the real table"), title, 20, theme.GOLD, bold=True)
        size = next((size for size in (20, 18) if sum(self._heights(size, box)) <= box.h), 16)
        heights = self._heights(size, box)
        room = box.h if sum(heights) <= box.h else box.h - MORE_HEIGHT
        fitting = sum(end <= room for end in accumulate(heights))
        for step, height in zip(self.steps[:fitting], heights, strict=False):
            row, box = box.cut_top(height)
            pen.plate(row.cut_top(1)[0], faded(theme.LINE, 0.6), 0)
            total, words = row.inset(0, 3).cut_bottom(TOTAL_HEIGHT * bool(step.total))
            pen.text(step.text, words, size, lines=0)
            if step.total and step.art:
                unit, total = total.cut_left(TOTAL_HEIGHT, 6)
                pen.art(step.art, unit.inset(1), theme.GOLD)
            pen.text(step.total, total, 16, theme.GOLD, bold=True, elide=True)
        if more := len(self.steps) - fitting:
            rest = _("Tap for {count} more").format(count=more)
            pen.text(rest, box.cut_bottom(MORE_HEIGHT)[0], 16, theme.GOLD, bold=True, align="center")

    def _heights(self, size: float, box: Rect) -> list[float]:
        return [
            1.2 * size * lines_needed(step.text, size, box.w) + TOTAL_HEIGHT * bool(step.total) + size - 8
            for step in self.steps
        ]


class LogScreen(GamePage):
    undo_words = StringProperty()

    _rows: Sequence[tuple[LogRow, Key]] = ()

    def show_game(self, game: GameView) -> None:
        if not self._rows:
            self._lay_out(game)
        self._fetch()
        change = self.ids.change
        change.steps = [step for step in game.card.steps if not step.done]
        change.note = _("Tap a line to take the game back to it, or its pencil to change that move.")
        self.undo_words = game.undo if game.change and game.change.undoable else ""

    def undo(self) -> None:
        self.app.send(Undo(self.game.revision))

    def _lay_out(self, game: GameView) -> None:
        self._rows = [(LogRow(opacity=0), Factory.PencilKey(opacity=0)) for _row in range(ROWS)]
        for row, pencil in self._rows:
            pencil.bind(on_tap=partial(self._change, row))
            row.bind(on_tap=lambda tapped: self.app.send(Rewind(tapped.line.number, self.game.revision)))
            self.ids.rows.add_widget(row)
            self.ids.rows.add_widget(pencil)
        self.ids.pager.page = (game.moves + self._blanks) // ROWS
        self.ids.pager.bind(page=lambda *_page: self._fetch())

    def _change(self, row: LogRow, _pencil: Key) -> None:
        self.app.go("change_move", line=row.line)

    @property
    def _lines(self) -> int:
        return 1 + self.game.moves_with_undone + (self.game.change.dropped if self.game.change else 0)

    @property
    def _blanks(self) -> int:
        """Pages are cut from the end, so that the newest is full."""
        return -self._lines % ROWS if self._lines > ROWS else 0

    def _fetch(self) -> None:
        blanks = self._blanks
        places = self.ids.pager.count(self._lines + blanks, ROWS)
        self.app.send(ReadLog(range(places[0] - blanks, places[-1] + 1 - blanks), TOUCHSCREEN), self._fill)

    def _fill(self, lines: tuple[LogLine, ...]) -> None:
        if not self.open:
            return
        for (row, pencil), line in zip(self._rows, [*lines, *[None] * ROWS], strict=False):
            row.opacity, pencil.opacity = int(line is not None), int(line is not None and line.changeable)
            if line is not None:
                row.chosen, pencil.meaning = line.number == self.game.moves, f"change {line.number}"
                row.show(line, self.game)
