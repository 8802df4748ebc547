"""All that teaches Race to the Boom."""

from companion.core.language import _
from companion.core.setup import Setup
from companion.games.race.guide.hands_on import lesson as lesson
from companion.games.race.guide.reference import topics as topics
from companion.games.race.rules.state import AGENTS, FEWEST_TO_DEFEND, START_WALL
from companion.games.race.words.terms import agent_title
from companion.parts.guide import BoxQuestion, Piece, Spread


def blurb() -> str:
    return _("Save gold, shell your neighbours, and be first to hold all four agents.")


def credit() -> str:
    return _("A game by Christopher Pioli")


def who_starts() -> str:
    return _("The table chooses.")


def spread(setup: Setup) -> Spread:
    players, gold = len(setup.players), setup.house_rules["start-gold"]
    middle = (
        Piece("coin", "", _("Purple sack")),
        Piece("wall", "", _("Grey sack")),
        *(Piece(agent, f"×{players}", agent_title(agent)) for agent in AGENTS),
    )
    each = [Piece("leader", "", _("Leader")), Piece("wall", f"×{START_WALL}", _("Wall"))]
    if gold:
        each.append(Piece("coin", f"×{gold}", _("Gold")))
    if players < FEWEST_TO_DEFEND:
        return Spread(middle, tuple(each), _("Walls go in front of leaders. Two players need no compasses."))
    each.append(Piece("compass", "", _("Compass")))
    return Spread(middle, tuple(each), _("Your wall goes in front of your leader, and your compass behind."))


def box_questions() -> tuple[BoxQuestion, ...]:
    return ()
