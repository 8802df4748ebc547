"""Runs a game's lesson on the real table: plays the others' moves, and waits for the learner's."""

from functools import partial
from typing import NamedTuple

from companion.core.game import Game
from companion.core.language import _
from companion.core.move import Move
from companion.engine.engine import Engine
from companion.parts import needed
from companion.parts.guide import Lesson, guide_of
from companion.store.model import plain_seats
from companion.view.snapshot import Cause, Snapshot

PAUSE = 1.3
"""After a move has been shown, and before a scripted one. Corrections only skip ahead, and are quicker."""
PAUSE_IN_A_SKIP = 0.4


class ScriptedMove(NamedTuple):
    """One move of the whole script, and the step that it belongs to."""

    move: Move
    step: int
    scripted: bool


class Stage(NamedTuple):
    """`done` counts the steps made. With no `awaited` move, the others are playing or the lesson is over."""

    done: int
    steps: int
    text: str
    awaited: Move | None = None

    @property
    def over(self) -> bool:
        return self.done == self.steps


class LessonRun:
    """Call `start` and `stop` on the table's thread, and the rest on any.

    How far the lesson has come follows from the number of moves on the table, so undo needs no care.
    """

    def __init__(self, engine: Engine, game: Game) -> None:
        self._station = engine
        self._game = game
        lesson = self._lesson()
        self._setup = game.setup(lesson.players, lesson.house_rules)
        self._script = [
            ScriptedMove(Move.from_spelling(spelling), index, place < len(step.scripted))
            for index, step in enumerate(lesson.steps)
            for place, spelling in enumerate((*step.scripted, step.move))
        ]

    def start(self) -> None:
        """Nothing is stored, and a game that was on the table can be resumed afterwards."""
        table, buttons = self._station.table, self._station.preferences.now.button_order
        plain = plain_seats(len(self._setup.players))
        seats = tuple(seat._replace(button=button) for seat, button in zip(plain, buttons, strict=False))
        table.start(self._setup, seats, keep=False)
        table.guard = self._objection
        table.on_change.append(self._follow)
        self._follow(table.now)

    def stop(self) -> None:
        if self.owns(self._station.table.now):
            self._station.table.put_aside()

    def owns(self, now: Snapshot | None) -> bool:
        return now is not None and now.setup is self._setup

    def stage(self, now: Snapshot) -> Stage:
        lesson = self._lesson()
        line, steps = self._next_line(now), len(lesson.steps)
        if line is None:
            return Stage(steps, steps, lesson.ending)
        if line.scripted:
            return Stage(line.step, steps, "")
        return Stage(line.step, steps, lesson.steps[line.step].text, line.move)

    def _lesson(self) -> Lesson:
        """Asked for anew each time, since the language may change."""
        lesson: Lesson = needed(guide_of(self._game)).lesson()
        return lesson

    def _next_line(self, now: Snapshot) -> ScriptedMove | None:
        return self._script[now.position.number] if now.position.number < len(self._script) else None

    def _objection(self, move: Move) -> str | None:
        now = self._station.table.now
        line = self._next_line(now) if now else None
        if now is None or line is None:
            return _("That was the whole lesson. You are ready for a real game!")
        if line.scripted:
            return _("The others play by themselves here. Watch for a moment.")
        if move == line.move:
            return None
        kindly = _("That would be fine in a game. For now, try this: {move}.")
        return kindly.format(move=self._game.words.move(line.move, now.names))

    def _follow(self, now: Snapshot | None) -> None:
        engine = self._station
        if now is None or not self.owns(now):
            engine.table.on_change.remove(self._follow)
            return
        engine.turn_clock.follow(None)
        line = self._next_line(now)
        if line is None or not line.scripted or now.cause in (Cause.DRAFTED, Cause.NOTED):
            return
        skipping = now.position.move is not None and now.position.move.is_correction
        wait = engine.stand_ins.delay(now, PAUSE_IN_A_SKIP if skipping else PAUSE)
        engine.worker.submit(partial(self._play, now, line.move), wait)

    def _play(self, then: Snapshot, move: Move) -> None:
        """As a stand-in's move, so that undo goes back to the learner's last."""
        now = self._station.table.now
        if now is not None and now.position is then.position and now.spell == then.spell:
            self._station.table.play(move, by_stand_in=True)
