"""The history: the past games, newest first, and the players' standings by game and by period."""

from datetime import date
from functools import partial
from itertools import starmap

from kivy.properties import NumericProperty, ObjectProperty

from companion.clients.screen.draw.geometry import Rect
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, blend, text_width
from companion.clients.screen.screens import Page, date_words
from companion.clients.screen.widgets import set_children
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.controls import Segment
from companion.clients.screen.widgets.key import Key, Tappable
from companion.core.game import length_words
from companion.core.language import _, listed, ngettext
from companion.engine.view.names import brief_names
from companion.storage.history import TONIGHT, Summary, count_past_games, past_games, rule_words
from companion.storage.model import Seat
from companion.storage.standings import Rivalry, Standing, standings
from companion.storage.store import Store
from kv import theme

ROWS = 6
RIVALS = 5


class PastGameRow(Tappable):
    summary = ObjectProperty()
    kind = ObjectProperty()

    def paint(self, pen: Pen) -> None:
        game: Summary = self.summary
        house_rules = " • ".join(rule_words(self.kind, game.setup))
        pen.plate(pen.box, blend(theme.PANEL, theme.PAPER, 0.1 * self.down))
        cover, rest = pen.box.inset(8, 6).cut_left(52, 10)
        pen.art(game.setup.game, cover)
        facts, rest = rest.cut_left(262, 6)
        title, when = facts.middle(facts.w, 58 if house_rules else 44).cut_top(24)
        if house_rules:
            rules, when = when.cut_bottom(17)
            pen.text(house_rules, rules, 14, theme.MUTED, elide=True)
        pen.text(self.kind.title, title, 19, bold=True)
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
        set_children(self.ids.games, map(self._row, games), ROWS)

    def _row(self, game: Summary) -> PastGameRow:
        row = PastGameRow(summary=game, kind=self.app.games[game.setup.game], meaning=game.id)
        row.bind(on_tap=lambda _row: self.app.go("review", game_id=game.id))
        return row


def _read_page(page: int, store: Store) -> tuple[int, list[Summary]]:
    return count_past_games(store), past_games(store, page * ROWS, ROWS)


def _look(standing: Standing) -> tuple[str, theme.Colour]:
    """Only a saved player has a shape and a colour of their own."""
    if standing.player is None:
        return "person", theme.PAPER
    seat = Seat(standing.player.colour, standing.player.shape)
    return shape_of(seat), colour_of(seat)


class StandingRow(Key):
    standing = ObjectProperty()
    rank = NumericProperty(1)

    def paint(self, pen: Pen) -> None:
        standing: Standing = self.standing
        self.paint_ground(pen)
        shape, colour = _look(standing)
        rank, rest = pen.box.inset(10, 5).cut_left(24, 4)
        pen.text(str(self.rank), rank, 18, theme.MUTED, bold=True, align="center")
        mark, rest = rest.cut_left(24, 10)
        pen.art(shape, mark, colour)
        prize, rest = rest.cut_right(20, 4)
        pen.art("trophy", prize, theme.GOLD)
        wins = pen.text(str(standing.wins), rest, 30, theme.GOLD, bold=True, align="right")
        games, name = rest.cut_right(wins.w, 8)[1].cut_bottom(20)
        pen.text(standing.name, name, 20, colour, bold=True, elide=True)
        played = ngettext("{count} game", "{count} games", standing.games).format(count=standing.games)
        pen.text(played, games, 14, theme.MUTED)


