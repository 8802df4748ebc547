"""The engine: it takes commands from any thread, and on its own decides, commits and publishes each."""

import time
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from dataclasses import replace
from datetime import datetime
from functools import partial
from random import Random, SystemRandom
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

from companion.bots import STRONG, ThinkingTask
from companion.core.language import _, speaking
from companion.core.parts import needed
from companion.core.parts.standin import Decision as StandInDecision
from companion.core.parts.standin import standin_of
from companion.core.rules import Move
from companion.engine import notes
from companion.engine.commands import Command, Refusal, Thought, Tick
from companion.engine.decide import Decision, decide
from companion.engine.saving import Archive, World, first_state
from companion.engine.state import LiveGame, State
from companion.engine.state import Options as Options
from companion.engine.timers import Timer, thinking_task
from companion.engine.view.lobby import why_no_hints
from companion.engine.worker import Alarm, Clock, Worker
from companion.records.writing import write_record
from companion.storage.model import Changes
from companion.storage.store import Store

if TYPE_CHECKING:
    from companion.bots.thinker import Thinker

RETRY_SECONDS = 3.0
Found = TypeVar("Found")
Answer = Callable[[Refusal | None], object]
"""Hears a command's outcome, once, after its state has been published."""


class Hint(NamedTuple):
    """The strong stand-in's move, with a sentence that names it and says why."""

    move: Move
    text: str


