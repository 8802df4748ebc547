"""What is in the box, and where it goes on the table."""

from companion.core.language import _
from companion.core.parts.guide import BoxQuestion, Option, Piece, Spread
from companion.core.setup import Setup
from companion.games.gobomb.rules import start
from companion.games.gobomb.state import CARDS, COPY, LIKELY_HAND
from companion.games.gobomb.words import card_effect, card_title


def spread(setup: Setup, count_on_screen: bool) -> Spread:
    state = start(setup)
    if count_on_screen:
        middle = [Piece("fuse", "", _("The fuse card"))]
        note = _("{name} takes Boomy. The time cards stay in the box: the screen is the timer.")
    else:
        middle = [
            Piece("timer", f"{state.timer}…0", _("Time cards, {timer} on top").format(timer=state.timer)),
            Piece("fuse", "", _("The fuse card, to their right")),
        ]
        note = _("{name} takes Boomy. Any higher time cards stay in the box.")
    if not state.house.blow_up:
        middle.append(Piece("burst", "×5", _("Explosions, numbers down")))
        middle.append(Piece("shrapnel", "×5", _("Shrapnel, numbers down")))
    return Spread(
        tuple(middle),
        (Piece("cards", "×5", _("Cards of one colour")),),
        note.format(name=setup.names[state.boomy]),
    )


def box_questions() -> tuple[BoxQuestion, ...]:
    cards = tuple(Option(card, (card,), card_title(card)) for card in CARDS)
    copies = tuple(
        Option(rule, ("left1", "burn2", COPY, "equals", model), card_effect(COPY, rule))
        for rule, model in (("first", "left1"), ("previous", "burn2"))
    )
    return (
        BoxQuestion("deck", _("Which five cards are in one hand?"), cards, LIKELY_HAND),
        BoxQuestion("copy", _("What does your Copy card do?"), copies, "first", about=COPY),
    )
