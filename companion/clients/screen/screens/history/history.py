"""The past games, newest first. Only the page in view is read from the store."""

from functools import partial

from kivy.properties import ObjectProperty, StringProperty

from companion.clients.screen.draw.geometry import Rect
from companion.clients.screen.draw.pen import Pen, blend, text_width
from companion.clients.screen.screens.screen import Page, date_words
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.key import Tappable
from companion.core.game import length_words
from companion.core.language import _, listed, ngettext
from companion.engine.view.names import brief_names
from companion.storage.history import Summary, count_past_games, past_games, rule_words
from companion.storage.store import Store
from kv import theme

ROWS = 6


class PastGameRow(Tappable):
    summary = ObjectProperty(None, allownone=True)
    title = StringProperty()
    rules = StringProperty()

    def paint(self, pen: Pen) -> None:
        game: Summary | None = self.summary
        if game is None:
            return
        pen.plate(pen.box, blend(theme.PANEL, theme.PAPER, 0.1 * self.down))
        cover, rest = pen.box.inset(8, 6).cut_left(52, 10)
        pen.art(game.setup.game, cover)
        facts, rest = rest.cut_left(262, 6)
        title, when = facts.middle(facts.w, 58 if self.rules else 44).cut_top(24)
        if self.rules:
            rules, when = when.cut_bottom(17)
            pen.text(self.rules, rules, 14, theme.MUTED, elide=True)
        pen.text(self.title, title, 19, bold=True)
        length = length_words(game.progress.cursor, game.progress.elapsed)
        detail, colour = (_("Does not replay"), theme.GOLD) if game.does_not_replay else (length, theme.MUTED)
        pen.text(f"{date_words(game.setup.date)} • {detail}", when, 14, colour)
        result, players = rest.cut_right(160, 6)
        _paint_players(pen, players, game)
        _paint_result(pen, result.middle(result.w, 42), game)


def _paint_players(pen: Pen, box: Rect, game: Summary) -> None:
    cells = [cell for row in box.rows(-(-len(game.seats) // 2)) for cell in row.columns(2, 10)]
    names = brief_names(game.setup, game.seats).values()
    for cell, seat, name, score in zip(cells, game.seats, names, game.scores, strict=False):
        mark, words = cell.cut_left(14, 5)
        pen.art(shape_of(seat), mark, colour_of(seat))
        points = "" if score is None else str(score)
        taken = pen.text(name, words.cut_right(text_width(points, 16, bold=True), 5)[1], 16, elide=True)
        pen.text(points, words.cut_left(taken.w, 5)[1], 16, theme.GOLD, bold=True)


def _paint_result(pen: Pen, box: Rect, game: Summary) -> None:
    winners, names = game.progress.winners, brief_names(game.setup, game.seats)
    if not winners:
        pen.plate(box, theme.LINE, 21, outline=2)
        pen.text(_("Abandoned"), box.inset(8, 0), 16, theme.MUTED, align="center")
        return
    pen.plate(box, colour_of(game.seats[winners[0] - 1]) if len(winners) == 1 else theme.GOLD, 21)
    mark, words = box.inset(12, 2).cut_left(24, 8)
    pen.art("trophy", mark, theme.NIGHT)
    winning = listed([names[seat] for seat in winners])
    pen.text(winning, words, 19, theme.NIGHT, bold=True, lines=min(2, len(winners)), elide=True)


class HistoryScreen(Page):
    def enter(self, page: int = 0) -> None:
        self.title = _("History")
        self._rows = [PastGameRow(opacity=0) for _row in range(ROWS)]
        for row in self._rows:
            row.bind(on_tap=lambda tapped: self.app.go("review", game_id=tapped.summary.id))
            self.ids.games.add_widget(row)
        self.ids.pager.page = page
        self.ids.pager.bind(page=self._fetch)
        self._fetch()

    def _fetch(self, *_args: object) -> None:
        page = self.ids.pager.page
        self.app.remember(page=page)
        self.ask(partial(_read_page, page), lambda found: self._show(page, *found))

    def _show(self, page: int, count: int, games: list[Summary]) -> None:
        self.ids.pager.count(count, ROWS)
        if page != self.ids.pager.page:
            return
        self.ids.games.empty = not count
        if count:
            total = ngettext("{count} game", "{count} games", count).format(count=count)
            self.title = f"{_('History')} • {total}"
        for index, row in enumerate(self._rows):
            row.summary = games[index] if index < len(games) else None
            if row.summary:
                kind = self.app.games[row.summary.setup.game]
                row.title, row.rules = kind.title, " • ".join(rule_words(kind, row.summary.setup))
            row.opacity, row.meaning = (1, row.summary.id) if row.summary else (0, None)


def _read_page(page: int, store: Store) -> tuple[int, list[Summary]]:
    return count_past_games(store), past_games(store, page * ROWS, ROWS)
