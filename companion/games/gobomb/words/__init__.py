"""Go Bomb! in sentences."""

from companion.games.gobomb.words.cards import titles
from companion.games.gobomb.words.house import house_rule, house_value
from companion.games.gobomb.words.moves import move, outcome
from companion.games.gobomb.words.pieces import difference, instructions
from companion.games.gobomb.words.positions import picture, prompt
from companion.games.gobomb.words.refusals import refusal

__all__ = [
    "difference",
    "house_rule",
    "house_value",
    "instructions",
    "move",
    "outcome",
    "picture",
    "prompt",
    "refusal",
    "titles",
]
