"""The saved players: to look after them, or to choose who sits at a place."""

from functools import partial

from kivy.properties import BooleanProperty, StringProperty
from kivy.uix.widget import Widget

from companion.core.language import _
from companion.engine.commands import Join
from companion.store.model import LOOKS
from companion.store.players import SavedPlayer, saved_players
from companion.ui.screens.lobby.player import PlayerForm, name_newcomer
from companion.ui.screens.screen import Page
from companion.ui.widgets import empty  # noqa: F401  (the layout uses it)
from companion.ui.widgets.chips import player_chip
from companion.ui.widgets.key import Key

PER_PAGE = 12


class PlayersScreen(Page):
    choosing = BooleanProperty(False)
    why_no_stand_in = StringProperty()

    def enter(self, place: int = 0) -> None:
        self._lobby = lobby = self.app.view.lobby if place else None
        self._place = place
        self._saved: list[SavedPlayer] = []
        self.choosing = lobby is not None
        self.title = _("Who sits here?") if lobby else _("Players")
        self.why_no_stand_in = lobby.why_no_stand_in if lobby else ""
        self.ask(saved_players, self._hear)

    def new_player(self) -> None:
        if self._lobby is None:
            look = len(self._saved) % LOOKS
            self.app.go("player", form=PlayerForm(None, "", look, look))
        else:
            name_newcomer(self.app, self._lobby.places[self._place - 1], steps_back=2)

    def seat_nameless(self, controller: str) -> None:
        self.app.send(Join(self._place, controller=controller))
        self.app.back()

    def show_page(self) -> None:
        grid = self.ids.grid
        grid.clear_widgets()
        for index in self.ids.pager.count(len(self._saved), PER_PAGE):
            player = self._saved[index]
            chip = player_chip(player)
            chip.font_size, chip.art_size, chip.align = 22, 32, "left"
            chip.chosen = self._lobby is not None and self._lobby.place_of(player.id) is not None
            chip.bind(on_tap=partial(self._pick, player))
            grid.add_widget(chip)
        for _gap in range(PER_PAGE - len(grid.children)):
            grid.add_widget(Widget())

    def _hear(self, saved: list[SavedPlayer]) -> None:
        self._saved, self.ids.listing.empty = saved, not saved
        self.show_page()

    def _pick(self, player: SavedPlayer, _key: Key) -> None:
        if self._lobby is None:
            self.app.go("player", form=PlayerForm(*player))
        else:
            self.app.send(Join(self._place, player))
            self.app.back()
