"""The game log, where a tap on a line rewinds to it, and its pencil changes it or puts a move before it."""

from collections.abc import Sequence
from functools import partial

from kivy.factory import Factory
from kivy.properties import ListProperty, ObjectProperty, StringProperty

from companion.clients.screen.draw.geometry import Rect
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, faded, lines_needed, text_width
from companion.clients.screen.screens import GamePage
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.controls import Segment
from companion.clients.screen.widgets.key import Key
from companion.core.language import _, ngettext
from companion.engine.commands import ChangeMove, Rewind
from companion.engine.view.log import LogLine, alternatives, log_lines
from companion.engine.view.model import GameView
from kv import theme

ROWS = 7
PER_PAGE = 12


class LogRow(Key):
    """A line of the log. `chosen` rings the one that the game stands at."""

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


class Totals(Painted):
    """What should now be on the real table, or with no `lines` a `note`."""

    lines = ListProperty()
    note = StringProperty()

    def paint(self, pen: Pen) -> None:
        pen.plate(pen.box, theme.RAISED if self.lines else theme.PANEL)
        box = pen.box.inset(12, 8)
        if not self.lines:
            picture, words = box.middle(box.w, 210).cut_top(56, 16)
            pen.art("undo", picture, theme.LINE)
            pen.text(self.note, words, 18, theme.MUTED, align="center", lines=0, top=True)
            return
        heading, box = box.cut_top(32, 6)
        mark, title = heading.cut_left(24, 8)
        pen.art("hand", mark, theme.GOLD)
        pen.text(_("On the real table"), title, 20, theme.GOLD, bold=True)
        size = next((size for size in (20, 18, 16) if sum(self._heights(size, box)) <= box.h), 14)
        for line, height in zip(self.lines, self._heights(size, box), strict=True):
            row, box = box.cut_top(min(height, box.h))
            if row.h > size:
                pen.plate(row.cut_top(1)[0], faded(theme.LINE, 0.6), 0)
                pen.text(line, row, size, lines=0, elide=True)

    def _heights(self, size: float, box: Rect) -> list[float]:
        return [1.2 * size * lines_needed(line, size, box.w) + size - 6 for line in self.lines]


class LogScreen(GamePage):
    undo_words = StringProperty()

    _rows: Sequence[tuple[LogRow, Key]] = ()

    def show_game(self, game: GameView) -> None:
        if not self._rows:
            self._lay_out(game)
        self._fill()
        self.ids.totals.lines = [line.text.replace(" · ", "\n") for line in game.card.totals]
        self.undo_words = game.undo if game.change and game.change.undoable else ""

    def _lay_out(self, game: GameView) -> None:
        self._rows = [(LogRow(opacity=0), Factory.PencilKey(opacity=0)) for _row in range(ROWS)]
        for row, pencil in self._rows:
            pencil.bind(on_tap=partial(self._change, row))
            row.bind(on_tap=lambda tapped: self.app.send(Rewind(tapped.line.number, self.game.revision)))
            self.ids.rows.add_widget(row)
            self.ids.rows.add_widget(pencil)
        self.ids.pager.page = (game.moves + self._blanks) // ROWS
        self.ids.pager.bind(page=lambda *_page: self._fill())

    def _change(self, row: LogRow, _pencil: Key) -> None:
        self.app.go("change_move", line=row.line)

    @property
    def _lines(self) -> int:
        return 1 + self.game.moves_with_undone + (self.game.change.dropped if self.game.change else 0)

    @property
    def _blanks(self) -> int:
        """Pages are cut from the end, so that the newest is full."""
        return -self._lines % ROWS if self._lines > ROWS else 0

    def _fill(self) -> None:
        blanks = self._blanks
        places = self.ids.pager.count(self._lines + blanks, ROWS)
        lines = log_lines(self.app.state, range(places[0] - blanks, places[-1] + 1 - blanks))
        for (row, pencil), line in zip(self._rows, [*lines, *[None] * ROWS], strict=False):
            row.opacity, pencil.opacity = int(line is not None), int(line is not None and line.insertable)
            if line is not None:
                row.chosen, pencil.meaning = line.number == self.game.moves, f"change {line.number}"
                pencil.art = "pencil" if line.changeable else "plus"
                row.show(line, self.game)


class ChangeMoveScreen(GamePage):
    """The page that asks what a move in the log should have been, or what was forgotten before it."""

    layouts = ("screens/log",)

    def enter(self, line: LogLine) -> None:  # type: ignore[override]
        super().enter()
        self._line, self._revision = line, self.game.revision
        self.ids.made.show(line, self.game)
        ways = [Segment(False, _("Instead of it"), "pencil"), Segment(True, _("Before it"), "plus")]
        self.ids.ways.offer(ways if line.changeable else ways[1:], self._offer)
        self.ids.pager.bind(page=lambda *_page: self._fill())
        self._offer(not line.changeable)

    def _offer(self, insert: bool) -> None:
        number = self._line.number
        title = (
            _("What was forgotten before move {number}?")
            if insert
            else _("What should move {number} have been?")
        )
        self.title, self._insert = title.format(number=number), insert
        self._alternatives = alternatives(self.app.state, number, insert=insert)
        self.ids.ways.show(insert)
        self._fill()

    def _fill(self) -> None:
        grid, count = self.ids.alternatives, len(self._alternatives)
        grid.clear_widgets()
        grid.cols = 1 if count == 1 else 2 if count <= 6 else 3
        for move, text, art, about in self.ids.pager.page_of(self._alternatives, PER_PAGE):
            key = Key(text=text, meaning=move, font_size=20, art_size=34, align="left", elide=True)
            seat = self.game.seats[about - 1] if about else None
            key.art, key.tint = (art, None) if art or seat is None else (shape_of(seat), colour_of(seat))
            key.fill, key.help = theme.RAISED, text
            if count == 1:
                key.stacked, key.art_size, key.font_size = True, 72, 26
            key.bind(on_tap=self._change)
            grid.add_widget(key)

    def _change(self, key: Key) -> None:
        self.app.send(ChangeMove(self._line.number, key.meaning, self._revision, self._insert), self._changed)

    def _changed(self) -> None:
        game = self.app.view.game
        if not self.open or game is None or game.change is None:
            return
        self.app.back()
        if dropped := game.change.dropped:
            said = ngettext(
                "{count} later move could not be kept.", "{count} later moves could not be kept.", dropped
            )
            self.app.say(said.format(count=dropped))
