"""The lesson: four rounds, with an explosion in the third."""

from companion.core.language import N_, _
from companion.parts.guide import Lesson, LessonStep

_STEPS = (
    (
        N_("Never hold Boomy at 0! Ana has him, so her card is face down. Tap Left 1 for Bo, face up."),
        "2 play left1",
    ),
    (N_("Left is clockwise, and Left 2 moves Boomy two players. Tap it for Cy."), "3 play left2"),
    (
        N_("The holder reveals last, but that card acts first. Ana had Right 1: tap it, and watch Boomy."),
        "1 reveal right1",
    ),
    (
        N_("The fuse burns one time card every round. Cy has Boomy and leads. Tap Left 1 for Ana."),
        "1 play left1",
    ),
    (N_("Burn cards hurry the timer. Bo feels safe: tap Burn 1."), "2 play burn1"),
    (
        N_("Cy had Copy. It acts as the first other card of the row, here Ana’s Left 1. Tap Copy."),
        "3 reveal copy",
    ),
    (
        N_("The timer is at 1, so the fuse will set Boomy off this round. Tap Right 1 for Cy."),
        "3 play right1",
    ),
    (
        N_("Played cards stay out of the hand, so remember what is gone. Tap Burn 2 for Ana."),
        "1 play burn2",
    ),
    (N_("Even at 0, every card still acts. Bo’s last hope is Left 2: tap it."), "2 reveal left2"),
    (
        N_("Boom! Cy draws an explosion token and Ana, on the left, draws shrapnel. Tap Left 2 for Ana."),
        "1 play left2",
    ),
    (
        N_("Tokens are secret points, and points are bad. A wrong tap? Undo is at the top. Tap Copy for Bo."),
        "2 play copy",
    ),
    (
        N_("After this round hands are down to one card, and everyone takes theirs back. Tap Left 1."),
        "3 reveal left1",
    ),
)


def lesson() -> Lesson:
    return Lesson(
        players=("Ana", "Bo", "Cy"),
        house_rules={},
        steps=tuple(LessonStep(_(text), move) for text, move in _STEPS),
        ending=_("After five explosions, everyone adds up their tokens. The lowest total wins."),
    )
