"""All that teaches Race to the Boom."""

from companion.core.language import _
from companion.core.parts.guide import BoxQuestion, Piece, Preset, Spread
from companion.core.setup import Setup
from companion.games.race.guide import lesson as lesson
from companion.games.race.guide.reference import topics as topics
from companion.games.race.rules.state import AGENTS, FEWEST_TO_DEFEND, START_WALL
from companion.games.race.words import agent_title


def blurb() -> str:
    return _("Save gold, shell your neighbours, and be first to hold all four agents.")


def credit() -> str:
    return _("A game by Christopher Pioli")


def who_starts() -> str:
    return _("The table chooses.")


def presets() -> tuple[Preset, ...]:
    return (
        Preset(_("As printed"), {}, {2: 70, 3: 88, 4: 112}),
        Preset(_("Quick"), {"start-gold": 25}, {2: 32, 3: 45, 4: 59}),
    )


def spread(setup: Setup, count_on_screen: bool) -> Spread:
    players, gold = len(setup.players), setup.house_rules["start-gold"]
    middle = [Piece(agent, f"×{players}", agent_title(agent)) for agent in AGENTS]
    each = [Piece("leader", "", _("Leader"))]
    if count_on_screen:
        note = _("Both sacks stay in the box: the screen counts gold and walls.")
    else:
        middle[:0] = Piece("coin", "", _("Purple sack")), Piece("wall", "", _("Grey sack"))
        each.append(Piece("wall", f"×{START_WALL}", _("Wall")))
        each += [Piece("coin", f"×{gold}", _("Gold"))] if gold else []
        if players < FEWEST_TO_DEFEND:
            note = _("Walls go in front of leaders. Two players need no compasses.")
        else:
            note = _("Your wall goes in front of your leader, and your compass behind.")
    if players >= FEWEST_TO_DEFEND:
        each.append(Piece("compass", "", _("Compass")))
    return Spread(tuple(middle), tuple(each), note)


def box_questions() -> tuple[BoxQuestion, ...]:
    return ()
