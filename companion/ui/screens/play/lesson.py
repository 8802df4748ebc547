"""Learn to play: the real table screen, with a coach speaking from the instruction card."""

from kivy.properties import BooleanProperty

from companion.core.language import _
from companion.core.move import Move
from companion.engine.commands import PutAside
from companion.ui.boards.instruction_bar import Advice
from companion.ui.screens.past_words import last_move_words
from companion.ui.screens.play.table import TableScreen
from companion.ui.widgets.coach import Ring
from companion.view.model import GameView, LessonView
from kv import theme

CLOSING_SECONDS = 0.45


class LessonScreen(TableScreen):
    """`stage` is the lesson as far as the screen has shown it."""

    layouts = ("table",)

    over = BooleanProperty(False)

    stage: LessonView

    def enter(self) -> None:
        self.ids.menu.art, self.ids.menu.help = "close", _("Leave the lesson")
        self.ring = Ring()
        shell = self.app.shell
        shell.add_widget(self.ring, index=shell.children.index(shell.message) + 1)
        shell.bind(children=self.ring.repaint)
        super().enter()

    def leave(self) -> None:
        super().leave()
        self.app.shell.unbind(children=self.ring.repaint)
        self.app.shell.remove_widget(self.ring)

    def open_menu(self) -> None:
        self.app.send(PutAside())

    take_way_out = open_menu

    def show_result(self) -> None:
        """The coach has the last word."""

    def faces_far(self) -> bool:
        """The learner stays where they are."""
        return False

    def show_card(self, game: GameView, *, suspense: bool) -> None:
        stage = game.lesson
        assert stage is not None
        if self.animator is not None and self.animator.running:
            stage = stage._replace(done=min(stage.done, stage.steps - 1), text="", awaited=None)
        self.stage, self.over, move = stage, stage.over, stage.awaited
        sign = f"{min(stage.done + 1, stage.steps)}/{stage.steps}"
        if stage.text:
            aside = self._by_button(game, move) if move else ""
            self.card.advise(Advice(stage.text, "trophy" if stage.over else "hint", aside, sign))
        else:
            recap = _recap(game, suspense=suspense)
            self.card.advise(Advice(recap, "eye", _("Watch what happens"), sign, theme.PANEL))
        if move and move != self.ring.awaited and not self.app.settings.reduced_motion:
            self.tween(CLOSING_SECONDS, lambda share: setattr(self.ring, "closed", share))
        self.ring.awaited = move
        self.ring.repaint()

    def _by_button(self, game: GameView, awaited: Move) -> str:
        """Says how the learner's button makes the move, if they have one and it can."""
        seat, wired = awaited.seat, self.app.arcade.panel.status.live_buttons
        if seat is None or game.seats[seat - 1].button not in wired or awaited.is_correction:
            return ""
        own = game.buttons[seat]
        if awaited == own.press_move:
            return _("Or press your button")
        if awaited == own.hold_move:
            return _("Now hold your button") if own.press and not own.press_move else _("Or hold your button")
        if own.aims:
            return _("Or hold, and let go on it")
        return _("Or press to step to it") if own.press and not own.press_move else ""


def _recap(game: GameView, *, suspense: bool) -> str:
    if game.last_move is not None and game.last_move.is_correction:
        return _("Let’s skip ahead…")
    made, outcome = last_move_words(game)
    return made if suspense or not outcome else f"{made}. {outcome}"