class PlayerResults(Painted):
    """One player's figures, and how they fare against each of `rivalries`."""

    standing = ObjectProperty(None, allownone=True)
    rivalries = ObjectProperty(())

    def paint(self, pen: Pen) -> None:
        standing: Standing | None = self.standing
        if standing is None:
            return
        pen.plate(pen.box, theme.PANEL)
        shape, colour = _look(standing)
        heading, rest = pen.box.inset(12, 6).cut_top(40, 4)
        pen.label(shape, standing.name, heading, 26, colour, elide=True)
        tiles, rest = rest.cut_top(84, 4)
        figures = (
            (f"{standing.wins / standing.games:.0%}", _("games won")),
            (str(standing.streak), _("streak now")),
            (str(standing.best_streak), _("best streak")),
        )
        for tile, (figure, label) in zip(tiles.columns(len(figures), 6), figures, strict=True):
            pen.plate(tile, theme.NIGHT)
            below, above = tile.inset(4, 6).cut_bottom(22)
            pen.text(figure, above, 40, bold=True, align="center")
            pen.text(label, below, 15, theme.MUTED, align="center")
        caption, rest = rest.cut_top(34)
        title, key = caption.columns(2)
        pen.text(_("Head to head"), title, 18, theme.GOLD, bold=True)
        legend = _("won – lost") if self.rivalries else _("no named rival yet")
        pen.text(legend, key, 14, theme.MUTED, align="right")
        for row, rivalry in zip(rest.rows(RIVALS), self.rivalries, strict=False):
            _paint_rivalry(pen, row, rivalry, colour)


def _paint_rivalry(pen: Pen, row: Rect, rivalry: Rivalry, colour: theme.Colour) -> None:
    name, rest = row.cut_left(130, 8)
    score, bar = rest.cut_right(100, 8)
    pen.text(rivalry.name, name, 18, elide=True)
    pen.text(f"{rivalry.wins} – {rivalry.losses}", score, 20, bold=True, align="right")
    bar = bar.middle(bar.w, 14)
    pen.plate(bar, theme.NIGHT, 7)
    pen.plate(bar.cut_left(bar.w * rivalry.wins / rivalry.games)[0], colour, 7)
    pen.plate(bar.cut_right(bar.w * rivalry.losses / rivalry.games)[0], theme.LINE, 7)


class StandingsScreen(Page):
    def enter(self, game: str | None = None, since: str | None = None) -> None:
        self._table: list[Standing] = []
        kinds = [Segment(key, each.title) for key, each in self.app.games.items()]
        self.ids.kinds.offer(
            [Segment(None, _("All games")), *kinds], lambda key: self._fetch(key, self._since)
        )
        periods = {TONIGHT: _("Tonight"), f"{date.today().year}-01-01": _("This year"), None: _("All time")}
        self.ids.periods.offer(starmap(Segment, periods.items()), lambda day: self._fetch(self._game, day))
        self.ids.pager.bind(page=lambda _pager, page: self._choose(page * ROWS))
        self.ids.rivals.bind(page=self._show)
        self._fetch(game, since)

    def _fetch(self, game: str | None, since: str | None) -> None:
        self._game, self._since = game, since
        self.app.remember(game=game, since=since)
        self.ids.kinds.show(game)
        self.ids.periods.show(since)
        self.ask(partial(standings, game=game, since=since), self._hear)

    def _hear(self, table: list[Standing]) -> None:
        self._table = table
        self.ids.league.empty = not table
        self.ids.pager.page = 0
        self._choose(0)

    def _choose(self, index: int) -> None:
        self._chosen = index
        self.ids.rivals.page = 0
        self._show()

    def _show(self, *_args: object) -> None:
        table, record = self._table, self.ids.record
        set_children(self.ids.rows, map(self._row, self.ids.pager.count(len(table), ROWS)), ROWS)
        record.standing = table[self._chosen] if table else None
        record.rivalries = self.ids.rivals.page_of(record.standing.rivalries if table else (), RIVALS)

    def _row(self, index: int) -> StandingRow:
        standing = self._table[index]
        rank = 1 + sum(other.wins > standing.wins for other in self._table)
        row = StandingRow(standing=standing, rank=rank, meaning=index, fill=theme.PANEL, rapid=True)
        row.chosen = index == self._chosen
        row.bind(on_tap=lambda _row: self._choose(index))
        return row
