"""A past game: its result, its moves on its own board, corrections to it, and its code for BG Stats."""

from datetime import datetime
from functools import partial

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from companion.clients.screen.boards import Board, make_board
from companion.clients.screen.draw.painted import Row
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.screens import Page, date_words, in_background
from companion.clients.screen.screens.machine import stepped
from companion.clients.screen.screens.players import Vacancy
from companion.clients.screen.widgets import Choice, set_children
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.key import Tappable
from companion.clients.screen.widgets.qr_code import qr_picture
from companion.clients.screen.widgets.story import StoryPanel
from companion.core.language import _
from companion.core.parts import needed
from companion.core.setup import nameless
from companion.engine.commands import PutAside
from companion.engine.view.game import PastGame
from companion.engine.view.names import coloured
from companion.storage.history import Summary, correct_date, correct_seat, rule_words, summary_of
from companion.storage.matching import moment
from companion.storage.model import HUMAN
from companion.storage.store import Store
from kv import theme

YEARS = range(2000, 2100)


class Caption(Tappable):
    """A move and what it did, over a line that shows how far into the game it is."""

    text = StringProperty()
    detail = StringProperty()
    share = NumericProperty(0)

    def paint(self, pen: Pen) -> None:
        pen.plate(pen.box, theme.PANEL)
        track, words = pen.box.inset(12, 5).cut_bottom(4, 4)
        pen.plate(track, theme.KEY, 2)
        pen.plate(track._replace(w=track.w * self.share), theme.GOLD, 2)
        if self.detail:
            below, words = words.cut_bottom(18)
            pen.text(self.detail, below, 14, theme.MUTED, elide=True)
        pen.text(self.text, words, 18, bold=True, elide=True)


class ReviewScreen(Page):
    number = NumericProperty(0)
    moves = NumericProperty(0)
    telling = BooleanProperty(False)
    rules = StringProperty()
    link = StringProperty()

    _past: PastGame | None = None
    _board: Board | None = None
    _story: StoryPanel | None = None

    def enter(self, game_id: str, number: int = 0, telling: bool = True) -> None:
        self.game_id, self.number, self.telling = game_id, number, telling
        self.ask(partial(_read_game, game_id), self._open)

    def step_to(self, number: int) -> None:
        self.number = max(0, min(self.moves, number))
        self._show()

    def tell(self, telling: bool) -> None:
        self.telling = telling
        self._show()

    def ask_to_delete(self) -> None:
        deletion = PutAside("delete", self.game_id)
        self.app.question(
            _("Delete this game?"),
            _("It leaves the history and the standings for good."),
            Choice(_("Keep it")),
            Choice(_("Delete"), partial(self.app.send, deletion, self.app.back), theme.FIRE, "bin"),
        )

    def _open(self, past: PastGame | None) -> None:
        if past is None:
            self.app.back()
            self.app.say(_("That game is no longer in the history."))
            return
        self._past, self.moves, start = past, past.moves, past.after(0)
        self.title = f"{self.app.games[start.key].title} • {date_words(start.setup.date)}"
        self.rules = " • ".join(rule_words(self.app.games[start.key], start.setup)) or _("Rules as printed")
        self.step_to(self.number)

    def _show(self) -> None:
        if self._past is None:
            return
        self.app.remember(number=self.number, telling=self.telling)
        shown = self._story_panel(self._past) if self.telling else self._board_at(self._past)
        set_children(self.ids.stage, [shown])

    def _story_panel(self, past: PastGame) -> StoryPanel:
        if self._story is None:
            self._story = StoryPanel()
            self._story.tell(end := past.ending())
            self.link = needed(end.result).bg_stats
        return self._story

    def _board_at(self, past: PastGame) -> Board:
        game, caption = past.after(self.number), self.ids.caption
        board = self._board = self._board or make_board(self.app, self.app.games[game.key])
        board.live, board.view = False, game
        board.show()
        caption.text, *outcome = game.told or [_("Before the first move")]
        caption.detail = " ".join(outcome) or game.headline
        caption.share = self.number / max(1, self.moves)
        return board


def _read_game(game_id: str, store: Store) -> PastGame | None:
    try:
        return PastGame(store, game_id)
    except KeyError:
        return None


class SitterRow(Row):
    """A seat of a past game, with the key that takes its name away."""


class CorrectGameScreen(Page):
    """A past game's date, and who sat in each seat. A Pi with no network often has the wrong date."""

    layouts = ("screens/date",)

    when = ObjectProperty(datetime(YEARS[0], 1, 1), rebind=True)
    is_changed = BooleanProperty(False)

    def enter(self, game_id: str, when: datetime | None = None) -> None:
        self._game_id = game_id
        self._stored: datetime | None = None
        self.ask(partial(summary_of, game_id=game_id), partial(self._open, when))

    def step(self, field: str, step: int) -> None:
        self.show_day(stepped(self.when, field, step, YEARS))

    def show_day(self, when: datetime | None) -> None:
        """Sets the wheels, to today for None or a year that no game was played in."""
        self.when = when if when and when.year in YEARS else datetime.now()
        self.is_changed = self._stored is None or self._stored.date() != self.when.date()
        self.app.remember(when=self.when)

    def save_date(self) -> None:
        correction = partial(correct_date, game_id=self._game_id, day=self.when.date())
        self.ask(correction, lambda _none: self.app.back())

    def _open(self, when: datetime | None, game: Summary | None) -> None:
        if game is None:
            self.app.back()
            return
        self._stored = moment(game.setup.date)
        self.show_day(when or self._stored)
        self.ids.sitters.clear_widgets()
        for number, name in coloured(game.setup, game.seats).names.items():
            row, seat = SitterRow(), game.seats[number - 1]
            sitter, unname = row.ids.sitter, row.ids.unname
            sitter.text, sitter.art, sitter.tint = name, shape_of(seat), colour_of(seat)
            sitter.why = "" if seat.controller == HUMAN else _("A stand-in sat here.")
            unname.shown = not sitter.why and game.setup.players[number - 1] != nameless(number)
            vacancy = Vacancy(seat, game.seats, partial(self._seat, number))
            sitter.bind(on_tap=lambda _key, vacancy=vacancy: self.app.go("players", vacancy=vacancy))
            unname.bind(on_tap=lambda _key, number=number: self._seat(number, ""))
            self.ids.sitters.add_widget(row)

    def _seat(self, number: int, name: str) -> None:
        def correct(store: Store) -> Summary | None:
            correct_seat(store, self._game_id, number, name)
            return summary_of(store, self._game_id)

        self.ask(correct, partial(self._open, self.when))


class BgStatsScreen(Page):
    def enter(self, link: str) -> None:
        in_background(
            self.app, partial(qr_picture, link), lambda _picture: setattr(self.ids.code, "content", link)
        )