class Engine:
    """Runs the table. Listeners and answers are called on its thread, so they must be quick.

    `with engine:` runs that thread; a test instead moves the clock and calls `worker.run_due`. `overrides`
    are settings for this run only. Any thread may read `state`, which is the one last published.
    """

    def __init__(
        self,
        store: Store,
        clock: Clock = time.monotonic,
        options: Options | None = None,
        overrides: Mapping[str, Any] | None = None,
        chance: Random | None = None,
    ) -> None:
        self.store = store
        self.games = store.games
        self.clock = clock
        self.worker = Worker(clock)
        self.thinker: Thinker | None = None
        self.speech_left: Callable[[], float] = lambda: 0.0
        """Gives the seconds until the voice has finished, which a stand-in waits for."""
        self.on_refusal: list[Callable[[Refusal, Command], object]] = []
        """They hear the refusals of commands that gave no `answer`."""
        self.on_notices: list[Callable[[list[str]], object]] = []
        """They hear what the store has had to mend. It is kept until somebody listens."""
        self._chance = chance or SystemRandom()
        self._archive = Archive(store)
        self._listeners: list[Callable[[State], object]] = []
        self._timer = Alarm(self.worker)
        self._retry = Alarm(self.worker)
        self._thinking_about: object = None
        self._closed = False
        seed = self._chance.getrandbits(64)
        self.state = first_state(store, options or Options(), overrides or {}, seed, time.time())
        self._retry.set(RETRY_SECONDS, self._catch_up)

    def __enter__(self) -> Self:
        self.worker.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.worker.close()
        self._closed = True
        if self.thinker is not None:
            self.thinker.close()
        self.store.close()

    def submit(self, command: Command, answer: Answer | None = None, language: str | None = None) -> None:
        """Queues a command. A refusal is in `language`, by default the table's."""
        self.worker.submit(partial(self._perform, command, answer, language))

    def request(self, command: Command) -> Refusal | None:
        """Submits a command, and waits for its answer. It must not be called on the table's thread."""
        answer: Future[Refusal | None] = Future()
        self.submit(command, answer.set_result)
        self.worker.wait()
        return answer.result()

    def subscribe(self, listener: Callable[[State], object], *, first: bool = False) -> Callable[[], None]:
        """Sends the state as it stands, and then each new one. Returns the function that ends that."""

        def begin() -> None:
            self._listeners.insert(0 if first else len(self._listeners), listener)
            self._tell([listener], self.state.settled())
            self._watch_store()

        self.worker.submit(begin)
        return lambda: self.worker.submit(partial(self._listeners.remove, listener))

    def ask(
        self, question: Callable[[Store], Found], then: Callable[[Found], object] | None = None
    ) -> Future[Found]:
        """Uses the store for what is not in play: the history, the standings and saved players."""
        found: Future[Found] = Future()

        def run() -> None:
            with speaking(self.state.settings.language):
                try:
                    found.set_result(question(self.store))
                except Exception as error:
                    found.set_exception(error)
                    raise
                if then is not None:
                    then(found.result())
            self._watch_store()

        self.worker.submit(run)
        return found

    def hint(self, then: Callable[[Hint | Refusal], object]) -> None:
        """Finds the strong move for whoever is to act, and why, or else why there is none."""
        self.worker.submit(partial(self._find_hint, then))

    def record(self) -> str:
        """Writes the game on the table as a record, for a report of an error."""
        live = self.state.live
        return write_record(live.game, live.setup, live.position.moves()) if live else ""

    def _perform(self, command: Command, answer: Answer | None, language: str | None) -> None:
        def reply(refusal: Refusal | None) -> None:
            if answer is not None:
                answer(refusal)
            elif refusal is not None:
                self._tell(self.on_refusal, refusal, command)

        date = datetime.now().astimezone().isoformat(timespec="seconds")
        world = World(self.clock(), date, self._chance.getrandbits(128), self._archive)
        with speaking(language or self.state.settings.language):
            try:
                outcome = decide(self.state, command, world)
                if isinstance(outcome, Decision) and outcome.state and outcome.state.writes != Changes():
                    self.store.commit(outcome.state.writes)
            except Exception:
                reply(Refusal("illegal", _("Something went wrong, and that did nothing. The game is safe.")))
                raise
        if isinstance(outcome, Refusal):
            reply(outcome)
            self._watch_store()
            return
        try:
            if outcome.state is not None:
                self._publish(outcome.state)
            self._follow(outcome)
        finally:
            reply(None)
        if outcome.state is not None and outcome.state.writes != Changes():
            self.store.checkpoint()
        self._watch_store()

    def _publish(self, state: State) -> None:
        self.state = (
            state if state.saved != self.store.unsaved else replace(state, saved=not self.store.unsaved)
        )
        self._tell(self._listeners, self.state)

    def _tell(self, listeners: Iterable[Callable[..., object]], *news: object) -> None:
        """Calls each listener. One's fault stops no other."""
        with speaking(self.state.settings.language):
            for listener in tuple(listeners):
                try:
                    listener(*news)
                except Exception as error:
                    self.worker.report(error)

    def _follow(self, decision: Decision) -> None:
        """Sets the timer, and starts the thinking, that a decision asks for."""
        self._timer.cancel()
        if decision.timer is not None:
            self._timer.set_for(decision.timer.at, partial(self._ring, decision.timer))
        about = decision.thinking and decision.thinking.about
        if about != self._thinking_about:
            self._thinking_about = about
            if decision.thinking and about:
                revision = about[0]
                self._think(
                    decision.thinking.task,
                    lambda choice: self._perform(Thought(choice.move, revision), lambda _stale: None, None),
                    lambda: self._thinking_about == about,
                )

    def _ring(self, timer: Timer) -> None:
        if timer.after_speech and (seconds := self.speech_left()):
            self._timer.set(seconds, partial(self._ring, timer))
        else:
            self._perform(Tick(), None, None)

    def _think(
        self, task: ThinkingTask, then: Callable[[StandInDecision], object], wanted: Callable[[], bool]
    ) -> None:
        # A game among people alone never pays for this import.
        from companion.bots.thinker import Errand, ProcessThinker

        if not self._closed:
            self.thinker = self.thinker or ProcessThinker()
            self.thinker.ask(Errand(task, lambda choice: self.worker.submit(partial(then, choice)), wanted))

    def _find_hint(self, then: Callable[[Hint | Refusal], object]) -> None:
        live = self.state.live
        with speaking(self.state.settings.language):
            why = _why_no_hint(live) if live else _("There is no game on the table.")
        if why or live is None or live.turn is None:
            self._tell([then], Refusal("illegal", why))
            return
        seconds, seed = self.state.options.thinking_seconds, self._chance.getrandbits(64)
        task = thinking_task(live, live.turn, STRONG, seconds, seed)

        def word(choice: StandInDecision) -> None:
            if self.state.live is None or self.state.live.position is not live.position:
                then(Refusal("stale", _("The game has moved on since that hint was asked for.")))
                return
            move = live.game.words.move(choice.move, live.names)
            reason = needed(standin_of(live.game)).reason(task.view, choice, live.names)
            then(Hint(choice.move, _("{move}. {reason}").format(move=move, reason=reason)))

        self._think(task, partial(self._tell, [word]), lambda: True)

    def _watch_store(self) -> None:
        if self.store.unsaved == self.state.saved:
            self._publish(self.state.settled())
        with speaking(self.state.settings.language):
            if self.on_notices and (notices := list(self.store.notices)):
                self.store.notices.clear()
                self._tell(self.on_notices, notices)

    def _catch_up(self) -> None:
        """Retries a disk that refused, and notices files that are gone. It writes nothing otherwise."""
        self._retry.set(RETRY_SECONDS, self._catch_up)
        self.store.catch_up()
        self._watch_store()


def _why_no_hint(live: LiveGame) -> str:
    if live.winners:
        return _("The game is over.")
    if why := why_no_hints(live.game, live.setup.house_rules):
        return why
    if live.turn is None:
        return _("There is nothing to choose just now.")
    if live.is_stand_in(live.turn):
        return _("{name} is a stand-in, and needs no hint.").format(name=live.names[live.turn])
    if (choice := notes.blind_choice(live)) and choice.seat == live.turn:
        return _("{name} has already chosen, and only has to show it.").format(name=live.names[live.turn])
    return ""
