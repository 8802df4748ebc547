"""The version, and who made the games."""

from kivy.factory import Factory

from companion import __version__
from companion.clients.screen.screens.screen import Page
from companion.core.language import _
from companion.core.parts.guide import guide_of


class AboutScreen(Page):
    def enter(self) -> None:
        self.ids.version.text = _("Version {number}").format(number=__version__)
        for game in self.app.games.values():
            card, guide = Factory.GameCredit(), guide_of(game)
            card.art, card.title, card.credit = game.key, game.title, guide.credit() if guide else ""
            self.ids.games.add_widget(card)
