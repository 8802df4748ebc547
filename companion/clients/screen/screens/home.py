"""The home screen, with each game's cover and a game to continue, and the list of unfinished games."""

from functools import partial

from kivy.properties import NumericProperty, ObjectProperty, StringProperty

from companion.clients.screen.base_app import BaseApp
from companion.clients.screen.draw.painted import Plate
from companion.clients.screen.draw.pen import Pen, blend
from companion.clients.screen.screens import Page, Screen, date_words
from companion.clients.screen.widgets import Choice, set_children
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.key import Tappable
from companion.core.game import Game, length_words
from companion.core.language import _, listed
from companion.core.parts import needed
from companion.core.parts.guide import guide_of
from companion.engine.commands import Command, Pause, PutAside, StartLesson
from companion.engine.view.names import brief_names
from companion.storage.history import Summary, count_unfinished_games, unfinished_games
from companion.storage.store import Store
from kv import theme

UNFINISHED_ROWS = 5


class Cover(Tappable):
    """A game's picture. A tap starts one."""

    game = ObjectProperty()

    def paint(self, pen: Pen) -> None:
        game: Game = self.game
        pen.plate(pen.box, theme.KEY if self.down else theme.RAISED)
        call, rest = pen.box.inset(12).cut_bottom(48, 10)
        picture, words = rest.cut_left(min(rest.h, 156, rest.w * 0.44), 14)
        pen.art(game.key, picture)
        title, words = words.middle(words.w, min(words.h, 176)).cut_top(68, 2)
        pen.text(game.title, title, 28, bold=True, lines=2)
        players, blurb = words.cut_top(22, 4)
        span = _("{fewest} to {most} players").format(fewest=game.players[0], most=game.players[-1])
        pen.text(span, players, 16, theme.GOLD, bold=True)
        if guide := guide_of(game):
            pen.text(guide.blurb(), blurb, 16, theme.MUTED, lines=0, top=True)
        pen.plate(call, theme.GOLD)
        pen.text(_("New game"), call.inset(8, 0), 22, theme.NIGHT, bold=True, align="center")


class GameCard(Plate):
    """A game's cover, over the keys to learn it."""

    game = ObjectProperty()


class Continue(Tappable):
    summary = ObjectProperty(None, allownone=True)
    games = ObjectProperty({})

    def paint(self, pen: Pen) -> None:
        if self.summary is None:
            return
        summary: Summary = self.summary
        pen.plate(pen.box, blend(theme.MINT, theme.NIGHT, 0.2 * self.down))
        mark, rest = pen.box.inset(16, 6).cut_left(26, 14)
        pen.art("play", mark, theme.NIGHT)
        shapes, rest = rest.cut_right(30 * len(summary.seats) + 12, 10)
        pen.plate(shapes.middle(shapes.w, 38), theme.NIGHT, 19)
        for seat, box in zip(summary.seats, shapes.inset(6).columns(len(summary.seats)), strict=True):
            pen.art(shape_of(seat), box.middle(20), colour_of(seat))
        title, detail = rest.cut_top(rest.h * 0.56)
        game = self.games[summary.setup.game].title
        pen.text(_("Continue {game}").format(game=game), title, 22, theme.NIGHT, bold=True)
        moves = _("Does not replay") if summary.does_not_replay else length_words(summary.progress.cursor)
        pen.text(f"{moves} • {_players(summary)}", detail, 15, theme.NIGHT, elide=True)


def teach(app: BaseApp, game: Game) -> None:
    """Starts a game's lesson, asking which if it has several."""
    lessons = needed(guide_of(game)).lessons()
    first, *others = (
        Choice(lesson.title(), partial(app.send, StartLesson(game.key, number)))
        for number, lesson in enumerate(lessons)
    )
    if others:
        text = _("Each takes under three minutes. If the game is new to you, take the first.")
        app.question(_("Which lesson?"), text, first._replace(fill=theme.GOLD), *others)
    else:
        app.send(StartLesson(game.key))


class HomeScreen(Screen):
    latest = ObjectProperty(None, allownone=True)
    unfinished = NumericProperty(0)

    def enter(self) -> None:
        if self.app.view.game is not None:  # It could not be drawn.
            self.app.send(Pause(True))
        for game in self.app.games.values():
            self.ids.covers.add_widget(GameCard(game=game))
        self.ask(partial(_read_unfinished, 0, 1), self._offer)

    def teach(self, game: Game) -> None:
        teach(self.app, game)

    def _offer(self, found: tuple[int, list[Summary]]) -> None:
        self.unfinished, games = found
        self.latest = games[0] if games else None


class UnfinishedRow(Plate):
    summary = ObjectProperty()
    title = StringProperty()

    def paint(self, pen: Pen) -> None:
        summary: Summary = self.summary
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
    """The unfinished games."""

    def enter(self) -> None:
        """Reads the page in view from the store."""
        self.ask(partial(_read_unfinished, self.ids.pager.page, UNFINISHED_ROWS), self._show)

    def send(self, command: Command) -> None:
        self.app.send(command)
        self.enter()

    def ask_to_delete(self, row: UnfinishedRow) -> None:
        summary: Summary = row.summary
        self.app.question(
            _("Delete this game for good?"),
            f"{row.title}  •  {_extent(summary)}\n{_players(summary)}",
            Choice(_("Keep it")),
            Choice(_("Delete"), partial(self.send, PutAside("delete", summary.id)), theme.FIRE, "bin"),
        )

    def _show(self, found: tuple[int, list[Summary]]) -> None:
        count, summaries = found
        rows = [
            UnfinishedRow(summary=each, title=self.app.games[each.setup.game].title) for each in summaries
        ]
        set_children(self.ids.rows, rows, UNFINISHED_ROWS)
        self.ids.rows.empty = not count
        self.ids.pager.count(count, UNFINISHED_ROWS)


def _read_unfinished(page: int, rows: int, store: Store) -> tuple[int, list[Summary]]:
    return count_unfinished_games(store), unfinished_games(store, page * rows, rows)


def _players(summary: Summary) -> str:
    return listed(list(brief_names(summary.setup, summary.seats).values()))
