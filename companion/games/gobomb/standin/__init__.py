"""A stand-in for Go Bomb! It remembers the cards that were played, and never sees one that is face down."""

from collections.abc import Mapping
from random import Random

from companion.bots import EASY
from companion.bots.search import averages, near_best
from companion.core.house_rules import Value
from companion.core.language import _
from companion.core.move import Move
from companion.core.parts.standin import Budget, Decision
from companion.core.position import Position
from companion.core.setup import Names
from companion.games.gobomb.rules import card_move
from companion.games.gobomb.secrets import before_the_row
from companion.games.gobomb.standin.outlook import Forecast, Outlook, points
from companion.games.gobomb.standin.outlook import Knowledge as Knowledge
from companion.games.gobomb.standin.reasons import explain
from companion.games.gobomb.state import SCORING, State

NEAR_EQUAL = 1.02
"""Tighter than in Race, since one card moves the odds little."""


def objection(house_rules: Mapping[str, Value]) -> str | None:
    if house_rules["entry"] == "cards":
        return None
    return _("Stand-ins need every card to be entered, so they cannot play when you only count.")


def view(position: Position[State], seat: int) -> Knowledge:
    """The holder chooses before any card is face up, however late it is asked."""
    return Knowledge((before_the_row(position) if seat == position.state.boomy else position).state, seat)


def choose(view: Knowledge, level: str, budget: Budget, chance: Random) -> Decision:
    """The strong level tries every row that could come about; the easy level guesses at one."""
    outlook = Outlook(view)
    guesses = [outlook.guess(chance)] if level == EASY else outlook.every_guess(chance)
    cards = chance.sample(outlook.hand, len(outlook.hand))
    worth = averages(cards, guesses, outlook.worth, budget)
    card = (
        max(worth, key=lambda card: round(worth[card], 9))
        if level == EASY
        else near_best(worth, NEAR_EQUAL, chance)
    )
    return Decision(card_move(view.state, view.seat, card), outlook.forecast(card, guesses))


def reason(view: Knowledge, choice: Decision, names: Names) -> str:
    assert isinstance(choice.grounds, Forecast)
    return explain(view, choice.grounds, names)


def chore(state: State) -> Move | None:
    """A total for tokens that nobody drew, at 2 for an explosion and 1 for shrapnel."""
    if state.phase != SCORING:
        return None
    seat = state.unscored[0]
    return Move(seat, "score", (points(state.player(seat)),))
