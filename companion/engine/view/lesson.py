"""What a lesson's coach is saying. Each tap on the card, which the ledger counts, moves on a remark."""

from companion.core.language import _
from companion.core.parts import needed
from companion.core.parts.guide import guide_of
from companion.core.parts.lesson import LEARNER, Lesson, Remark, new_remarks
from companion.engine.view.model import LessonView
from companion.engine.view.snapshot import Snapshot


def lesson_of(now: Snapshot) -> Lesson:
    return needed(guide_of(now.game)).lesson


def unread_remarks(now: Snapshot, count_on_screen: bool = False) -> list[Remark]:
    """A position that was gone back to has had its remarks. The way of counting changes only their words."""
    if _is_retrying(now):
        return []
    lesson = lesson_of(now)
    remarks = new_remarks(now.position, lambda position: lesson.remarks(position, count_on_screen))
    return remarks[now.ledger.cleared :]


def lesson_view(now: Snapshot, count_on_screen: bool) -> LessonView:
    lesson = lesson_of(now)
    view = LessonView(lesson.progress(now.position))
    if unread := unread_remarks(now, count_on_screen):
        return view._replace(text=unread[0].text, art=unread[0].art, shows=unread[0].shows, reading=True)
    if now.winners:
        return view._replace(text=_("Well done! You are ready for a real game."), art=("trophy",), over=True)
    if now.turn != LEARNER:
        return view
    task = lesson.task(now.position, _is_retrying(now))
    return view._replace(text=task.text, art=("hand",), suggested=task.suggested)


def _is_retrying(now: Snapshot) -> bool:
    return now.position.number < len(now.entries)
