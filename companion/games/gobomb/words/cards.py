"""What the cards are called, and what they do."""

from companion.core.language import N_, _
from companion.games.gobomb.rules.cards import CARDS, COPY, FUSE

_TITLES = {
    "left1": N_("Left 1"),
    "left2": N_("Left 2"),
    "right1": N_("Right 1"),
    "right2": N_("Right 2"),
    "burn1": N_("Burn 1"),
    "burn2": N_("Burn 2"),
    COPY: N_("Copy"),
    FUSE: N_("Fuse"),
}
_EFFECTS = {
    "left1": N_("Boomy moves one player to the left, which is clockwise."),
    "left2": N_("Boomy moves two players to the left, which is clockwise."),
    "right1": N_("Boomy moves one player to the right, which is anticlockwise."),
    "right2": N_("Boomy moves two players to the right, which is anticlockwise."),
    "burn1": N_("The timer drops by 1."),
    "burn2": N_("The timer drops by 2."),
    FUSE: N_("The fuse drops the timer by 1 in every round, before any card acts."),
}
_COPIES = {
    "first": N_("Acts as the first card of the row that is not a Copy. Copies alone do nothing."),
    "previous": N_("Acts as the nearest card before it that is not a Copy, or else as the fuse."),
}


def card_title(card: str) -> str:
    return _(_TITLES[card])


def titles() -> dict[str, str]:
    return {card: card_title(card) for card in CARDS}


def card_effect(card: str, copy_rule: str) -> str:
    return _(_COPIES[copy_rule] if card == COPY else _EFFECTS[card])
