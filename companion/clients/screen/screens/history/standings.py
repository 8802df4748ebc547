"""Wins, streaks and head-to-head for each player, by game and by period."""

from datetime import date
from functools import partial
from itertools import starmap

from kivy.properties import NumericProperty, ObjectProperty

from companion.clients.screen.draw.geometry import Rect
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.screens.screen import Page
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.controls import Segment
from companion.clients.screen.widgets.key import Key
from companion.core.language import _, ngettext
from companion.storage.history import TONIGHT
from companion.storage.model import Seat
from companion.storage.standings import Rivalry, Standing, standings
from kv import theme

ROWS = 6
RIVALS = 5


def _look(standing: Standing) -> tuple[str, theme.Colour]:
    """Only a saved player has a shape and a colour of their own."""
    if standing.player is None:
        return "person", theme.PAPER
    seat = Seat(standing.player.colour, standing.player.shape)
    return shape_of(seat), colour_of(seat)


class StandingRow(Key):
    standing = ObjectProperty(None, allownone=True)
    rank = NumericProperty(1)

    def paint(self, pen: Pen) -> None:
        standing: Standing | None = self.standing
        if standing is None:
            return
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
        mark, name = heading.cut_left(28, 10)
        pen.art(shape, mark, colour)
        pen.text(standing.name, name, 26, colour, bold=True, elide=True)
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
        pen.text(
            _("won – lost") if self.rivalries else _("no named rival yet"),
            key,
            14,
            theme.MUTED,
            align="right",
        )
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
        self._chosen = 0
        self._rows = [StandingRow(opacity=0, fill=theme.PANEL, rapid=True) for _row in range(ROWS)]
        for row in self._rows:
            row.bind(on_tap=lambda tapped: self._choose(tapped.meaning))
            self.ids.rows.add_widget(row)
        kinds = [Segment(key, each.title) for key, each in self.app.games.items()]
        self.ids.kinds.offer(
            [Segment(None, _("All games")), *kinds], lambda game: self._fetch(game, self._since)
        )
        periods = {TONIGHT: _("Tonight"), f"{date.today().year}-01-01": _("This year"), None: _("All time")}
        self.ids.periods.offer(
            list(starmap(Segment, periods.items())), lambda since: self._fetch(self._game, since)
        )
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
        self._table, self._chosen = table, 0
        self.ids.league.empty = not table
        self.ids.pager.page = 0
        self._choose(0)

    def _choose(self, index: int) -> None:
        self._chosen = index
        self.ids.rivals.page = 0
        self._show()

    def _show(self, *_args: object) -> None:
        table, record = self._table, self.ids.record
        on_page = self.ids.pager.count(len(table), ROWS)
        for index, row in enumerate(self._rows, on_page.start):
            row.standing = table[index] if index in on_page else None
            row.opacity, row.meaning, row.chosen = int(index in on_page), index, index == self._chosen
            if row.standing is not None:
                row.rank = 1 + sum(other.wins > row.standing.wins for other in table)
        record.standing = table[self._chosen] if table else None
        rivalries = record.standing.rivalries if table else ()
        record.rivalries = [rivalries[index] for index in self.ids.rivals.count(len(rivalries), RIVALS)]
