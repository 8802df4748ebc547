"""The table with all that serves it, as the screen and the text table both use it."""

import time
from collections.abc import Callable
from typing import Any, Self

from companion.core.game import Games
from companion.engine.autoplay.stand_ins import StandIns
from companion.engine.presses import Presses
from companion.engine.table import Refusal, Table
from companion.engine.turn_clock import TurnClock
from companion.engine.worker import Clock, Job, Worker
from companion.feedback.cue_player import CuePlayer, seat_lights
from companion.store.settings import Preferences, Settings
from companion.store.store import Store
from companion.view.snapshot import Snapshot
from hardware.fingers import Fingers
from hardware.panel import Panel, Problem, Status
from hardware.player import PatternPlayer

RETRY_SECONDS = 3.0


class Engine:
    """Reach `table`, `store` and `preferences.change` through `do`. Listeners run on any thread.

    `with engine:` runs its threads. A test instead calls `open`, moves its clock and calls `tick`.
    """

    def __init__(self, store: Store, games: Games, panel: Panel, clock: Clock = time.monotonic) -> None:
        self.store = store
        self.games = games
        self.panel = panel
        self.panel_choice = "auto"
        self.panel_problem: Problem | None = None
        """Why the panel is not the one that `panel_choice` asked for."""
        self.worker = Worker(clock)
        self.preferences = Preferences(store)
        self.table = Table(store, games, self.preferences, clock)
        self.player = PatternPlayer(panel, clock)
        self.signals = CuePlayer(self.player, self.preferences)
        self.presses = Presses(self.table, self.worker, self.signals)
        self.fingers = Fingers(self.presses, clock)
        self.turn_clock = TurnClock(self.worker, self.signals, self.preferences)
        self.stand_ins = StandIns(self.table, self.worker, self.preferences)
        self.on_status: list[Callable[[Status], None]] = []
        self.on_unsaved: list[Callable[[bool], None]] = []
        self.on_notices: list[Callable[[list[str]], None]] = []
        self.unsaved = False
        self.attended = True
        self.table.on_change += [
            self.presses.follow,
            self.signals.follow,
            self._follow,
            self.stand_ins.follow,
        ]
        self.table.on_rebuff.append(self._blip)
        self.preferences.on_change.append(self._settle)

    def __enter__(self) -> Self:
        self.worker.start()
        self.player.start()
        self.fingers.start()
        self.open()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def open(self) -> None:
        self.panel.open(self)
        self.worker.submit(self._watch_saving)

    def close(self) -> None:
        try:
            self.fingers.close()
            self.player.close()
        finally:
            self.panel.close()
            self.worker.close()
            self.stand_ins.close()
            self.store.close()

    def tick(self) -> None:
        """Without threads: run whatever has fallen due."""
        self.fingers.tick()
        self.worker.run_due()
        self.player.tick()

    def do(self, job: Job) -> None:
        """Run a job on the table's thread."""

        def run() -> None:
            job()
            self._watch_saving()
            if self.on_notices and (notices := self.take_notices()):
                for listener in self.on_notices:
                    listener(notices)

        self.worker.submit(run)

    def take_notices(self) -> list[str]:
        """What the store has had to mend since the last call."""
        notices = list(self.store.notices)
        self.store.notices.clear()
        return notices

    def change(self, **settings: Any) -> None:
        self.do(lambda: self.preferences.change(**settings))

    def attend(self, attended: bool) -> None:
        """Say whether the table is in view. While it is not, the game waits."""

        def change() -> None:
            if attended != self.attended:
                self.attended = attended
                self.stand_ins.attend(attended)
                self._follow(self.table.now)

        self.do(change)

    def edge(self, button: int, down: bool) -> None:
        self.fingers.edge(button, down)

    def held(self, button: int) -> None:
        self.fingers.held(button)

    def status_changed(self, status: Status) -> None:
        if not status.connected:
            self.fingers.reset()
        for listener in tuple(self.on_status):
            listener(status)

    def _follow(self, now: Snapshot | None) -> None:
        self._watch_saving()
        self.turn_clock.follow(now if self.attended else None)

    def _settle(self, settings: Settings) -> None:
        self.signals.configure(settings)
        if self.table.now is not None:
            self.signals.stand(self.table.now)

    def _blip(self, rebuff: Refusal) -> None:
        if not rebuff.sounded and (now := self.table.now) is not None:
            self.signals.answer(seat_lights(now).get(rebuff.seat or 0), accepted=False)

    def _watch_saving(self) -> None:
        if self.store.unsaved == self.unsaved:
            return
        self.unsaved = self.store.unsaved
        if self.unsaved:
            self.worker.submit(self._catch_up, RETRY_SECONDS)
        for listener in tuple(self.on_unsaved):
            listener(self.unsaved)

    def _catch_up(self) -> None:
        if self.store.unsaved and not self.store.catch_up():
            self.worker.submit(self._catch_up, RETRY_SECONDS)
        self._watch_saving()
