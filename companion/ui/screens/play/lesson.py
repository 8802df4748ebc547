"""Learn to play: the real table screen, with a coach in place of the instruction line."""

from kivy.properties import BooleanProperty

from companion.core.language import _
from companion.core.move import Move
from companion.engine.commands import PutAside
from companion.ui.screens.past_words import last_move_words
from companion.ui.screens.play.table import TableScreen
from companion.ui.widgets.coach import Ring
from companion.view.model import ButtonView, GameView

CLOSING_SECONDS = 0.45


class LessonScreen(TableScreen):
    layouts = ("table",)

    over = BooleanProperty(False)

    def enter(self) -> None:
        self._take_over_the_bars()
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

    def show_result(self) -> None:
        """The coach has the last word."""

    def show_bars(self, game: GameView, *, suspense: bool = False) -> None:
        super().show_bars(game, suspense=suspense)
        stage, coach = game.lesson, self.ids.coach
        assert stage is not None
        if self.animator is not None and self.animator.running:
            stage = stage._replace(done=min(stage.done, stage.steps - 1), text="", awaited=None)
        coach.stage, coach.recap, self.over = stage, _recap(game, suspense=suspense), stage.over
        move = stage.awaited
        if not (move and move.seat and _leads_to(game.buttons[move.seat], move)):
            coach.press = coach.hold = ""
        if move and move != self.ring.awaited and not self.app.settings.reduced_motion:
            self.tween(CLOSING_SECONDS, lambda share: setattr(self.ring, "closed", share))
        self.ring.awaited = move
        self.ring.repaint()

    def _take_over_the_bars(self) -> None:
        self.remove_widget(self.ids.instructions)
        self.ids["instructions"] = self.ids.coach
        self.ids.menu.art, self.ids.menu.help = "close", _("Leave the lesson")


def _recap(game: GameView, *, suspense: bool) -> str:
    if game.last_move is not None and game.last_move.is_correction:
        return _("Let’s skip ahead…")
    made, outcome = last_move_words(game)
    return made if suspense or not outcome else f"{made}. {outcome}"


def _leads_to(button: ButtonView, awaited: Move) -> bool:
    """Says whether the button would make the move, or a draft on the way to it."""
    return awaited in (button.press_move, button.hold_move) or bool(button.press and not button.press_move)
