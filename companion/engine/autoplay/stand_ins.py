"""Plays the seats that no person holds, and gives hints."""

import zlib
from collections.abc import Callable
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

from companion.bots import STRONG
from companion.bots.thinking import ThinkingTask
from companion.core.language import _
from companion.core.move import Move
from companion.engine.table import Table
from companion.engine.worker import Worker
from companion.parts import needed
from companion.parts.standin import Decision, Secret, StandIn, standin_of
from companion.store.settings import Preferences
from companion.view.availability import why_no_hints
from companion.view.snapshot import Cause, Snapshot

if TYPE_CHECKING:
    from companion.bots.thinker import Thinker

THINKING_SECONDS = 0.8
"""Less than the pause, during which the thinking is done, so that it never shows."""
PAUSE = 1.0
PAUSE_FOR_AN_INSTRUCTION = 0.8


class StandIns:
    """Call it on the table's thread. `waiting` and `due` may be read on any.

    `waiting`: an undo or rewind has landed on a stand-in's turn, and it stays put until `go_on`.
    `on_change` listeners hear each new value of that. `hurry` drops the pauses, for when nobody watches.
    """

    def __init__(self, table: Table, worker: Worker, preferences: Preferences) -> None:
        self.waiting = False
        self.on_change: list[Callable[[bool], None]] = []
        self.hurry = False
        self.seconds = THINKING_SECONDS
        self.chance = Random()
        self.thinker: Thinker | None = None
        self._table = table
        self._worker = worker
        self._preferences = preferences
        self._attended = True
        self._closed = False
        self._attempt = 0

    @property
    def due(self) -> bool:
        """Whether a stand-in is about to move, with no word from anyone."""
        return _stand_in_to_act(self._table.now) and self._attended and not self.waiting

    def follow(self, now: Snapshot | None) -> None:
        if now is None or not _stand_in_to_act(now) or now.cause is Cause.MOVED:
            self._wait(False)
        elif now.cause in (Cause.OPENED, Cause.JUMPED):
            # A move now would throw away the undone ones, and play over whatever was being mended.
            self._wait(now.position.number < len(now.entries))
        self._start_afresh()

    def attend(self, attended: bool) -> None:
        self._attended = attended
        self._start_afresh()

    def go_on(self) -> None:
        if self.waiting:
            self._wait(False)
            self._start_afresh()

    def hint(self, then: Callable[[str], None]) -> None:
        """Give the strong move and why, or why there is none: once, and on the table's thread."""
        now = self._table.now
        why_none = _("There is no game on the table.") if now is None else _why_no_hint(now)
        if now is None or now.turn is None or why_none:
            then(why_none)
            return
        view = _part(now).view(now.position, now.turn)

        def tell(choice: Decision) -> None:
            if self._table.now is None or self._table.now.position is not now.position:
                then(_("The game has moved on since that hint was asked for."))
                return
            move = now.game.words.move(choice.move, now.names)
            then(_("{move}. {reason}").format(move=move, reason=_part(now).reason(view, choice, now.names)))

        self._ask(now, view, STRONG, tell, lambda: True)

    def delay(self, now: Snapshot, pause: float) -> float:
        """Seconds until the beats are over and then the pause, at the chosen pace."""
        if self.hurry:
            return 0.0
        return max(0.0, now.ends - self._worker.clock()) + pause * self._preferences.now.slowness

    def close(self) -> None:
        self._closed = True
        if self.thinker is not None:
            self.thinker.close()

    def _wait(self, waiting: bool) -> None:
        if waiting != self.waiting:
            self.waiting = waiting
            for listener in tuple(self.on_change):
                listener(waiting)

    def _start_afresh(self) -> None:
        """Whatever was being thought about, or waited for, is stale from here on."""
        self._attempt += 1
        now = self._table.now
        if now is None or now.turn is None or not now.stand_ins or standin_of(now.game) is None:
            return
        secret = _part(now).secret(now.position)
        sealed = None
        if secret is not None and now.is_stand_in(secret.seat):
            sealed = _sealed(now, secret)
            if sealed is None:
                self._think(now, secret.seat, partial(self._seal, _seal_key(now, secret)))
                return
        if not self.due:
            return
        play = partial(self._play_at, self._worker.clock() + self.delay(now, _pause(now)))
        if sealed is not None and sealed.seat == now.turn:
            play(sealed)
        else:
            self._think(now, now.turn, play)

    def _seal(self, key: str, move: Move) -> None:
        self._table.note(key, str(move))
        self._start_afresh()

    def _play_at(self, moment: float, move: Move) -> None:
        fresh = self._freshness()
        self._worker.submit(
            lambda: fresh() and self._table.play(move, by_stand_in=True),
            max(0.0, moment - self._worker.clock()),
        )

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
    standin: StandIn[Any, Any] = needed(standin_of(now.game))
    return standin


def _pause(now: Snapshot) -> float:
    """Another player's move takes the instructions away, so first there must be time to follow each."""
    move = now.position.move
    if now.came_from is None and move is not None and move.seat == now.turn:
        return PAUSE
    return PAUSE + PAUSE_FOR_AN_INSTRUCTION * max(1, len(now.instructions()))


def _stand_in_to_act(now: Snapshot | None) -> bool:
    return now is not None and now.is_stand_in(now.turn) and standin_of(now.game) is not None


def _seal_key(now: Snapshot, secret: Secret) -> str:
    """Named after the moves that led to the choice, so the same moves always find the same seal."""
    moves = "\n".join(str(entry.move) for entry in now.entries[: secret.since])
    return f"sealed {secret.since} {zlib.crc32(moves.encode()):08x}"


def _sealed(now: Snapshot, secret: Secret) -> Move | None:
    """A seal that the rules would refuse counts as none."""
    note = now.notes.get(_seal_key(now, secret))
    move = None if note is None else Move.from_spelling(note)
    if move is None or move.seat != secret.seat:
        return None
    return None if now.turn == secret.seat and now.game.rules.check(now.state, move) is not None else move


def _why_no_hint(now: Snapshot) -> str:
    """Empty if there can be one."""
    if now.winners:
        return _("The game is over.")
    if why := why_no_hints(now.game, now.setup.house_rules):
        return why
    if now.turn is None:
        return _("There is nothing to choose just now.")
    if now.is_stand_in(now.turn):
        return _("{name} is a stand-in, and needs no hint.").format(name=now.names[now.turn])
    secret = _part(now).secret(now.position)
    if secret is not None and secret.seat == now.turn:
        return _("{name} has already chosen, and only has to show it.").format(name=now.names[now.turn])
    return ""
