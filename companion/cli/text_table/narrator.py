"""Prints all that happens at an engine, whoever or whatever caused it."""

import time
from collections.abc import Sequence

from companion.cli.output import say
from companion.cli.text_table.narration import narrate
from companion.core.language import _
from companion.engine.engine import Engine
from companion.view.snapshot import Cause, Snapshot
from hardware.panel import Status

_REAL_PANELS = ("gpio", "serial")


class Narrator:
    """It listens to the table, which saves first, so what it prints is never lost.

    Lines are printed on the table's thread, which keeps them in order. If they cannot be, `wait` raises
    the fault on the caller's thread instead.
    """

    def __init__(self, engine: Engine, notices: Sequence[str] = ()) -> None:
        self._station = engine
        self._fault: OSError | None = None
        self._cues_end = 0.0
        self._panel_news = list(notices)
        engine.do(lambda: self.say(*notices))
        engine.do(self._attach)

    def say(self, *lines: str) -> None:
        """Call it on the table's thread."""
        try:
            say(*lines)
        except OSError as fault:
            self._fault = fault

    def wait(self) -> None:
        """Return once all that was asked of the table so far is saved and printed."""
        self._station.do(self._tell_notices)
        self._station.worker.wait()
        if self._fault is not None:
            raise self._fault

    def let_cues_finish(self) -> None:
        """Only where somebody can see and hear them."""
        status = self._station.panel.status
        if status.connected and status.kind in _REAL_PANELS:
            time.sleep(max(0.0, self._cues_end - self._station.worker.clock()))

    def _attach(self) -> None:
        engine = self._station
        engine.table.on_change.append(self._changed)
        engine.table.on_rebuff.append(lambda rebuff: self.say(rebuff.why))
        engine.on_unsaved.append(self._saving_changed)
        engine.on_status.append(lambda status: engine.do(lambda: self._panel_changed(status)))
        self._tell_notices()
        self._panel_changed(engine.panel.status)
        self._changed(engine.table.now)

    def _changed(self, now: Snapshot | None) -> None:
        if now is None:
            return
        self._cues_end = max(now.ends, 0.0 if now.cause is Cause.JUMPED else self._cues_end)
        self._tell_notices()
        lines = narrate(now)
        if not lines:
            return
        if self._station.unsaved:
            lines.append(_("Not saved: the disk is full or cannot be written. Play goes on."))
        self.say(*lines)
        if self._station.stand_ins.waiting:
            self.say(_("The stand-in is waiting. Type “go” to let it play."))

    def _tell_notices(self) -> None:
        self.say(*self._station.take_notices())

    def _saving_changed(self, unsaved: bool) -> None:
        if not unsaved:
            self.say(_("Everything is saved again."))

    def _panel_changed(self, status: Status) -> None:
        news = ""
        if status.problem:
            from companion.machine.panel_words import problem_sentence

            news = problem_sentence(status.problem)
        elif status.connected and status.kind in _REAL_PANELS:
            news = _("The buttons are connected.")
        if news and news not in self._panel_news:
            self.say(news)
        self._panel_news = [news]
