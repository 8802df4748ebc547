"""A past game: its result, and its moves on its own board."""

from functools import partial

from kivy.properties import BooleanProperty, NumericProperty, StringProperty

from companion.clients.screen.boards.board import Board
from companion.clients.screen.boards.plain import make_board
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.screens.screen import Page, date_words, last_move_words
from companion.clients.screen.widgets.key import Tappable
from companion.clients.screen.widgets.sheet import Choice
from companion.clients.screen.widgets.story import StoryPanel
from companion.core.language import _
from companion.engine.commands import PutAside, Resume
from companion.engine.view.game import PastGame
from companion.storage.store import Store
from kv import theme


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

    _past: PastGame | None = None
    _board: Board | None = None
    _story: StoryPanel | None = None

    def enter(self, game_id: str, number: int = 0, telling: bool = True) -> None:
        self._game_id, self.number, self.telling = game_id, number, telling
        self.ask(partial(_read_game, game_id), self._open)

    def step_to(self, number: int) -> None:
        self.number = max(0, min(self.moves, number))
        self._show()

    def tell(self, telling: bool) -> None:
        self.telling = telling
        self._show()

    def take_up(self) -> None:
        """An abandoned game plays on. A finished one opens on its result, from which it can be undone."""
        self.app.send(Resume(self._game_id))

    def ask_to_delete(self) -> None:
        self.app.question(
            _("Delete this game?"),
            _("It leaves the history and the standings for good."),
            Choice(_("Keep it")),
            Choice(_("Delete"), self._delete, theme.FIRE, "bin"),
        )

    def _delete(self) -> None:
        self.app.send(PutAside("delete", self._game_id), self.app.back)

    def _open(self, past: PastGame | None) -> None:
        if past is None:
            self.app.back()
            self.app.say(_("That game is no longer in the history."))
            return
        self._past, self.moves, start = past, past.moves, past.after(0)
        self.title = f"{self.app.games[start.key].title} • {date_words(start.setup.date)}"
        self.step_to(self.number)

    def _show(self) -> None:
        if self._past is None:
            return
        self.app.remember(number=self.number, telling=self.telling)
        shown = self._story_panel(self._past) if self.telling else self._board_at(self._past)
        if shown.parent is None:
            self.ids.stage.clear_widgets()
            self.ids.stage.add_widget(shown)

    def _story_panel(self, past: PastGame) -> StoryPanel:
        if self._story is None:
            self._story = StoryPanel()
            self._story.tell(past.ending())
        return self._story

    def _board_at(self, past: PastGame) -> Board:
        game, caption = past.after(self.number), self.ids.caption
        board = self._board = self._board or make_board(self.app, self.app.games[game.key])
        board.live, board.view = False, game
        board.show()
        caption.text, outcome = last_move_words(game)
        caption.detail = outcome or game.headline
        caption.share = self.number / max(1, self.moves)
        return board


def _read_game(game_id: str, store: Store) -> PastGame | None:
    try:
        return PastGame(store, game_id)
    except KeyError:
        return None
