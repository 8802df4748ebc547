"""The house rules in words."""

from companion.core.house_rules import Value
from companion.core.language import N_, _
from companion.games.gobomb.words.cards import card_title

_RULES = {
    "mode": (N_("Mode"), N_("Collect tokens for points, or go out when Boomy blows up.")),
    "entry": (N_("Entry"), N_("Enter every card, or resolve the row yourselves and enter how it ended.")),
    "deck": (N_("Cards in a hand"), N_("Name the five cards in your box, and no other is accepted.")),
    "copy": (N_("Copy acts as"), N_("The first other card of the row, or the one before it.")),
    "fresh-hands": (N_("Fresh hands"), N_("Everyone takes their cards back after an explosion too.")),
    "explosions": (N_("Explosions"), N_("How many explosions a points game lasts.")),
}
_VALUES = {
    "points": N_("Points"),
    "blow-up": N_("Blow-up"),
    "cards": N_("Every card"),
    "count": N_("Counting only"),
    "any": N_("Any"),
    "first": N_("First card"),
    "previous": N_("Card before"),
    "no": N_("No"),
    "yes": N_("Yes"),
}


def house_rule(name: str) -> tuple[str, str]:
    title, sentence = _RULES[name]
    return _(title), _(sentence)


def house_value(name: str, value: Value) -> str:
    if isinstance(value, int):
        return str(value)
    if isinstance(value, tuple):
        return ", ".join(map(card_title, value))
    return _(_VALUES[value]) if value in _VALUES else card_title(value)
