"""The home screen: a game to continue, and each game's cover."""

from functools import partial

from kivy.properties import NumericProperty, ObjectProperty

from companion.clients.screen.base_app import BaseApp
from companion.clients.screen.draw.painted import Plate
from companion.clients.screen.draw.pen import Pen, blend
from companion.clients.screen.screens.screen import Screen
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.key import Tappable
from companion.clients.screen.widgets.sheet import Choice
from companion.core.game import Game, length_words
from companion.core.language import _, listed
from companion.core.parts import needed
from companion.core.parts.guide import guide_of
from companion.engine.commands import OpenLobby, Pause, Resume, StartLesson
from companion.engine.view.names import brief_names
from companion.storage.history import Summary, count_unfinished_games, unfinished_games
from kv import theme


class Cover(Tappable):
    """A game's picture. A tap starts one."""

    game = ObjectProperty(None, allownone=True)

    def paint(self, pen: Pen) -> None:
        if self.game is None:
            return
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
    game = ObjectProperty(None, allownone=True)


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
        names = listed(list(brief_names(summary.setup, summary.seats).values()))
        pen.text(f"{moves} • {names}", detail, 15, theme.NIGHT, elide=True)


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
        self.ids.resume.games = self.app.games
        if self.app.view.game is not None:  # It could not be drawn.
            self.app.send(Pause(True))
        for game in self.app.games.values():
            card = GameCard(game=game)
            card.ids.cover.bind(on_tap=partial(self._new_game, game))
            self.ids.covers.add_widget(card)
        self.ask(lambda store: (count_unfinished_games(store), unfinished_games(store, 0, 1)), self._offer)

    def resume(self) -> None:
        self.app.send(Resume(self.latest.id))

    def teach(self, game: Game) -> None:
        teach(self.app, game)

    def _offer(self, found: tuple[int, list[Summary]]) -> None:
        self.unfinished, games = found
        self.latest = games[0] if games else None

    def _new_game(self, game: Game, _cover: Cover) -> None:
        self.app.send(OpenLobby(game.key))
