"""Runs a game's lesson on the real table: it makes the rivals' moves, and waits for the learner."""

from collections.abc import Mapping, Sequence

from companion.core.game import Game
from companion.core.house_rules import Value
from companion.core.language import _
from companion.core.move import Move
from companion.core.parts import needed
from companion.core.parts.guide import guide_of
from companion.core.parts.lesson import LEARNER, PLAYERS, Retry
from companion.engine.autoplay.stand_ins import StandIns
from companion.engine.commands import Command, Play, Rewind
from companion.engine.table import Table
from companion.engine.view.house_form import box_rules
from companion.engine.view.lesson import lesson_of, unread_remarks
from companion.engine.view.model import Purpose
from companion.engine.view.snapshot import Snapshot
from companion.engine.worker import Alarm, Worker
from companion.storage.model import plain_seats

PAUSE = 1.3
"""The seconds between a move being shown and a rival's."""
SHORT_PAUSE = 0.4
"""The same after a remark has been read, or between the corrections that skip ahead."""


class Lessons:
    def __init__(self, table: Table, worker: Worker, stand_ins: StandIns) -> None:
        self._table = table
        self._stand_ins = stand_ins
        self._alarm = Alarm(worker)

    def start(self, game: Game, usual_rules: Mapping[str, Value], buttons: Sequence[int]) -> None:
        """Starts a lesson, which is not stored. A game that was on the table can be resumed afterwards."""
        lesson, plain = needed(guide_of(game)).lesson, plain_seats(len(PLAYERS))
        seats = tuple(seat._replace(button=button) for seat, button in zip(plain, buttons, strict=False))
        setup = game.setup(PLAYERS, lesson.house_rules(box_rules(game, usual_rules)))
        self._table.start(setup._replace(first=lesson.FIRST), seats, purpose=Purpose.LESSON)

    def follow(self, now: Snapshot | None) -> None:
        self._alarm.cancel()
        if now is None or now.purpose is not Purpose.LESSON or unread_remarks(now):
            return
        reply = lesson_of(now).reply(now.position)
        if reply is None:
            return
        # As a stand-in's move, so that undo goes back to the learner's last.
        command: Command = (
            Rewind(reply.moves, now.revision)
            if isinstance(reply, Retry)
            else Play(reply, now.revision, by_stand_in=True)
        )
        brisk = now.ledger.cleared or (now.position.move is not None and now.position.move.is_correction)
        wait = self._stand_ins.delay(now, SHORT_PAUSE if brisk else PAUSE)
        self._stand_ins.when_heard(self._alarm, wait, command)


def lesson_objection(now: Snapshot, move: Move) -> str:
    """Says why a lesson refuses a legal move, which it does only if that is not the learner's to make."""
    if now.purpose is not Purpose.LESSON or (move.seat == LEARNER and not move.is_correction):
        return ""
    if unread_remarks(now):
        return _("It is not your turn yet. Tap Next to go on.")
    return _("The others play by themselves here. Watch for a moment.")
