"""Learn to play: the real table screen, with a coach in place of the instruction line."""

from kivy.properties import BooleanProperty

from companion.core.game import Game
from companion.core.language import _
from companion.core.move import Move
from companion.engine.autoplay.lesson import LessonRun
from companion.parts.buttons import ButtonActions
from companion.ui.screens.past_words import last_move_words
from companion.ui.screens.play.table import TableScreen
from companion.ui.widgets.coach import Ring
from companion.view.names import brief
from companion.view.snapshot import Snapshot

CLOSING_SECONDS = 0.45


class LessonScreen(TableScreen):
    layouts = ("table",)

    over = BooleanProperty(False)

    def enter(self, game: Game, run: LessonRun | None = None) -> None:  # type: ignore[override]
        self._take_over_the_bars()
        self.ring = Ring()
        shell = self.app.shell
        shell.add_widget(self.ring, index=shell.children.index(shell.message) + 1)
        shell.bind(children=self.ring.repaint)
        self._run = run or LessonRun(self.app.engine, game)
        if run is None:
            self.app.remember(run=self._run)
            self.app.engine.do(self._run.start)
        elif run.owns(self.app.now):
            super().enter()

    def leave(self) -> None:
        super().leave()
        self.app.shell.unbind(children=self.ring.repaint)
        self.app.shell.remove_widget(self.ring)

    def table_changed(self, now: Snapshot | None) -> None:
        if self._run.owns(now) and not self.laid:
            super().enter()
        elif now is not None and self.laid:
            super().table_changed(now)

    def open_menu(self) -> None:
        self.ask(lambda _store: self._run.stop(), lambda _stopped: self.app.back())

    def show_result(self) -> None:
        """The coach has the last word."""

    def show_bars(self, full: Snapshot, *, suspense: bool = False) -> None:
        super().show_bars(full, suspense=suspense)
        stage, coach = self._run.stage(full), self.ids.coach
        if self.performing:
            stage = stage._replace(done=min(stage.done, stage.steps - 1), text="", awaited=None)
        coach.stage, coach.recap, self.over = stage, _recap(brief(full), suspense=suspense), stage.over
        move = stage.awaited
        if not (move and move.seat and _leads_to(full.meanings(move.seat, self.app.timeline.clock()), move)):
            coach.press = coach.hold = ""
        if move and move != self.ring.awaited and not self.app.settings.reduced_motion:
            self.tween(CLOSING_SECONDS, lambda share: setattr(self.ring, "closed", share))
        self.ring.awaited = move
        self.ring.repaint()

    def _take_over_the_bars(self) -> None:
        self.remove_widget(self.ids.instructions)
        self.ids["instructions"] = self.ids.coach
        self.ids.menu.art, self.ids.menu.help = "close", _("Leave the lesson")


def _recap(now: Snapshot, *, suspense: bool) -> str:
    if now.position.move is not None and now.position.move.is_correction:
        return _("Let’s skip ahead…")
    made, outcome = last_move_words(now)
    return made if suspense or not outcome else f"{made}. {outcome}"


def _leads_to(meanings: ButtonActions, awaited: Move) -> bool:
    """Whether the button would make the move, or a draft on the way to it."""
    return any(intent is not None and intent.move in (None, awaited) for intent in meanings)
