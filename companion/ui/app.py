"""The Kivy app: it brings the table's news to the screen's thread, and hands it to the screen in view."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from kivy.app import App
from kivy.base import ExceptionHandler, ExceptionManager
from kivy.clock import Clock as FrameClock
from kivy.core.window import Window
from kivy.properties import DictProperty

from companion.core.language import _, speak
from companion.engine.engine import Engine
from companion.machine.display import landscape_rotation
from companion.store.settings import Settings
from companion.ui.draw import scale
from companion.ui.draw.timeline import Timeline
from companion.ui.navigator import Navigator
from companion.ui.screens.screen import Screen
from companion.ui.shell.double_tap import DoubleTapGuard
from companion.ui.shell.idle_dimmer import IdleDimmer
from companion.ui.shell.lights import ScreenLights
from companion.ui.shell.shell import Shell
from companion.ui.widgets.sheet import Choice, Question
from companion.view.snapshot import Snapshot
from kv import theme

BACKSPACE = 8
ENTER_KEYS = (13, 271)
ESCAPE = 27
NUMBER_KEYS = {first + index: index + 1 for first in (ord("1"), 257) for index in range(6)}
CRASH_LOOP_SECONDS = 2.0


class BoomtableApp(App, ExceptionHandler):
    """`now` and `settings` are the table's, as far as the screen has heard. `folder` is None in a demo."""

    title = "Boomtable"
    alerts = DictProperty()

    def __init__(
        self, engine: Engine, folder: Path | None, notices: Sequence[str] = (), rotation: int | None = None
    ) -> None:
        super().__init__()
        self.engine = engine
        self.folder = folder
        self.now: Snapshot | None = None
        self.settings = engine.preferences.now
        self.timeline = Timeline(engine.worker.clock)
        self.guard = DoubleTapGuard(engine.worker.clock)
        self.lights = ScreenLights(engine.panel)
        self.shell = Shell()
        self.rest = IdleDimmer(
            self.timeline, self.shell.veil, self.lights, lambda: self.settings.screen_brightness / 100
        )
        self._navigator = Navigator(self.shell, engine, self.post)
        self.go = self._navigator.go
        self.back = self._navigator.back
        self.remember = self._navigator.remember
        self.restart_at = self._navigator.restart_at
        self._notices = list(notices)
        self._forced_rotation = rotation
        self._inbox: deque[Callable[[], object]] = deque()
        self._wake = FrameClock.create_trigger_free(lambda _dt: self.read_inbox())
        self._refit = FrameClock.create_trigger(lambda _dt: self._fit_window(), 0.1)
        self._fitted = (0, 0)
        self._crashed_at = float("-inf")
        self._refuges: list[str] = []

    @property
    def screen(self) -> Screen:
        return self._navigator.screen

    def build(self) -> Shell:
        Window.clearcolor = theme.NIGHT
        Window.bind(**self._window_events())
        ExceptionManager.add_handler(self)
        self._turn_window()
        self._listen()
        self.now = self.engine.table.now
        try:
            self.restart()
        except Exception as error:
            # Kivy's loop is not yet there to catch it, and the same game would stop every start.
            self.handle_exception(error)
        self._show_alerts()
        self.engine.do(self._hear_notices)
        self.rest.shine()
        self.rest.stir()
        return self.shell

    def on_stop(self) -> None:
        Window.unbind(**self._window_events())
        ExceptionManager.remove_handler(self)
        self.engine.player.mirror = None
        self.screen.leave()
        self.timeline.close()
        self._wake.cancel()
        self._refit.cancel()

    def load_kv(self, filename: str | None = None) -> bool:
        """Layouts load on demand instead."""
        return False

    def open_settings(self, *_args: object) -> bool:
        """Kivy's own settings, on F1, are not ours."""
        return False

    def post(self, job: Callable[[], object]) -> None:
        """From any thread: run a job on the screen's, at once."""
        self._inbox.append(job)
        self._wake()

    def read_inbox(self) -> None:
        try:
            while self._inbox:
                self._inbox.popleft()()
        finally:
            if self._inbox:
                self._wake()

    def restart(self) -> None:
        """At the table, or at home if no game is on it."""
        self.restart_at("table" if self.now else "home")

    def say(self, text: str) -> None:
        self.shell.say(text)

    def question(self, title: str, text: str, *choices: Choice) -> None:
        self.shell.open_sheet(Question(title, text, choices))

    def handle_exception(self, error: BaseException) -> Any:
        """Log it and bring the table back. If that fails too, go home; if home does, stay put."""
        if not isinstance(error, Exception):
            return ExceptionManager.RAISE
        from companion.ui.crashes import log_crash

        self.now = self.engine.table.now
        log_crash(self.folder, error, self.now)
        moment = self.timeline.clock()
        if moment - self._crashed_at >= CRASH_LOOP_SECONDS:
            self._refuges = ["table", "home"] if self.now else ["home"]
        self._crashed_at = moment
        if self._refuges:
            self.post(partial(self.restart_at, self._refuges.pop(0)))
        self.post(partial(self.say, _("Something went wrong on the screen. The game is safe.")))
        return ExceptionManager.PASS

    def _listen(self) -> None:
        def relay(handler: Callable[..., object]) -> Callable[..., None]:
            return lambda *news: self.post(partial(handler, *news))

        engine = self.engine
        engine.table.on_change.append(relay(self._table_changed))
        engine.table.on_rebuff.append(relay(lambda rebuff: self.say(rebuff.why)))
        engine.preferences.on_change.append(relay(self._settings_changed))
        engine.presses.on_edge.append(relay(self._button_moved))
        engine.turn_clock.on_second.append(relay(lambda left: self.screen.clock_ticked(left)))
        engine.stand_ins.on_change.append(relay(lambda _waiting: self.screen.stand_ins_changed()))
        engine.on_status.append(relay(lambda _status: self._panel_changed()))
        engine.on_unsaved.append(relay(lambda _unsaved: self._show_alerts()))
        engine.worker.on_error = relay(self.handle_exception)
        engine.player.mirror = lambda *light: (
            self.post(self.lights.refresh) if self.lights.note(*light) else None
        )

    def _hear_notices(self) -> None:
        """On the table's thread. What went wrong at the start is told together with what the store found."""
        self.post(partial(self._show_notices, [*self._notices, *self.engine.take_notices()]))
        self.engine.on_notices.append(lambda notices: self.post(partial(self._show_notices, notices)))

    def _table_changed(self, now: Snapshot | None) -> None:
        self.now = now
        self.rest.stir()
        self.screen.table_changed(now)

    def _settings_changed(self, settings: Settings) -> None:
        before, self.settings = self.settings, settings
        self.rest.shine()
        if settings.rotation != before.rotation:
            self._forced_rotation = None
            self._turn_window()
        if settings.language != before.language:
            speak(settings.language)
            self._show_alerts()
            self._navigator.rebuild()
        else:
            self.screen.settings_changed(settings)

    def _button_moved(self, button: int, down: bool) -> None:
        self.rest.stir()
        self.screen.button_moved(button, down)

    def _panel_changed(self) -> None:
        self._show_alerts()
        self.lights.panel_changed()
        self.screen.panel_changed()

    def _show_alerts(self) -> None:
        alerts = {}
        if self.engine.unsaved:
            alerts[_("Not saved")] = _(
                "The disk is full or cannot be written to. Play on: saving catches up as soon as it can."
            )
        status = self.engine.panel.status
        if status.kind == "serial" and not status.connected:
            alerts[_("No box")] = _("The button box is not answering. Play on by touch, or plug it in again.")
        self.alerts = alerts

    def _show_notices(self, notices: list[str]) -> None:
        if notices:
            notice = Question(_("Before you play"), "\n".join(notices), [Choice(_("OK"), fill=theme.GOLD)])
            notice.lasting = True
            self.shell.open_sheet(notice)

    def _window_events(self) -> dict[str, Callable[..., object]]:
        return {
            "on_resize": self._resized,
            "on_mouse_down": self._hurry,
            "on_mouse_up": self._hurry,
            "on_key_down": self._key_down,
            "on_key_up": self._key_up,
            "on_textinput": self._typed,
        }

    def _hurry(self, *_click: object) -> None:
        """Kivy reads a click after one frame, and would sleep until the next before acting on it."""
        self._wake()

    def _resized(self, *_size: object) -> None:
        self._refit()

    def _turn_window(self) -> None:
        chosen = self.settings.rotation if self._forced_rotation is None else self._forced_rotation
        Window.rotation = chosen if chosen in (0, 90, 180, 270) else landscape_rotation(Window.system_size)
        Window.update_viewport()
        self._fit_window()

    def _fit_window(self) -> None:
        before, self._fitted = self._fitted, tuple(Window.size)
        scale.fit(*self._fitted)
        if before not in ((0, 0), self._fitted):
            self._navigator.rebuild()

    def _key_down(self, _window: object, key: int, *_rest: object) -> None:
        self.rest.stir()
        if key == BACKSPACE:
            self.screen.typed("\b")
        elif key in ENTER_KEYS and self.shell.sheet is None:
            self.screen.typed("\n")
        elif key in NUMBER_KEYS and not self.screen.typed(""):
            self.lights.push(NUMBER_KEYS[key], ("key", key))
        elif key == ESCAPE and self.shell.sheet is not None:
            self.shell.close_sheet()
        elif key == ESCAPE and not self.screen.at_table:
            self.back()

    def _typed(self, _window: object, text: str) -> None:
        self.screen.typed(text)

    def _key_up(self, _window: object, key: int, *_rest: object) -> None:
        self.lights.release(("key", key))
