"""Prints all that happens at the table, whoever or whatever caused it."""

import time

from companion.cli.output import say
from companion.cli.text_table.narration import narrate, stop_line
from companion.cli.wiring import Wired
from companion.core.language import _
from companion.engine.view.model import Cause, View, Viewer
from hardware.panel import Status

_REAL_PANELS = ("gpio", "serial")


class Narrator:
    """Prints views. They come only once a move is saved, so what it prints is never lost.

    Lines are printed on the table's thread, which keeps them in order. If they cannot be, `wait` raises
    the fault on the caller's thread instead.
    """

    view: View

    def __init__(self, wired: Wired) -> None:
        self._engine = engine = wired.engine
        self._panel = wired.arcade.panel
        self._fault: OSError | None = None
        self._cues_end = 0.0
        self._unsaved = False
        self._stop = 0
        self._panel_news = list(wired.notices)
        self.say(*wired.notices)
        engine.table.pieces.printed = True
        engine.on_refusal.append(lambda refusal: self.say(refusal.why))
        engine.on_notices.append(lambda notices: self.say(*notices))
        wired.arcade.on_status.append(self._hear_panel)
        self._hear_panel(self._panel.status)
        engine.subscribe(self._changed, Viewer())

    def say(self, *lines: str) -> None:
        try:
            say(*lines)
        except OSError as fault:
            self._fault = fault

    def wait(self) -> View:
        """Returns the latest view, once all that was asked of the engine so far is saved and printed."""
        self._engine.worker.wait()
        if self._fault is not None:
            raise self._fault
        return self.view

    def let_cues_finish(self) -> None:
        """Waits for the lights and the buzzer, if they are real ones."""
        status = self._panel.status
        if status.connected and status.kind in _REAL_PANELS:
            time.sleep(max(0.0, self._cues_end - self._engine.clock()))

    def _changed(self, view: View) -> None:
        self.view, game = view, view.game
        if self._unsaved and not view.unsaved:
            self.say(_("Everything is saved again."))
        self._unsaved = view.unsaved
        if game and game.aim and game.aim.number != self._stop:
            self._stop = game.aim.number
            self.say(stop_line(game, game.aim))
        if game is None or not (lines := narrate(self._engine.games[game.key], game)):
            return
        self._cues_end = max(game.ends, 0.0 if game.cause is Cause.JUMPED else self._cues_end)
        if view.unsaved:
            lines.append(_("Not saved: the disk is full or cannot be written. Play goes on."))
        held = game.card.waits and game.turn in game.stand_ins and not self._engine.stand_ins.hurry
        if game.waiting or held:
            lines.append(_("The stand-in is waiting. Type “go” to let it play."))
        self.say(*lines)

    def _hear_panel(self, status: Status) -> None:
        self._engine.ask(lambda _store: status, self._panel_changed)

    def _panel_changed(self, status: Status) -> None:
        news = ""
        if status.problem:
            from companion.system.panels import problem_sentence

            news = problem_sentence(status.problem)
        elif status.connected and status.kind in _REAL_PANELS:
            news = _("The buttons are connected.")
        if news and news not in self._panel_news:
            self.say(news)
        self._panel_news = [news]
