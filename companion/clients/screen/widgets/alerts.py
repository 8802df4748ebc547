"""The lasting warnings in every top bar: a game that is not saved, a box that is unplugged."""

from typing import Any

from kivy.uix.boxlayout import BoxLayout

from companion.clients.screen.draw.pen import text_width
from companion.clients.screen.draw.scale import px
from companion.clients.screen.shell.shell import the_shell
from companion.clients.screen.widgets.key import Key
from kv import theme

WIDEST = 84


class Alerts(BoxLayout):
    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        shell = the_shell()
        shell.bind(alerts=self._show)
        self._show(shell, shell.alerts)

    def _show(self, _shell: Any, alerts: dict[str, str]) -> None:
        self.clear_widgets()
        for title, sentence in alerts.items():
            width = px(min(WIDEST, text_width(title, 14, bold=True) + 16))
            key = Key(text=title, help=sentence, fill=theme.FIRE, font_size=14, size_hint_x=None, width=width)
            key.bind(on_tap=lambda tapped: the_shell().say(tapped.help))
            self.add_widget(key)
