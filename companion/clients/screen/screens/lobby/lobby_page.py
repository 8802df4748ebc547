"""The base of the pages that set up the next game."""

from companion.clients.screen.screens.screen import Page
from companion.core.game import Game
from companion.engine.view.house_form import HouseForm
from companion.engine.view.model import LobbyView


class LobbyPage(Page):
    """A page that is open only while people are joining."""

    @property
    def lobby(self) -> LobbyView:
        assert self.app.view.lobby is not None
        return self.app.view.lobby

    @property
    def game(self) -> Game:
        return self.app.games[self.lobby.key]

    @property
    def form(self) -> HouseForm:
        return HouseForm(self.game, self.lobby)
