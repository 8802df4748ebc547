"""The table's menu."""

from kivy.properties import StringProperty

from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.screens.screen import GamePage
from companion.clients.screen.widgets.key import Key
from companion.clients.screen.widgets.sheet import Choice
from companion.core.language import _
from companion.core.recount import length_words
from companion.engine.commands import OfferHints, PutAside
from companion.engine.view.availability import why_no_hints
from companion.engine.view.model import GameView
from kv import theme


class PausedGame(Key):
    """A card that shows the paused game, with a key to resume it."""

    prompt = StringProperty()

    def paint(self, pen: Pen) -> None:
        self.paint_ground(pen)
        button, rest = pen.box.inset(10).cut_bottom(56, 8)
        moves, rest = rest.cut_bottom(22)
        prompt, picture = rest.cut_bottom(48)
        if self.art:
            pen.art(self.art, picture.inset(4))
        pen.text(self.prompt, prompt, 22, bold=True, align="center", lines=2, elide=True)
        pen.text(self.detail, moves, 16, theme.MUTED, align="center")
        pen.plate(button, theme.GOLD)
        pen.text(self.text, button.inset(8), 21, theme.NIGHT, bold=True, align="center")


class MenuScreen(GamePage):
    def show_game(self, game: GameView) -> None:
        kind, card = self.app.games[game.key], self.ids.card
        self.title = kind.title
        card.art, card.prompt, card.detail = game.key, game.headline, length_words(game.moves)
        self.ids.hints.why = why_no_hints(kind, game.setup.house_rules)
        self.ids.hints.on = game.hints and not self.ids.hints.why
        self.ids.mute.on = self.app.settings.mute
        self.ids.count_on_screen.on = self.app.settings.count_on == "screen"

    def offer_hints(self, offered: bool) -> None:
        self.app.send(OfferHints(offered))

    def put_aside(self, *, abandon: bool = False) -> None:
        self.app.send(PutAside(abandon))

    def ask_to_abandon(self) -> None:
        self.app.question(
            _("Abandon this game?"),
            _("It goes to the history with no winner. To finish it another day, put it aside instead."),
            Choice(_("Keep playing")),
            Choice(_("Abandon"), lambda: self.put_aside(abandon=True), theme.FIRE),
        )
