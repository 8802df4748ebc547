"""The part of the app that a screen or a board may use."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from kivy.app import App
from kivy.clock import Clock as FrameClock

from companion.clients.buttons import Buttons
from companion.clients.phones.phones import Phones
from companion.clients.screen.draw.timeline import Timeline
from companion.clients.screen.shell import Message, ScreenLights, Shell
from companion.clients.screen.widgets import Choice, Question
from companion.engine.commands import Answer, Choose, Command, Play, Refusal
from companion.engine.engine import Engine, Hint
from companion.engine.view.model import Purpose, QuestionView, State, View
from companion.storage.model import Settings
from companion.storage.store import Store
from kv import theme


class Visit(NamedTuple):
    name: str
    arguments: dict[str, Any]


Found = TypeVar("Found")


class BaseApp(App):
    """The app, as screens see it.

    `view` is of the latest `state` that the screen has heard. `folder` is None in a demo.
    """

    view: View
    state: State
    faces_far = False
    button_pressed = False

    def __init__(self, engine: Engine, buttons: Buttons, phones: Phones, folder: Path | None) -> None:
        super().__init__()
        self.games = engine.games
        self.buttons = buttons
        self.phones = phones
        self.folder = folder
        self.timeline = Timeline(engine.clock)
        self.shell = Shell(self.timeline, ScreenLights(buttons.panel), partial(buttons.cues.refuse, None))
        self.say = self.shell.say
        self._engine = engine
        self._visits: list[Visit] = []
        self._inbox: deque[Callable[[], object]] = deque()
        self._wake = FrameClock.create_trigger_free(lambda _dt: self.read_inbox())

    @property
    def settings(self) -> Settings:
        return self.view.settings

    @property
    def visit(self) -> Visit:
        """The screen in view, which is the last of a trail."""
        return self._visits[-1]

    def go(self, name: str, /, **arguments: Any) -> None:
        self._visits.append(Visit(name, arguments))
        self._build_screen()

    def back(self, steps: int = 1) -> None:
        """Goes to the screen before, or else home."""
        self._visits = self._visits[:-steps] or [Visit("home", {})]
        self._build_screen()

    def restart_at(self, name: str) -> None:
        """Goes there, and forgets the way."""
        self._visits.clear()
        self.go(name)

    def remember(self, **arguments: Any) -> None:
        """Gives the screen in view these arguments as well, whenever it is built again."""
        self.visit.arguments.update(arguments)

    def send(self, command: Command, then: Callable[[], object] | None = None) -> None:
        """Submits a command. A refusal is shown, and otherwise `then` is called, on the screen's thread."""

        def hear(refusal: Refusal | None) -> None:
            if refusal is not None:
                self.show_refusal(refusal, command)
            elif then is not None:
                then()

        self._engine.submit(command, then and (lambda answer: self.post(partial(hear, answer))))

    def choose(self, offer: str) -> None:
        """Takes up an offer of the game in view, by its id."""
        if game := self.view.game:
            self.send(Choose(offer, game.revision))

    def show_refusal(self, refusal: Refusal, command: Command) -> None:
        if refusal.remedy and isinstance(command, Play | Choose):
            insist = partial(self.send, replace(command, insist=True))
            self.say(Message(refusal.why, True, refusal.remedy, insist))
        else:
            self.say(Message(refusal.why, refusal=True))

    def answers(self, question: QuestionView) -> tuple[Choice, Choice]:
        return (
            Choice(question.no, partial(self.send, Answer(question.id, False))),
            Choice(question.yes, partial(self.send, Answer(question.id, True)), theme.GOLD),
        )

    def hint(self, then: Callable[[Hint | Refusal], object]) -> None:
        self._engine.hint(lambda found: self.post(partial(then, found)))

    def ask(self, question: Callable[[Store], Found], then: Callable[[Found], object]) -> None:
        """Asks about the history or the saved players. `then` hears the answer on the screen's thread."""
        self._engine.ask(question, lambda found: self.post(partial(then, found)))

    def post(self, job: Callable[[], object]) -> None:
        """Runs a job on the screen's thread, at once. Any thread may call it."""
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
        """Goes to the first screen of the engine's mode."""
        game = self.view.game
        if self.view.lobby is not None:
            self.restart_at("seating")
        else:
            self.restart_at(
                "home" if game is None else "lesson" if game.purpose is Purpose.LESSON else "table"
            )

    def turn_over(self, far: bool) -> None:
        """Faces the whole screen to the far side of the table, or back to the near one."""
        if far != self.faces_far:
            self.faces_far = far
            self._turn_window()
            self.shell.turned_over()

    def question(self, title: str, text: str, *choices: Choice) -> None:
        self.shell.open_sheet(Question(title, text, choices))

    def _build_screen(self) -> None:
        raise NotImplementedError

    def _turn_window(self) -> None:
        raise NotImplementedError
