"""All that teaches Go Bomb!"""

from companion.core.language import _
from companion.core.parts.guide import Preset
from companion.games.gobomb.guide import lesson
from companion.games.gobomb.guide.box import box_questions, spread
from companion.games.gobomb.guide.reference import topics

__all__ = ["blurb", "box_questions", "credit", "lesson", "presets", "spread", "topics", "who_starts"]


def blurb() -> str:
    return _("Pass Boomy on before the timer reaches 0.")


def credit() -> str:
    return _("Go Bomb! is a game from For Fun Games.")


def who_starts() -> str:
    return _("Who last heard an explosion?")


def presets() -> tuple[Preset, ...]:
    return (
        Preset(_("As printed"), {}, {2: 19, 3: 31, 4: 43, 5: 55, 6: 67}),
        Preset(_("Quick"), {"explosions": 3}, {2: 11, 3: 20, 4: 25, 5: 33, 6: 39}),
        Preset(_("Blow-up"), {"mode": "blow-up"}, {2: 3, 3: 9, 4: 16, 5: 26, 6: 37}),
    )
