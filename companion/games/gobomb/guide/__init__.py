"""All that teaches Go Bomb!"""

from companion.core.language import _
from companion.games.gobomb.guide.box import box_questions, spread
from companion.games.gobomb.guide.first_game import lesson
from companion.games.gobomb.guide.reference import topics

__all__ = ["blurb", "box_questions", "credit", "lesson", "spread", "topics", "who_starts"]


def blurb() -> str:
    return _("Pass Boomy on before the timer reaches 0.")


def credit() -> str:
    return _("Go Bomb! is a game from For Fun Games.")


def who_starts() -> str:
    return _("Who last heard an explosion?")
