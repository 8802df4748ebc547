"""How a widget reaches the app."""

from typing import TYPE_CHECKING

from kivy.app import App

if TYPE_CHECKING:
    from companion.ui.app import BoomtableApp


def running() -> "BoomtableApp":
    app: BoomtableApp = App.get_running_app()
    return app
