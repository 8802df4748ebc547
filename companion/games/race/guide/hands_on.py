"""The lesson: Ana's way from her first gold to the bomb, with the dull turns skipped."""

from companion.core.language import _
from companion.parts.guide import Lesson, LessonStep


def lesson() -> Lesson:
    steps = (
        LessonStep(
            _("You are Ana. The first to hold all four agents wins. They cost gold, so tap Funds."), "1 funds"
        ),
        LessonStep(
            _("A turn is two different actions. Your wall keeps your gold safe: tap Build."), "1 build"
        ),
        LessonStep(
            _("Bo shot 2 blocks off your wall. You can fire at either neighbour: tap Fire on Bo’s panel."),
            "1 fire 2",
            ("2 funds", "2 fire 1", "3 funds", "3 fire 2"),
        ),
        LessonStep(
            _("Bo will shoot back. Tap Defend on Bo’s panel: your compass then stops Bo’s shots."),
            "1 defend 2",
        ),
        LessonStep(
            _("The compass stopped the shot. Bo has no wall now, so a hit takes gold. Fire at Bo again."),
            "1 fire 2",
            ("2 fire 1", "2 funds", "3 funds", "3 build"),
        ),
        LessonStep(
            _("That makes 20 gold, the price of the Engineer. Tap the cog to hire it."), "1 hire engineer"
        ),
        LessonStep(
            _("Your wall is gone! An agent’s ability is an action too. Tap your Engineer for 4 blocks."),
            "1 fortify",
            ("2 funds", "2 fire 1", "3 funds", "3 fire 1"),
        ),
        LessonStep(
            _("Later, Bo has the Treasurer but no wall and no gold. Fire at Bo, and capture the Treasurer."),
            "1 fire 2 take treasurer",
            ("2 set gold 0", "2 set agents treasurer"),
        ),
        LessonStep(
            _("The Treasurer gives 6 gold, and takes your whole turn. Tap the money bag."),
            "1 tax",
            ("2 build", "2 funds", "3 funds", "3 fire 2"),
        ),
        LessonStep(
            _("Some turns later, you have saved 43 gold. Hire the General: tap the shield."),
            "1 hire general",
            ("1 set gold 43", "1 set turn"),
        ),
        LessonStep(
            _("One agent to go, and 2 gold short. Tap Funds. In a game, your button does it too."), "1 funds"
        ),
        LessonStep(
            _("Under attack! Tap your General: nobody can fire at you, but it costs a turn and a half."),
            "1 guard",
            ("2 funds", "2 fire 1", "3 funds", "3 fire 1"),
        ),
        LessonStep(
            _("Last, the Strategist, who gives a turn of two shots. Tap the flag to hire it and win."),
            "1 hire strategist",
            ("2 funds", "2 build", "3 funds", "3 build"),
        ),
    )
    ending = _(
        "You built the bomb! In a game, tap anything dimmed to learn why, and hold anything to learn more."
    )
    return Lesson(("Ana", "Bo", "Cy"), {"start-gold": 16}, steps, ending)
