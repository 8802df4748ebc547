"""The end of a game: who won, how it went, and the way to the next one."""

from kivy.properties import BooleanProperty, StringProperty

from companion.clients.screen.screens.screen import Screen
from companion.clients.screen.widgets import story  # noqa: F401  (the layout uses it)
from companion.core.language import listed, ngettext
from companion.core.recount import length_words
from companion.engine.commands import CHANGE_SEATS, REMATCH, UNDO, Choose, PutAside
from companion.engine.view.model import GameView, View

CONFETTI_SECONDS = 2.4


class ResultScreen(Screen):
    layouts = ("widgets/story",)

    kept = BooleanProperty(True)
    by_hold = BooleanProperty(False)
    undo_words = StringProperty()
    starter_words = StringProperty()

    _end: GameView

    def enter(self) -> None:
        end = self.app.view.game
        if end is None or end.result is None:
            self.after(0, self.app.restart)
            return
        self._end = end
        self.kept = end.id is not None
        self.undo_words, self.starter_words = end.undo, end.result.starter
        self.panel_changed()
        self.ids.story.tell(end)
        self._celebrate(end)

    def show(self, view: View) -> None:
        if view.game is None or not view.game.winners:
            self.app.restart()

    def panel_changed(self) -> None:
        self.by_hold = bool(self.app.buttons.panel.status.live_buttons)

    def go_back(self) -> None:
        self.go_home()

    def undo(self) -> None:
        self.app.send(Choose(UNDO, self._end.revision))

    def go_home(self) -> None:
        self.app.send(PutAside())

    def change_seats(self) -> None:
        self.app.send(Choose(CHANGE_SEATS, self._end.revision))

    def play_again(self) -> None:
        self.app.send(Choose(REMATCH, self._end.revision))

    def _celebrate(self, end: GameView) -> None:
        top, confetti = self.ids.banner, self.ids.confetti
        top.winners = confetti.winners = tuple(end.seats[seat - 1] for seat in end.winners)
        names = listed(
            [(end.setup.names if len(end.winners) == 1 else end.names)[seat] for seat in end.winners]
        )
        top.text = ngettext("{names} wins!", "{names} share the win!", len(end.winners)).format(names=names)
        length = length_words(end.moves, end.elapsed)
        top.detail = f"{self.app.games[end.key].title}  •  {length}"
        if not self.app.settings.reduced_motion:
            self.tween(CONFETTI_SECONDS, lambda share: setattr(confetti, "fallen", share))
