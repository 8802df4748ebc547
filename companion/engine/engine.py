"""The engine: it takes commands from any thread, carries them out on one, and publishes views."""

import time
from collections.abc import Callable, Mapping
from functools import partial
from queue import SimpleQueue
from typing import Any, Self, TypeVar

from companion.core.game import Games
from companion.core.language import LANGUAGES, _, speaking
from companion.engine import commands
from companion.engine.admission import Past, stale, too_late
from companion.engine.aiming import Aiming
from companion.engine.autoplay.demo import Demo
from companion.engine.autoplay.lesson import Lessons
from companion.engine.autoplay.stand_ins import StandIns
from companion.engine.commands import Command, Refusal
from companion.engine.listeners import Subscription, publish, tell
from companion.engine.lobby.button_order import new_order, rebuttoned
from companion.engine.lobby.lobby import Lobby
from companion.engine.lobby.plan import Plan, rematch_plan, remembered_rules
from companion.engine.referee import Referee
from companion.engine.seals import go_on_from_seal, keep_secret, show_seal
from companion.engine.table import Table
from companion.engine.turn_clock import TurnClock
from companion.engine.view.card import awaited
from companion.engine.view.game_view import game_view
from companion.engine.view.log import alternatives, log_lines
from companion.engine.view.model import Cause, Mode, View, Viewer
from companion.engine.view.moment import Moment
from companion.engine.worker import Alarm, Clock, Job, Worker
from companion.records.writing import write_record
from companion.storage.settings import Preferences
from companion.storage.store import Store

RETRY_SECONDS = 3.0

Found = TypeVar("Found")
Answer = Callable[[Any], object]
"""Hears a command's outcome, once: a `Refusal`, what was asked for, or else None."""


