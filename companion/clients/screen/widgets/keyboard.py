"""A keyboard on the screen, for names."""

from typing import Any

from kivy.properties import BooleanProperty, NumericProperty
from kivy.uix.boxlayout import BoxLayout

from companion.clients.screen.widgets.key import Key

LAYERS = (
    ("abc", "qwertyuiop" "asdfghjklç" "zxcvbnm'-."),
    ("áãé", "áàâãäåæéèê" "ëíìîïñóòôõ" "öøœúùûüýßÿ"),
    ("čłş", "ąćčďđęěğıł" "ńňőřśšşťůű" "źżžðþāēīōū"),
    ("123", "1234567890" "!?#&@*+=/_" '()[],:;%$"'),
)  # fmt: skip


class Keyboard(BoxLayout):
    """Fires `on_type` with a letter, or "\\b" for a backspace."""

    __events__ = ("on_type",)

    layer = NumericProperty(0)
    capital = BooleanProperty(False)

    def on_kv_post(self, _base: Any) -> None:
        self._letters = [Key(font_size=26, bold=False, rapid=True) for _letter in LAYERS[0][1]]
        for key in self._letters:
            key.bind(on_tap=lambda tapped: self.dispatch("on_type", tapped.text))
            self.ids.letters.add_widget(key)
        self._layers = [Key(text=title, rapid=True) for title, _letters in LAYERS]
        for key in self._layers:
            key.bind(on_tap=lambda tapped: setattr(self, "layer", self._layers.index(tapped)))
            self.ids.layers.add_widget(key)
        self.bind(layer=self._label, capital=self._label)
        self._label()

    def on_type(self, text: str) -> None:
        """Fires with the text of a key that was tapped."""

    def _label(self, *_: object) -> None:
        for key, letter in zip(self._letters, LAYERS[self.layer][1], strict=True):
            key.text = letter.upper() if self.capital and len(letter.upper()) == 1 else letter
        for index, key in enumerate(self._layers):
            key.chosen = index == self.layer
