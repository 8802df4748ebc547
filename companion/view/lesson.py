"""How far a lesson has come. That follows from the number of moves on the table, so undo needs no care."""

from typing import NamedTuple

from companion.core.move import Move
from companion.parts import needed
from companion.parts.guide import guide_of
from companion.view.model import LessonView
from companion.view.snapshot import Snapshot


class LessonMove(NamedTuple):
    """A move of a lesson's script, and the step that it belongs to. A `scripted` one plays itself."""

    move: Move
    step: int
    scripted: bool


def next_lesson_move(now: Snapshot) -> LessonMove | None:
    script = [
        LessonMove(Move.from_spelling(spelling), index, place < len(step.scripted))
        for index, step in enumerate(needed(guide_of(now.game)).lesson().steps)
        for place, spelling in enumerate((*step.scripted, step.move))
    ]
    return script[now.position.number] if now.position.number < len(script) else None


def lesson_view(now: Snapshot) -> LessonView:
    lesson, due = needed(guide_of(now.game)).lesson(), next_lesson_move(now)
    steps = len(lesson.steps)
    if due is None:
        return LessonView(steps, steps, lesson.ending)
    if due.scripted:
        return LessonView(due.step, steps, "")
    return LessonView(due.step, steps, lesson.steps[due.step].text, due.move)
