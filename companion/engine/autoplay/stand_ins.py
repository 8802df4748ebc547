"""Plays the seats that no person holds, and gives hints."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

from companion.bots import STRONG
from companion.bots.thinking import ThinkingTask
from companion.core.language import _, speaking
from companion.core.move import Move
from companion.core.parts import needed
from companion.core.parts.standin import Decision, StandIn, standin_of
from companion.engine.commands import Command, Hint, Play, Refusal
from companion.engine.seals import blind_choice, seal_key, sealed_move
from companion.engine.table import Table
from companion.engine.view.availability import why_no_hints
from companion.engine.view.card import awaited
from companion.engine.view.snapshot import Snapshot
from companion.engine.worker import Alarm, Worker
from companion.storage.settings import Preferences

if TYPE_CHECKING:
    from companion.bots.thinker import Thinker

THINKING_SECONDS = 0.8
"""It is less than the pause, during which the thinking is done, so that it never shows."""
PAUSE = 1.0
PAUSE_BETWEEN_PLAYERS = 1.8
LONGEST_WAIT = 15.0
"""The most seconds that a card holds a stand-in back, unless people have chosen to clear each by button."""
DEMO_WAIT = 3.5


Perform = Callable[[Command], None]
"""Carries a command out on the table's thread."""


class StandIns:
    """Plays the stand-ins' turns, on the table's thread. `hurry` drops their pauses."""

    def __init__(self, table: Table, worker: Worker, preferences: Preferences, perform: Perform) -> None:
        self.hurry = False
        self.seconds = THINKING_SECONDS
        self.seconds_to_wait: Callable[[], float] = lambda: 0.0
        """It is asked before each move, so that a stand-in lets the voice finish."""
        self.chance = Random()
        self.thinker: Thinker | None = None
        self._table = table
        self._worker = worker
        self._preferences = preferences
        self._perform = perform
        self._alarm = Alarm(worker)
        self._closed = False
        self._attempt = 0

    def follow(self, now: Snapshot | None) -> None:
        """Starts afresh on a game that is running. Whatever was being thought about is stale from here on."""
        self._attempt += 1
        self._alarm.cancel()
        if now is None or now.turn is None or not now.stand_ins or standin_of(now.game) is None:
            return
        choice, sealed = blind_choice(now), None
        if choice is not None and now.is_stand_in(choice.seat):
            sealed = sealed_move(now, choice)
            if sealed is None:
                self._think(now, choice.seat, partial(self._seal, seal_key(now, choice)))
                return
        if not now.is_stand_in(now.turn) or now.waiting or (wait := self._wait(now)) is None:
            return
        play = partial(self._play_at, now.revision, self._worker.clock() + wait)
        if sealed is not None and sealed.seat == now.turn:
            play(sealed)
        else:
            self._think(now, now.turn, play)

    def hint(self, then: Callable[[Hint | Refusal], object], language: str) -> None:
        """Gives the strong move and why, or why there is none."""
        now = self._table.game
        why_none = _why_no_hint(now)
        if now.turn is None or why_none:
            then(Refusal("illegal", why_none))
            return
        view = _part(now).view(now.position, now.turn)

        def tell(decision: Decision) -> None:
            with speaking(language):
                if self._table.now is None or self._table.now.position is not now.position:
                    then(Refusal("stale", _("The game has moved on since that hint was asked for.")))
                    return
                move = now.game.words.move(decision.move, now.names)
                reason = _part(now).reason(view, decision, now.names)
                then(Hint(decision.move, _("{move}. {reason}").format(move=move, reason=reason)))

        self._ask(now, view, STRONG, tell, lambda: True)

    def delay(self, now: Snapshot, pause: float) -> float:
        """Gives the seconds until the beats are over and then the pause, at the chosen pace."""
        if self.hurry:
            return 0.0
        return max(0.0, now.ends - self._worker.clock()) + pause * self._preferences.now.slowness

    def when_heard(self, alarm: Alarm, delay: float, command: Command) -> None:
        """Sets an alarm to carry a command out after the delay, and once the voice has finished."""

        def ring() -> None:
            if not self.hurry and (seconds := self.seconds_to_wait()):
                alarm.set(seconds, ring)
            else:
                self._perform(command)

        alarm.set(delay, ring)

    def close(self) -> None:
        self._closed = True
        self._alarm.cancel()
        if self.thinker is not None:
            self.thinker.close()

    def _wait(self, now: Snapshot) -> float | None:
        """Gives the seconds until the stand-in moves, or None if it waits for the card however long."""
        if self.hurry or not awaited(now):
            same_player = now.position.move is not None and now.position.move.seat == now.turn
            return self.delay(now, PAUSE if same_player or now.ledger.cleared else PAUSE_BETWEEN_PLAYERS)
        if len(now.stand_ins) == len(now.seats):
            return self.delay(now, DEMO_WAIT)
        return None if self._preferences.now.buttons == "every" else LONGEST_WAIT

    def _seal(self, key: str, move: Move) -> None:
        self._table.note(key, str(move))
        self.follow(self._table.now)

    def _play_at(self, revision: int, moment: float, move: Move) -> None:
        play = Play(move, revision, by_stand_in=True)
        self.when_heard(self._alarm, moment - self._worker.clock(), play)

    def _freshness(self) -> Callable[[], bool]:
        attempt = self._attempt
        return lambda: attempt == self._attempt and not self._closed

    def _think(self, now: Snapshot, seat: int, then: Callable[[Move], None]) -> None:
        view, level = _part(now).view(now.position, seat), now.seats[seat - 1].controller
        self._ask(now, view, level, lambda choice: then(choice.move), self._freshness())

    def _ask(
        self,
        now: Snapshot,
        view: object,
        level: str,
        then: Callable[[Decision], None],
        fresh: Callable[[], bool],
    ) -> None:
        # A game among people alone never pays for this import.
        from companion.bots.thinker import Errand, ProcessThinker

        def deliver(choice: Decision) -> None:
            self._worker.submit(lambda: then(choice) if fresh() else None)

        if self._closed:
            return
        self.thinker = self.thinker or ProcessThinker()
        question = ThinkingTask(
            f"{now.game.package}.standin", view, level, self.seconds, self.chance.getrandbits(64)
        )
        self.thinker.ask(Errand(question, deliver, fresh))


def _part(now: Snapshot) -> StandIn[Any, Any]:
    return needed(standin_of(now.game))


def _why_no_hint(now: Snapshot) -> str:
    """Says why there is no hint. It is empty if there can be one."""
    if now.winners:
        return _("The game is over.")
    if why := why_no_hints(now.game, now.setup.house_rules):
        return why
    if now.turn is None:
        return _("There is nothing to choose just now.")
    if now.is_stand_in(now.turn):
        return _("{name} is a stand-in, and needs no hint.").format(name=now.names[now.turn])
    choice = blind_choice(now)
    if choice is not None and choice.seat == now.turn:
        return _("{name} has already chosen, and only has to show it.").format(name=now.names[now.turn])
    return ""
