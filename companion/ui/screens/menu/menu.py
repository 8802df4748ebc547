"""The table's menu."""

from kivy.properties import StringProperty

from companion.core.language import _
from companion.core.recount import length_words
from companion.store.settings import Settings
from companion.ui.draw.pen import Pen
from companion.ui.screens.game_page import GamePage
from companion.ui.widgets import controls  # noqa: F401  (the layout uses them)
from companion.ui.widgets.key import Key
from companion.ui.widgets.sheet import Choice
from companion.view.availability import why_no_hints
from companion.view.names import brief
from companion.view.snapshot import Snapshot
from kv import theme


class WaitingGame(Key):
    """The game that waits, as the way back to it."""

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
    layouts = ("controls",)

    def show(self, now: Snapshot) -> None:
        self.title = now.game.title
        card = self.ids.card
        card.art = now.game.key
        card.prompt = now.game.words.prompt(now.state, brief(now).names)
        card.detail = length_words(now.position.number)
        self.ids.hints.why = why_no_hints(now.game, now.setup.house_rules)
        self.ids.hints.on = now.offers_hints and not self.ids.hints.why
        self.settings_changed(self.app.settings)

    def settings_changed(self, settings: Settings) -> None:
        self.ids.mute.on = settings.mute

    def offer_hints(self, offered: bool) -> None:
        engine = self.app.engine
        engine.do(lambda: engine.table.offer_hints(offered))

    def put_aside(self, *, abandon: bool = False) -> None:
        engine = self.app.engine
        engine.do(lambda: engine.table.put_aside(abandon=abandon))

    def ask_to_abandon(self) -> None:
        self.app.question(
            _("Abandon this game?"),
            _("It goes to the history with no winner. To finish it another day, put it aside instead."),
            Choice(_("Keep playing")),
            Choice(_("Abandon"), lambda: self.put_aside(abandon=True), theme.FIRE),
        )
