"""The Kivy app: it brings the engine's views to the screen's thread, and hands them to the screen in view."""

import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from kivy.base import ExceptionHandler, ExceptionManager
from kivy.clock import Clock as FrameClock
from kivy.core.window import Window

from companion import __version__
from companion.clients.buttons import Buttons
from companion.clients.phones.phones import Phones
from companion.clients.screen.base_app import BaseApp
from companion.clients.screen.draw import geometry
from companion.clients.screen.screens import MODULES, Screen
from companion.clients.screen.shell import Message, Shell
from companion.clients.screen.widgets import Choice, Question, TableQuestion, load_layout
from companion.core.language import _, speak
from companion.engine.engine import Engine
from companion.engine.view.model import TOUCHSCREEN, Cause, Mode, State
from companion.engine.view.projection import view
from companion.system.display import landscape_rotation
from kv import theme

BACKSPACE = 8
ENTER_KEYS = (13, 271)
ESCAPE = 27
NUMBER_KEYS = {first + index: index + 1 for first in (ord("1"), 257) for index in range(6)}
CRASH_LOOP_SECONDS = 2.0


class BoomtableApp(BaseApp, ExceptionHandler):
    title = "Boomtable"

    def __init__(
        self,
        engine: Engine,
        buttons: Buttons,
        folder: Path | None,
        notices: Sequence[str] = (),
        rotation: int | None = None,
        phones: Phones | None = None,
    ) -> None:
        super().__init__(engine, buttons, phones or Phones(engine), folder)
        self.after_new_screen: Callable[[], object] = lambda: None
        self.screen = Screen(self)
        self._notices = list(notices)
        self._forced_rotation = rotation
        self._refit = FrameClock.create_trigger(lambda _dt: self._fit_window(), 0.1)
        self._fitted = (0, 0)
        self._crashed_at = float("-inf")
        self._refuges: list[Callable[[], None]] = []

    def build(self) -> Shell:
        Window.clearcolor = theme.NIGHT
        Window.bind(**self._window_events())
        ExceptionManager.add_handler(self)
        self._listen()
        speak(self.settings.language)
        self._turn_window()
        try:
            self.restart()
        except Exception as error:
            # Kivy's loop is not yet there to catch it, and the same game would stop every start.
            self.handle_exception(error)
        self._show_alerts()
        self._show_notices(self._notices)
        self.shell.dimmer.shine(self.settings.screen_brightness / 100)
        self.shell.dimmer.stir()
        return self.shell

    def on_stop(self) -> None:
        Window.unbind(**self._window_events())
        ExceptionManager.remove_handler(self)
        self.buttons.player.mirror = None
        if self.buttons.sound:
            # Closing the window shuts all of SDL down, so the speaker must have let go of it.
            self.buttons.sound.speaker.close()
        self.screen.leave()
        self.timeline.close()
        self._wake.cancel()
        self._refit.cancel()

    def load_kv(self, filename: str | None = None) -> bool:
        """Layouts load on demand instead."""
        return False

    def open_settings(self, *_args: object) -> bool:
        """Keeps Kivy's own settings, on F1, shut."""
        return False

    def handle_exception(self, error: BaseException) -> Any:
        """Logs it and brings the table back. If that fails too it goes home, and after that stays put."""
        if not isinstance(error, Exception):
            return ExceptionManager.RAISE
        log_crash(self.folder, error, self._engine.record())
        moment = self.timeline.clock()
        if moment - self._crashed_at >= CRASH_LOOP_SECONDS:
            home = partial(self.restart_at, "home")
            self._refuges = [home] if self.view.mode is Mode.HOME else [self.restart, home]
        self._crashed_at = moment
        if self._refuges:
            self.post(self._refuges.pop(0))
        self.post(partial(self.say, _("Something went wrong on the screen. The game is safe.")))
        return ExceptionManager.PASS

    def _build_screen(self) -> None:
        """Shows the screen that is visited. Its module and layout load on its first visit."""
        name, arguments = self.visit
        kind = getattr(import_module(MODULES[name]), name.title().replace("_", "") + "Screen")
        for layout in (*kind.layouts, f"screens/{name}"):
            load_layout(layout)
        screen = kind(self)
        self.screen.leave()
        self.screen = screen
        self.shell.toast.show("", None)
        self.shell.say("")
        self.shell.show(screen)
        screen.enter(**arguments)
        self._show_question()
        self.after_new_screen()

    def _listen(self) -> None:
        def relay(handler: Callable[..., object]) -> Callable[..., None]:
            return lambda *news: self.post(partial(handler, *news))

        def hear_state(state: State) -> None:
            if hasattr(self, "state"):
                self.post(partial(self._state_changed, state))
            else:
                self.state = state

        engine, buttons, lights = self._engine, self.buttons, self.shell.lights
        engine.worker.on_error = relay(self.handle_exception)
        engine.on_refusal.append(relay(self.show_refusal))
        # What went wrong at the start is told together with what the store found.
        engine.on_notices.append(self._notices.extend)
        engine.subscribe(hear_state)
        engine.worker.wait()
        engine.on_notices[-1] = relay(self._show_notices)
        self.view = view(self.state, TOUCHSCREEN)
        buttons.on_edge.append(relay(self._button_moved))
        buttons.on_status.append(relay(lambda _status: self._panel_changed()))
        buttons.player.mirror = lambda *light: self.post(lights.refresh) if lights.note(*light) else None
        self.phones.on_status.append(relay(lambda _status: self.screen.phones_changed()))
        self.shell.bind(message=self._show_message, sheet=lambda *_change: self.post(self._show_question))

    def _state_changed(self, state: State) -> None:
        before, now = self.view, view(state, TOUCHSCREEN)
        self.state, self.view, settings, game = state, now, now.settings, now.game
        self.shell.dimmer.stir()
        if settings.screen_brightness != before.settings.screen_brightness:
            self.shell.dimmer.shine(settings.screen_brightness / 100)
        if settings.rotation != before.settings.rotation:
            self._forced_rotation = None
            self._turn_window()
        if game is None or now.lobby or not settings.table_flat:
            self.turn_over(False)
        speak(settings.language)
        self._show_alerts()
        new_table = (game is None) != (before.game is None) or (game and game.cause is Cause.OPENED)
        if new_table or (now.lobby and now.lobby.key) != (before.lobby and before.lobby.key):
            self.restart()
        elif settings.language != before.settings.language:
            self._build_screen()
        else:
            self.screen.show(now)
        self._show_question()
        if now.notice:
            self.say(now.notice)

    def _show_message(self, _shell: Shell, message: Message) -> None:
        """A message that the screen has no room for gets a sheet."""
        if not self.screen.show_message(message) and message.text:
            remedy = [Choice(message.remedy, message.action, theme.GOLD)] if message.remedy else []
            self.question("", message.text, Choice(_("OK")), *remedy)

    def _show_question(self) -> None:
        """Keeps a sheet up for as long as the table has a question, unless the screen shows it itself."""
        question, sheet = None if self.screen.has_card else self.view.question, self.shell.sheet
        if isinstance(sheet, TableQuestion) and (question is None or question.id != sheet.about):
            self.shell.close_sheet()
        elif question and sheet is None:
            self.shell.open_sheet(TableQuestion(question.id, question.text, self.answers(question)))

    def _button_moved(self, button: int, down: bool) -> None:
        self.shell.dimmer.stir()
        self.button_pressed = True
        self.screen.button_moved(button, down)

    def _panel_changed(self) -> None:
        self._show_alerts()
        self.shell.lights.panel_changed()
        self.screen.panel_changed()

    def _show_alerts(self) -> None:
        alerts = {}
        if not self.view.saved:
            alerts[_("Not saved")] = _(
                "The latest moves are only in memory. Play on: saving catches up as soon as it can."
            )
        if self.buttons.panel.status.missing:
            alerts[_("No buttons")] = _(
                "The buttons are not answering. Plug them in again, or play by touch."
            )
        if alerts != self.shell.alerts:
            self.shell.alerts = alerts

    def _show_notices(self, notices: list[str]) -> None:
        if notices:
            notice = Question(_("Before you play"), "\n".join(notices), [Choice(_("OK"), fill=theme.GOLD)])
            notice.lasting = True
            self.shell.open_sheet(notice)

    def _window_events(self) -> dict[str, Callable[..., object]]:
        return {
            "on_resize": self._refit,
            "on_mouse_down": self._hurry,
            "on_mouse_up": self._hurry,
            "on_key_down": self._key_down,
            "on_key_up": self._key_up,
            "on_textinput": self._typed,
        }

    def _hurry(self, *_click: object) -> None:
        """Wakes the loop, since Kivy would sleep a frame between reading a click and acting on it."""
        self._wake()

    def _turn_window(self) -> None:
        chosen = self.settings.rotation if self._forced_rotation is None else self._forced_rotation
        upright = chosen if chosen in (0, 90, 180, 270) else landscape_rotation(Window.system_size)
        Window.rotation = (upright + 180 * self.faces_far) % 360
        Window.update_viewport()
        self._fit_window()

    def _fit_window(self) -> None:
        before, self._fitted = self._fitted, tuple(Window.size)
        geometry.fit(*self._fitted)
        if before not in ((0, 0), self._fitted):
            self._build_screen()

    def _key_down(self, _window: object, key: int, *_rest: object) -> None:
        self.shell.dimmer.stir()
        if key == BACKSPACE:
            self.screen.typed("\b")
        elif key in ENTER_KEYS and self.shell.sheet is None:
            self.screen.typed("\n")
        elif key in NUMBER_KEYS and not self.screen.typed(""):
            self.shell.lights.push(NUMBER_KEYS[key], ("key", key))
        elif key == ESCAPE and self.shell.sheet is not None:
            self.shell.close_sheet()
        elif key == ESCAPE:
            self.screen.go_back()

    def _typed(self, _window: object, text: str) -> None:
        self.screen.typed(text)

    def _key_up(self, _window: object, key: int, *_rest: object) -> None:
        self.shell.lights.release(("key", key))


LOG_NAME = "errors.log"
LARGEST_LOG = 512 * 1024


def log_crash(folder: Path | None, error: BaseException, record: str) -> None:
    """Adds an error to the log.

    A full log becomes `errors.log.old`, so the two never hold much more than twice `LARGEST_LOG`.
    """
    traceback.print_exception(error)
    if folder is None:
        return
    entry = f"=== {datetime.now().isoformat(timespec='seconds')} Boomtable {__version__}\n"
    entry += "".join(traceback.format_exception(error)) + record
    data = entry.encode("utf-8", "replace")[:LARGEST_LOG]
    log = folder / LOG_NAME
    with suppress(OSError):
        if log.exists() and log.stat().st_size + len(data) > LARGEST_LOG:
            log.replace(folder / f"{LOG_NAME}.old")
        with log.open("ab") as file:
            file.write(data)
