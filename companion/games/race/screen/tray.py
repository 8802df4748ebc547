"""The acting player's keys, each always in its own place."""

from typing import Any

from kivy.uix.boxlayout import BoxLayout

from companion.clients.screen.boards.board import Board
from companion.clients.screen.boards.tray import OfferKey
from companion.clients.screen.widgets.badge import colour_of
from companion.core.parts.view import Offer
from companion.games.race.rules.state import AGENTS
from kv import theme

_FILLS = {"funds": theme.GOLD, "build": theme.STONE, "fire": theme.FIRE, "defend": theme.ICE}
_WIDTHS = {
    "funds": 104,
    "build": 104,
    "fire-left": 128,
    "fire-right": 128,
    "defend-left": 108,
    "defend-right": 108,
    "defend-far": 88,
}
"""The keys' shares of the first row."""


class RaceTray(BoxLayout):
    """The actions in one row and the agents in another. Pass is beside the card, and Withdraw on a panel."""

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self.keys: dict[str, OfferKey] = {}

    def show(self, board: Board) -> None:
        view = board.view
        offers = {offer.id: offer for offer in view.offers}
        wanted = [name for name in (*_WIDTHS, *AGENTS) if name in offers]
        if wanted != list(self.keys):
            self._lay_out(wanted, board)
        seat = offers["funds"].move.seat
        assert seat is not None
        wired = view.seats[seat - 1].button in board.app.arcade.panel.status.live_buttons
        for name, key in self.keys.items():
            offer = offers[name]
            key.show(offer, view)
            key.outlined = offer.move.verb == "hire"
            key.fill = _fill(offer, colour_of(view.seats[seat - 1]))
            key.by_press = wired and offer.move == view.buttons[seat].press_move
        passing = board.ids.passing
        passing.shown = "pass" in offers
        if passing.shown:
            passing.show(offers["pass"], view)

    def _lay_out(self, names: list[str], board: Board) -> None:
        self.ids.actions.clear_widgets()
        self.ids.agents.clear_widgets()
        self.keys = {name: OfferKey(size_hint_x=_WIDTHS.get(name, 1)) for name in names}
        for name, key in self.keys.items():
            key.bind(on_tap=lambda key: board.choose(key.offer))
            (self.ids.agents if name in AGENTS else self.ids.actions).add_widget(key)


def _fill(offer: Offer, own: theme.Colour) -> theme.Colour:
    return theme.GOLD if offer.move.verb == "hire" else _FILLS.get(offer.move.verb, own)
