"""The saved players: to look after them, or to choose who sits at a place."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from kivy.properties import BooleanProperty, StringProperty
from kivy.uix.widget import Widget

from companion.clients.screen.screens.lobby.player import PlayerForm, name_newcomer
from companion.clients.screen.screens.screen import Page
from companion.clients.screen.widgets.badge import player_chip
from companion.clients.screen.widgets.key import Key
from companion.core.language import _
from companion.engine.commands import Command, Join, NameSeat
from companion.engine.view.model import PlaceView
from companion.storage.model import LOOKS, Seat
from companion.storage.players import SavedPlayer, saved_players

PER_PAGE = 12


class Vacancy(NamedTuple):
    """A seat that wants a name, all the seats at its `table`, and the command that gives it one."""

    look: Seat
    table: tuple[Seat, ...]
    fill: Callable[[SavedPlayer], Command]


class PlayersScreen(Page):
    choosing = BooleanProperty(False)
    why_no_stand_in = StringProperty()

    def enter(self, place: PlaceView | None = None, seat: int = 0) -> None:
        """Give it a `place` while people join, or a `seat` of the game on the table."""
        lobby, game = self.app.view.lobby, self.app.view.game
        self._saved: list[SavedPlayer] = []
        self._vacancy: Vacancy | None = None
        if place and lobby:
            self._vacancy = Vacancy(place.seat, lobby.seats, partial(Join, place.number))
            self._place, self.choosing, self.why_no_stand_in = place.number, True, lobby.why_no_stand_in
        elif seat and game:
            self._vacancy = Vacancy(game.seats[seat - 1], game.seats, partial(NameSeat, seat))
        self.title = _("Who sits here?") if self._vacancy else _("Players")
        self.ask(saved_players, self._hear)

    def new_player(self) -> None:
        if self._vacancy is None:
            look = len(self._saved) % LOOKS
            self.app.go("player", form=PlayerForm(None, "", look, look))
        else:
            name_newcomer(self.app, self._vacancy.look, self._vacancy.fill, steps_back=2)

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
            chip.chosen = bool(
                self._vacancy and any(seat.player == player.id for seat in self._vacancy.table)
            )
            chip.bind(on_tap=partial(self._pick, player))
            grid.add_widget(chip)
        for _gap in range(PER_PAGE - len(grid.children)):
            grid.add_widget(Widget())

    def _hear(self, saved: list[SavedPlayer]) -> None:
        self._saved, self.ids.listing.empty = saved, not saved
        self.show_page()

    def _pick(self, player: SavedPlayer, _key: Key) -> None:
        if self._vacancy is None:
            self.app.go("player", form=PlayerForm(*player))
        else:
            self.app.send(self._vacancy.fill(player))
            self.app.back()
