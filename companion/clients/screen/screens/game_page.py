"""The base of the pages behind the table's menu."""

from companion.clients.screen.screens.screen import Page
from companion.engine.commands import Pause
from companion.engine.view.model import GameView, View


class GamePage(Page):
    """A page about the game on the table, which is paused while it is open."""

    game: GameView

    def enter(self) -> None:
        self.app.send(Pause(True))
        self.show(self.app.view)

    def show(self, view: View) -> None:
        if view.game is None:
            self.after(0, self.app.restart)
        else:
            self.game = view.game
            self.show_game(view.game)

    def show_game(self, game: GameView) -> None:
        """Draws the page, on entering and at every change."""
