"""A past game, stepped through on its own board, or told as a story."""

from functools import partial

from kivy.properties import BooleanProperty, NumericProperty, StringProperty

from companion.core.language import _
from companion.parts import needed
from companion.store.players import Roster
from companion.store.store import Store
from companion.ui.boards.board import Board, screen_of
from companion.ui.draw.pen import Pen
from companion.ui.screens.past_words import date_words, last_move_words
from companion.ui.screens.screen import Page
from companion.ui.widgets.key import Tappable
from companion.ui.widgets.sheet import Choice
from companion.ui.widgets.story import StoryView
from companion.view.names import brief
from companion.view.snapshot import Cause, Snapshot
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

    _end: Snapshot | None = None
    _board: Board | None = None
    _story: StoryView | None = None

    def enter(self, game_id: str, number: int = 0, telling: bool = False) -> None:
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
        engine = self.app.engine
        engine.do(partial(engine.table.resume, self._game_id))

    def ask_to_delete(self) -> None:
        self.app.question(
            _("Delete this game?"),
            _("It leaves the history and the standings for good."),
            Choice(_("Keep it")),
            Choice(_("Delete"), self._delete, theme.FIRE, "bin"),
        )

    def _delete(self) -> None:
        self.ask(lambda _store: self.app.engine.table.delete(self._game_id), lambda _done: self.app.back())

    def _open(self, end: Snapshot | None) -> None:
        if end is None:
            self.app.back()
            self.app.say(_("That game is no longer in the history."))
            return
        self._end, self._line, self.moves = end, end.position.line(), end.position.number
        self.title = f"{end.game.title} • {date_words(end.setup.date)}"
        self.step_to(self.number)

    def _show(self) -> None:
        if self._end is None:
            return
        self.app.remember(number=self.number, telling=self.telling)
        view = self._story_view(self._end) if self.telling else self._board_view(self._end)
        if view.parent is None:
            self.ids.stage.clear_widgets()
            self.ids.stage.add_widget(view)

    def _story_view(self, end: Snapshot) -> StoryView:
        if self._story is None:
            self._story = StoryView()
            self._story.tell(end)
        return self._story

    def _board_view(self, end: Snapshot) -> Board:
        board = self._board = self._board or needed(screen_of(end.game)).make_board()
        board.live, board.now = False, end._replace(position=self._line[self.number])
        board.show(board.now)
        now, caption = brief(board.now), self.ids.caption
        caption.text, outcome = last_move_words(now)
        caption.detail = outcome or now.game.words.prompt(now.state, now.names)
        caption.share = self.number / max(1, self.moves)
        return board


def _read_game(game_id: str, store: Store) -> Snapshot | None:
    """As it ended, with the players as they are called now, and no button to press."""
    try:
        saved, end = store.load_with_end(game_id)
    except KeyError:
        return None
    roster, setup = Roster(store), saved.setup
    players = tuple(
        roster.name(name, seat.player) for name, seat in zip(setup.players, saved.seats, strict=True)
    )
    seats = tuple(seat._replace(button=None) for seat in saved.seats)
    position = end.line()[saved.progress.cursor]
    game = store.games[setup.game]
    return Snapshot(
        game, game_id, setup._replace(players=players), seats, position, saved.entries, {}, cause=Cause.JUMPED
    )
