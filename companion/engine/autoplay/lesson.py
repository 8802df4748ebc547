"""Runs a game's lesson on the real table: it plays the others' moves, and waits for the learner's."""

from collections.abc import Sequence

from companion.core.game import Game
from companion.core.language import _
from companion.core.move import Move
from companion.engine.autoplay.stand_ins import Perform, StandIns
from companion.engine.commands import Play
from companion.engine.table import Table
from companion.engine.worker import Alarm, Worker
from companion.parts import needed
from companion.parts.guide import guide_of
from companion.store.model import plain_seats
from companion.view.lesson import next_lesson_move
from companion.view.model import Purpose
from companion.view.snapshot import Snapshot

PAUSE = 1.3
"""The seconds between a move being shown and a scripted one. Corrections only skip ahead, and are quicker."""
PAUSE_IN_A_SKIP = 0.4


class Lessons:
    def __init__(self, table: Table, worker: Worker, stand_ins: StandIns, perform: Perform) -> None:
        self._table = table
        self._stand_ins = stand_ins
        self._perform = perform
        self._alarm = Alarm(worker)

    def start(self, game: Game, buttons: Sequence[int]) -> None:
        """Starts a lesson, which is not stored. A game that was on the table can be resumed afterwards."""
        lesson = needed(guide_of(game)).lesson()
        plain = plain_seats(len(lesson.players))
        seats = tuple(seat._replace(button=button) for seat, button in zip(plain, buttons, strict=False))
        self._table.start(game.setup(lesson.players, lesson.house_rules), seats, purpose=Purpose.LESSON)

    def follow(self, now: Snapshot | None) -> None:
        self._alarm.cancel()
        due = next_lesson_move(now) if now and now.purpose is Purpose.LESSON else None
        if now is None or due is None or not due.scripted:
            return
        skipping = now.position.move is not None and now.position.move.is_correction
        # As a stand-in's move, so that undo goes back to the learner's last.
        play = Play(due.move, now.revision, by_stand_in=True)
        wait = self._stand_ins.delay(now, PAUSE_IN_A_SKIP if skipping else PAUSE)
        self._alarm.set(wait, lambda: self._perform(play))


def lesson_objection(now: Snapshot, move: Move) -> str:
    """Says why a lesson refuses a legal move. It is empty if it does not, or if this is no lesson."""
    if now.purpose is not Purpose.LESSON:
        return ""
    due = next_lesson_move(now)
    if due is None:
        return _("That was the whole lesson. You are ready for a real game!")
    if due.scripted:
        return _("The others play by themselves here. Watch for a moment.")
    kindly = _("That would be fine in a game. For now, try this: {move}.")
    return "" if move == due.move else kindly.format(move=now.game.words.move(due.move, now.names))
