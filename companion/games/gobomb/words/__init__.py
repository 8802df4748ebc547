"""Go Bomb! in sentences."""

from companion.games.gobomb.words.cards import titles
from companion.games.gobomb.words.house import house_rule, house_value
from companion.games.gobomb.words.moves import move, outcome
from companion.games.gobomb.words.positions import picture, prompt
from companion.games.gobomb.words.refusals import refusal

__all__ = [
    "house_rule",
    "house_value",
    "move",
    "outcome",
    "picture",
    "prompt",
    "refusal",
    "titles",
]
