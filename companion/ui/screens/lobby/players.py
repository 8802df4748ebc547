"""The saved players: to look after them, or to choose who sits at a place."""

from functools import partial

from kivy.properties import BooleanProperty, StringProperty
from kivy.uix.widget import Widget

from companion.core.language import _
from companion.engine.lobby.seating import Seating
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

    def enter(self, seating: Seating | None = None, place: int = 0) -> None:
        self._seating, self._place = seating, place
        self._saved: list[SavedPlayer] = []
        self.choosing = seating is not None
        self.title = _("Who sits here?") if seating else _("Players")
        self.why_no_stand_in = seating.why_no_stand_in() if seating else ""
        self.ask(saved_players, self._hear)

    def new_player(self) -> None:
        if self._seating is None:
            look = len(self._saved) % LOOKS
            self.app.go("player", form=PlayerForm(None, "", look, look))
        else:
            name_newcomer(self._seating, self._place, steps_back=2)

    def seat_nameless(self, controller: str) -> None:
        if self._seating is not None:
            self._seating.join(self._place, controller)
            self.app.back()

    def show_page(self) -> None:
        grid = self.ids.grid
        grid.clear_widgets()
        for index in self.ids.pager.count(len(self._saved), PER_PAGE):
            player = self._saved[index]
            chip = player_chip(player)
            chip.font_size, chip.art_size, chip.align = 22, 32, "left"
            chip.chosen = self._seating is not None and self._seating.place_taken_by(player) is not None
            chip.bind(on_tap=partial(self._pick, player))
            grid.add_widget(chip)
        for _gap in range(PER_PAGE - len(grid.children)):
            grid.add_widget(Widget())

    def _hear(self, saved: list[SavedPlayer]) -> None:
        self._saved, self.ids.listing.empty = saved, not saved
        self.show_page()

    def _pick(self, player: SavedPlayer, _key: Key) -> None:
        if self._seating is None:
            self.app.go("player", form=PlayerForm(*player))
        else:
            self._seating.seat_player(self._place, player)
            self.app.back()
