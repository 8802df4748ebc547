"""The rules reference, with what we ruled or reconstructed marked as such."""

from companion.core.language import N_, _
from companion.parts.guide import Point, Source, Topic

PRINTED, RULING, RECONSTRUCTED = Source.PRINTED, Source.RULING, Source.RECONSTRUCTED

_TOPICS = {
    (N_("The idea"), "boomy"): (
        (PRINTED, N_("Boomy goes from hand to hand while the timer burns down. Do not hold him at 0.")),
        (RECONSTRUCTED, N_("The game is for 2 to 6 players, going by its time cards.")),
        (PRINTED, N_("The timer starts at one more than the number of players.")),
        (PRINTED, N_("Everyone has the same five cards. Whoever last heard an explosion takes Boomy.")),
        (PRINTED, N_("Left is clockwise. Players who are out are always skipped.")),
    ),
    (N_("A round"), "timer"): (
        (PRINTED, N_("The holder lays a card face down. Going left, the others each lay one face up.")),
        (
            PRINTED,
            N_("The holder reveals. The fuse burns 1, the holder’s card acts, then the rest in order."),
        ),
        (PRINTED, N_("The timer stops at 0, but the whole row still acts. Only then does Boomy explode.")),
        (PRINTED, N_("Played cards stay out until hands are down to one. Then everyone takes theirs back.")),
        (PRINTED, N_("Whoever now holds Boomy leads the next round.")),
    ),
    (N_("The cards"), "cards"): (
        (RECONSTRUCTED, N_("Left 1 and Left 2 move Boomy that far left. Right 1 moves him one right.")),
        (RECONSTRUCTED, N_("Burn 1 and Burn 2 take that much off the timer.")),
        (
            RECONSTRUCTED,
            N_("Copy acts as the row’s first non-Copy card, even a later one. Copies alone do nothing."),
        ),
        (
            RECONSTRUCTED,
            N_("Our rulebook is damaged: it shows six cards for a hand of five, so all six are accepted."),
        ),
        (
            RECONSTRUCTED,
            N_(
                "We guess that a hand has no Burn 1. “Check your box” sets your own five cards and your Copy."
            ),
        ),
    ),
    (N_("Explosions"), "burst"): (
        (PRINTED, N_("The holder draws an explosion token, and the player on their left a shrapnel token.")),
        (PRINTED, N_("The numbers on tokens stay secret until the end.")),
        (
            PRINTED,
            N_("The holder keeps Boomy. The timer goes back to one more than the players in the game."),
        ),
        (RULING, N_("An explosion does not bring cards back, unless you turn on “Fresh hands”.")),
    ),
    (N_("Winning"), "trophy"): (
        (PRINTED, N_("After the fifth explosion everyone adds up their tokens. The lowest total wins.")),
        (PRINTED, N_("A tie goes to the fewest tokens. Players who are still tied share the win.")),
    ),
    (N_("Blow-up"), "boomy-spent"): (
        (PRINTED, N_("This mode has no tokens. When Boomy explodes his holder is out, and hands him left.")),
        (PRINTED, N_("The highest time card leaves the game, so the timer starts lower each time.")),
        (PRINTED, N_("The last player in wins.")),
    ),
}


def topics() -> tuple[Topic, ...]:
    return tuple(
        Topic(_(title), art, tuple(Point(_(text), source) for source, text in points))
        for (title, art), points in _TOPICS.items()
    )
