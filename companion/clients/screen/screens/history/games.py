"""The unfinished games."""

from functools import partial

from kivy.properties import ObjectProperty, StringProperty

from companion.clients.screen.draw.painted import Plate
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.screens.screen import Page, date_words
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.key import Key
from companion.clients.screen.widgets.sheet import Choice
from companion.core.game import length_words
from companion.core.language import _, listed
from companion.engine.commands import PutAside, Resume
from companion.engine.view.names import brief_names
from companion.storage.history import Summary, count_unfinished_games, unfinished_games
from companion.storage.store import Store
from kv import theme

ROWS = 5


class UnfinishedRow(Plate):
    summary = ObjectProperty(None, allownone=True)
    title = StringProperty()

    def paint(self, pen: Pen) -> None:
        summary: Summary | None = self.summary
        if summary is None:
            return
        super().paint(pen)
        picture, words = pen.box.inset(8, 6).cut_right(216)[1].cut_left(68, 12)
        pen.art(summary.setup.game, picture)
        above, below = words.middle(words.w, 58).cut_top(30, 4)
        title = pen.text(self.title, above, 21, bold=True)
        beside = above.cut_left(title.w, 14)[1].moved(0, 1)
        if summary.does_not_replay:
            pen.text(_("Does not replay"), beside, 17, theme.GOLD, bold=True)
        else:
            pen.text(_extent(summary), beside, 15, theme.MUTED)
        widest = below.w / len(summary.seats)
        for seat, name in zip(summary.seats, brief_names(summary.setup, summary.seats).values(), strict=True):
            mark, below = below.cut_left(16, 4)
            pen.art(shape_of(seat), mark, colour_of(seat))
            taken = pen.text(name, below._replace(w=widest - 28), 17, colour_of(seat), elide=True)
            below = below.cut_left(taken.w, min(16, widest - 20 - taken.w))[1]


def _extent(summary: Summary) -> str:
    return f"{length_words(summary.progress.cursor)}  •  {date_words(summary.setup.date)}"


class GamesScreen(Page):
    def enter(self) -> None:
        self._rows = [UnfinishedRow() for _row in range(ROWS)]
        for row in self._rows:
            row.ids.resume.bind(on_tap=partial(self._resume, row))
            row.ids.delete.bind(on_tap=partial(self._ask_to_delete, row))
            self.ids.rows.add_widget(row)
        self.ids.pager.bind(page=lambda *_page: self._load())
        self._load()

    def _load(self) -> None:
        first = self.ids.pager.page * ROWS

        def read(store: Store) -> tuple[int, list[Summary]]:
            return count_unfinished_games(store), unfinished_games(store, first, ROWS)

        self.ask(read, lambda found: self._show(*found))

    def _show(self, count: int, summaries: list[Summary]) -> None:
        self.ids.rows.empty = not count
        for row, summary in zip(self._rows, [*summaries, *[None] * ROWS], strict=False):
            row.summary, row.title = summary, self.app.games[summary.setup.game].title if summary else ""
        self.ids.pager.count(count, ROWS)

    def _resume(self, row: UnfinishedRow, _key: Key) -> None:
        self.app.send(Resume(row.summary.id))
        self._load()

    def _ask_to_delete(self, row: UnfinishedRow, _key: Key) -> None:
        summary: Summary = row.summary
        players = listed(list(brief_names(summary.setup, summary.seats).values()))
        self.app.question(
            _("Delete this game for good?"),
            f"{row.title}  •  {_extent(summary)}\n{players}",
            Choice(_("Keep it")),
            Choice(_("Delete"), partial(self._delete, summary.id), theme.FIRE, "bin"),
        )

    def _delete(self, game_id: str) -> None:
        self.app.send(PutAside("delete", game_id))
        self._load()
