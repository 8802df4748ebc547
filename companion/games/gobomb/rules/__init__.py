"""The rules of Go Bomb!"""

from companion.games.gobomb.rules.cards import resolve
from companion.games.gobomb.rules.checks import FORMS, card_move, check, legal
from companion.games.gobomb.rules.effects import apply
from companion.games.gobomb.rules.state import (
    HOUSE_RULES,
    State,
    facts,
    seat_facts,
    seats_in,
    start,
    turn,
    winners,
)

__all__ = [
    "FORMS",
    "HOUSE_RULES",
    "State",
    "apply",
    "card_move",
    "check",
    "facts",
    "legal",
    "resolve",
    "seat_facts",
    "seats_in",
    "start",
    "turn",
    "winners",
]
