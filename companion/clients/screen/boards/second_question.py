"""The sheet that asks an offer's second question, such as which agent a shot captures."""

from collections.abc import Callable

from kivy.uix.boxlayout import BoxLayout

from companion.clients.screen.boards.offer_key import OfferKey
from companion.clients.screen.draw.painted import Plate
from companion.clients.screen.draw.scale import px
from companion.clients.screen.shell.shell import the_shell
from companion.clients.screen.widgets.badge import colour_of
from companion.clients.screen.widgets.key import Key
from companion.clients.screen.widgets.sheet import Sheet
from companion.clients.screen.widgets.text import Text
from companion.core.language import _
from companion.core.parts.view import Offer
from companion.engine.view.model import GameView
from kv import theme


class SecondQuestion(Sheet):
    def __init__(self, offer: Offer, view: GameView, chosen: Callable[[Offer], object]) -> None:
        super().__init__()
        self._chosen = chosen
        title = Text(text=offer.question, font_size=28, bold=True, align="center", size_hint_y=0.3)
        keys = BoxLayout(spacing=px(8))
        for choice in offer.choices:
            fill = colour_of(view.seats[offer.target - 1]) if offer.target else theme.PAPER
            key = OfferKey(stacked=True, art_size=56, fill=fill, on_tap=self._choose)
            key.show(choice, view)
            keys.add_widget(key)
        cancel = Key(text=_("Cancel"), art="close", art_size=20, font_size=20, size_hint_y=0.42)
        cancel.bind(on_tap=lambda _key: the_shell().close_sheet())
        plate = Plate(orientation="vertical", padding=px(16), spacing=px(12), radius=18)
        plate.size_hint, plate.size = (None, None), (px(660), px(280))
        for part in (title, keys, cancel):
            plate.add_widget(part)
        self.add_widget(plate)

    def _choose(self, key: OfferKey) -> None:
        the_shell().close_sheet()
        if key.offer is not None:
            self._chosen(key.offer)