class Engine:
    """Clients use `submit`, `request`, `subscribe`, `watch`, `ask` and the two lists of listeners.

    Listeners and answers run on the table's thread. `with engine:` runs that thread; a test instead moves
    its clock and calls `worker.run_due`.
    """

    def __init__(self, store: Store, games: Games, clock: Clock = time.monotonic) -> None:
        self.games = games
        self.clock = clock
        self.on_refusal: list[Callable[[Refusal], object]] = []
        """They hear the refusals of commands that gave no `answer`."""
        self.on_notices: list[Callable[[list[str]], object]] = []
        """They hear what the store has had to mend. It is kept until somebody listens."""
        self.store = store
        self.worker = Worker(clock)
        self.preferences = Preferences(store)
        self.table = Table(store, games, self.preferences, clock, self._table_changed)
        self.stand_ins = StandIns(self.table, self.worker, self.preferences, self.perform)
        self._lessons = Lessons(self.table, self.worker, self.stand_ins)
        self._demo = Demo(self.table, self.worker, self.stand_ins)
        self._turn_clock = TurnClock(self.table, self.worker, self.preferences)
        self._aiming = Aiming(self.table, self.worker, self.preferences)
        self._referee = Referee(self.table, self.preferences, clock)
        self._lobby: Lobby | None = None
        self._paused = False
        self._unsaved = False
        self._retry = Alarm(self.worker)
        self._followed: object = None
        self._subscriptions: list[Subscription] = []
        self._watchers: list[Callable[[Moment], object]] = []
        self._past = Past()
        self._by_phone = False

    def __enter__(self) -> Self:
        self.worker.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.worker.close()
        self.stand_ins.close()
        self.store.close()

    def submit(self, command: Command, answer: Answer | None = None, language: str | None = None) -> None:
        """Queues a command. Its answer is in `language`, by default the table's."""
        self.worker.submit(partial(self.perform, command, answer, language))

    def request(self, command: Command) -> Any:
        """Submits a command, and waits for its answer. It must not be called on the table's thread."""
        answers: SimpleQueue[object] = SimpleQueue()
        self.submit(command, answers.put)
        self.worker.wait()
        return answers.get()

    def subscribe(self, listener: Callable[[View], object], viewer: Viewer) -> Callable[[], None]:
        """Sends a view as things stand, and one at each change. Returns the function that ends that."""
        subscription = Subscription(listener, viewer)

        def begin() -> None:
            self._subscriptions.append(subscription)
            self._publish([subscription], Cause.OPENED)

        self._later(begin)
        return lambda: self._later(lambda: self._subscriptions.remove(subscription))

    def watch(self, watcher: Callable[[Moment], object]) -> Callable[[], None]:
        """Subscribes a client that makes many views on its own thread.

        It is told last, but of a phone's move first, before the screen's drawing can hold it up.
        """

        def begin() -> None:
            self._watchers.append(watcher)
            watcher(self._moment(Cause.NOTED))

        self._later(begin)
        return lambda: self._later(lambda: self._watchers.remove(watcher))

    def ask(self, question: Callable[[Store], Found], then: Callable[[Found], object]) -> None:
        """Uses the store for what is not in play: the history, the standings and saved players."""
        self._later(lambda: then(question(self.store)))

    def perform(self, command: Command, answer: Answer | None = None, language: str | None = None) -> None:
        """Carries a command out at once. It is for the table's thread only."""
        reply = answer or self._announce
        with speaking(language or self.preferences.now.language):
            self._by_phone = isinstance(command, commands.Play) and command.by_phone
            try:
                if isinstance(command, commands.GameCommand):
                    outcome = self._in_play(command)
                elif isinstance(command, commands.AimCommand):
                    outcome = self._while_aiming(command)
                elif isinstance(command, commands.LobbyCommand):
                    outcome = self._while_joining(command)
                else:
                    outcome = self._at_any_time(command)
                if self.mode is Mode.PLAYING:
                    show_seal(self.table, redone=outcome is None and isinstance(command, commands.Redo))
            except Exception:
                reply(Refusal("illegal", _("Something went wrong, and that did nothing. The game is safe.")))
                raise
            finally:
                self._by_phone = False
            self._watch_store()
            if outcome is None and isinstance(command, commands.AskHint):
                self.stand_ins.hint(reply, language or self.preferences.now.language)
            else:
                reply(outcome)

    def record(self) -> str:
        """Writes the game on the table as a record, for a report of an error. Any thread may call it."""
        now = self.table.now
        return write_record(now.game, now.setup, now.position.moves()) if now else ""

    @property
    def mode(self) -> Mode:
        if self._lobby is not None:
            return Mode.JOINING
        return Mode.HOME if self.table.now is None else Mode.PAUSED if self._paused else Mode.PLAYING

    def _in_play(self, command: commands.GameCommand) -> object:
        now = self.table.now
        if now is None:
            return Refusal("illegal", _("There is no game on the table."))
        if refusal := too_late(command, self.mode, now, self._past):
            return refusal
        match command:
            case commands.ReadLog(numbers, viewer):
                return log_lines(now, viewer, numbers)
            case commands.ReadAlternatives(number, viewer):
                return alternatives(now, viewer, number)
            case commands.StartAim(seat):
                return self._aiming.start(now, seat)
            case commands.ChangeSeats():
                self._open_lobby(rematch_plan(now, self.preferences.now.button_order))
                return None
            case commands.Seal() | commands.NoteToken() | commands.ForgetSecrets():
                return self._in_private(command)
        return self._referee.carry_out(command, now)

    def _in_private(self, command: commands.Seal | commands.NoteToken | commands.ForgetSecrets) -> object:
        if refusal := keep_secret(self.table, command):
            return refusal
        seat = command.move.seat if isinstance(command, commands.Seal) else command.seat
        tell(self._watchers, self._moment(Cause.NOTED, only_for=seat), self.worker.report)
        if isinstance(command, commands.Seal):
            go_on_from_seal(self.table)
        return None

    def _while_aiming(self, command: commands.AimCommand) -> object:
        if isinstance(command, commands.SeeStop):
            self._aiming.see(command)
            return None
        outcome = self._aiming.end(command)
        return self._in_play(outcome) if isinstance(outcome, commands.Play) else outcome

    def _while_joining(self, command: commands.LobbyCommand) -> Refusal | None:
        lobby = self._lobby
        if lobby is None:
            return None if isinstance(command, commands.CloseLobby) else stale()
        if isinstance(command, commands.CloseLobby):
            self._open_lobby(None)
            return None
        if why := lobby.carry_out(command):
            return Refusal("illegal", why)
        if isinstance(command, commands.Start):
            self.table.start(lobby.setup(), lobby.plan.seats, hints=lobby.plan.hints)
        else:
            self._changed()
        return None

    def _at_any_time(self, command: commands.TableCommand) -> Refusal | None:
        table = self.table
        match command:
            case commands.OpenLobby(key):
                self._open_lobby(Plan(self.games[key], remembered_rules(self.store, self.games[key])))
            case commands.NewGame(setup, seats, moves):
                table.start(setup, seats, moves)
            case commands.Resume(game_id) if not table.resume(game_id) and game_id is not None:
                return Refusal("illegal", _("That game is no longer in the history."))
            case commands.PutAside(abandon):
                table.put_aside(abandon=abandon)
            case commands.DeleteGame(game_id):
                self._delete(game_id)
            case commands.StartLesson(key):
                usual = remembered_rules(self.store, self.games[key])
                self._lessons.start(self.games[key], usual, self.preferences.now.button_order)
            case commands.StartDemo(keys, repeat):
                self._demo.start([self.games[key] for key in keys], repeat)
            case commands.Pause(paused) if paused != self._paused:
                self._paused = paused
                self._changed()
            case commands.ChangeSettings(changes):
                self._change_settings(changes)
            case commands.OrderButtons(pressed):
                self._order_buttons(pressed)
        return None

    def _open_lobby(self, plan: Plan | None) -> None:
        self._lobby = Lobby(plan, self.store, self.preferences.now.button_order) if plan else None
        self._changed()

    def _change_settings(self, changes: Mapping[str, object]) -> None:
        counted_on = self.preferences.now.count_on
        self.preferences.change(**changes)
        if self.table.now is not None and self.preferences.now.count_on != counted_on:
            self.table.recount()
        else:
            self._changed()

    def _delete(self, game_id: str) -> None:
        if self.table.now is not None and self.table.now.id == game_id:
            self.table.put_aside()
        self.store.delete(game_id)

    def _order_buttons(self, pressed: tuple[int, ...]) -> None:
        order = new_order(pressed, self.preferences.now.button_order)
        self.preferences.change(button_order=order)
        if self.table.now is None:
            self._changed()
        else:
            self.table.seat(rebuttoned(self.table.now.seats, pressed, order))

    def _table_changed(self) -> None:
        now = self.table.now
        if now is None or now.cause is Cause.OPENED:
            self._lobby, self._paused = None, False
        self._changed(now.cause if now else Cause.NOTED)

    def _changed(self, cause: Cause = Cause.NOTED) -> None:
        self._note_saving()
        self.table.pieces.hide(self.mode is not Mode.PLAYING)
        if not self._by_phone:
            self._publish(self._subscriptions, cause)
        if self._watchers:
            tell(self._watchers, self._moment(cause), self.worker.report)
        if self._by_phone:
            self._publish(self._subscriptions, cause)
        if self.table.now is not None:
            self._past.follow(self.table.now._replace(cause=cause))
        running = self.table.now if self.mode is Mode.PLAYING else None
        followed = running and (running.revision, running.seats, running.waiting, awaited(running))
        if followed != self._followed:
            self._followed = followed
            followers = (self._aiming, self.stand_ins, self._lessons, self._demo, self._turn_clock)
            tell((follower.follow for follower in followers), running, self.worker.report)

    def _publish(self, subscriptions: list[Subscription], cause: Cause) -> None:
        now, mode, settings = self.table.now, self.mode, self.preferences.now

        def view_for(viewer: Viewer) -> View:
            game = now and game_view(now._replace(cause=cause), viewer, settings, paused=mode is Mode.PAUSED)
            return View(mode, settings, self._unsaved, game, self._lobby.view() if self._lobby else None)

        publish(subscriptions, view_for, settings.language, self.worker.report)

    def _moment(self, cause: Cause, only_for: int | None = None) -> Moment:
        lobbies = {}
        if self._lobby is not None:
            for language in LANGUAGES:
                with speaking(language):
                    lobbies[language] = self._lobby.view()
        now = self.table.now and self.table.now._replace(cause=cause)
        settings = self.preferences.now
        return Moment(
            now, self.table.revision, self.mode, settings, self._unsaved, lobbies, only_for, self._by_phone
        )

    def _announce(self, outcome: object) -> None:
        if isinstance(outcome, Refusal):
            tell(self.on_refusal, outcome, self.worker.report)

    def _later(self, job: Job) -> None:
        def run() -> None:
            with speaking(self.preferences.now.language):
                job()
            self._watch_store()

        self.worker.submit(run)

    def _watch_store(self) -> None:
        if self.store.unsaved != self._unsaved:
            self._changed()
        with speaking(self.preferences.now.language):
            if self.on_notices and (notices := list(self.store.notices)):
                self.store.notices.clear()
                tell(self.on_notices, notices, self.worker.report)

    def _note_saving(self) -> None:
        if self.store.unsaved and not self._unsaved:
            self._retry.set(RETRY_SECONDS, self._catch_up)
        self._unsaved = self.store.unsaved

    def _catch_up(self) -> None:
        if self.store.unsaved and not self.store.catch_up():
            self._retry.set(RETRY_SECONDS, self._catch_up)
        self._watch_store()
