"""The board of a game that has none of its own: its players, its position in words, and its moves."""

from collections.abc import Callable
from typing import Any

from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from companion.clients.screen.base_app import BaseApp
from companion.clients.screen.boards.board import Board
from companion.clients.screen.boards.tray import OfferKey
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.widgets.badge import colour_of
from companion.clients.screen.widgets.layouts import load_layout
from companion.core.game import Game
from kv import theme

KEYS_A_ROW = 6


def make_board(app: BaseApp, game: Game) -> Board:
    """Builds a game's board, by its `screen` part's `make_board(app)` if it has one."""
    part: Any = game.optional_module("screen")
    if part is None:
        load_layout("boards/plain")
    board: Board = part.make_board(app) if part else PlainBoard(app)
    return board


class PlainPanel(Painted):
    seat = ObjectProperty(None, allownone=True)
    name = StringProperty()
    acting = BooleanProperty(False)

    def paint(self, pen: Pen) -> None:
        pen.plate(pen.box, theme.RAISED if self.acting else theme.PANEL)
        if self.acting:
            pen.plate(pen.box, colour_of(self.seat), outline=3)
        name = pen.box.inset(6, 4).cut_top(50)[1]
        pen.text(self.name, name, 26, colour_of(self.seat), bold=True, align="center")


class PlainBoard(Board):
    def show(self) -> None:
        view, panels, keys = self.view, self.ids.panels, self.ids.offers
        _stock(panels, PlainPanel, len(view.seats))
        for number, panel in enumerate(reversed(panels.children), 1):
            panel.seat, panel.name = view.seats[number - 1], view.names[number]
            panel.acting = number == view.acting
        self.ids.picture.text = "\n".join(view.picture)
        _stock(keys, self._key, len(view.offers))
        keys.cols = max(1, min(KEYS_A_ROW, len(view.offers)))
        for key, offer in zip(reversed(keys.children), view.offers, strict=True):
            key.show(offer, view)

    def _key(self) -> OfferKey:
        return OfferKey(fill=theme.PAPER, font_size=26, on_tap=lambda key: self.choose(key.offer))


def _stock(layout: Any, make: Callable[[], object], count: int) -> None:
    layout.clear_widgets(layout.children[count:])
    while len(layout.children) < count:
        layout.add_widget(make())
