"""Why a move is refused, in words."""

from companion.core.language import N_, _
from companion.core.move import Reason
from companion.core.setup import Names
from companion.games.gobomb.rules import reasons
from companion.games.gobomb.rules.reasons import Barred
from companion.games.gobomb.words.cards import card_title

_BARRED = {
    Barred.NOT_A_MOVE: N_("That is not a move in Go Bomb!"),
    Barred.GAME_OVER: N_("The game is over."),
    Barred.SCORING: N_("The last explosion is past: only totals can be entered now."),
    Barred.NOT_SCORING: N_("Tokens stay secret until after the last explosion."),
    Barred.COUNTING_ONLY: N_("This game is counting only: enter who holds Boomy and the timer."),
    Barred.CARDS_ONLY: N_("This game is entered card by card."),
    Barred.NO_TOKENS_IN_BLOW_UP: N_("Blow-up has no tokens and no scores."),
    Barred.DECK_IS_KNOWN: N_("With a known deck, hands follow from the cards played. Use undo instead."),
    Barred.LAST_TWO: N_("The last two players cannot leave."),
}
_RANGES = {
    "timer": N_("The timer goes from {lowest} to {highest}."),
    "cards": N_("A hand has {lowest} to {highest} cards."),
    "score": N_("A total goes from {lowest} to {highest}."),
    "tokens": N_("A player can have {lowest} to {highest} of these tokens."),
}
_TOO_MANY = {
    "explosions": N_("Explosion tokens cannot add up to more than {most} before the last explosion."),
    "shrapnel": N_("Shrapnel tokens cannot add up to more than {most} before the last explosion."),
}


def refusal(reason: Reason, names: Names) -> str:
    match reason:
        case Barred():
            return _(_BARRED[reason])
        case reasons.NoSuchSeat(seat, seats):
            return _("There is no seat {seat}: seats go from 1 to {seats}.").format(seat=seat, seats=seats)
        case reasons.NotInDeck(card):
            return _("{card} is not among this game’s cards.").format(card=card_title(card))
        case reasons.FuseAlwaysBurns(timer):
            return _("The fuse always burns, so the timer ends below {timer}.").format(timer=timer)
        case reasons.OutOfRange(what, lowest, highest):
            return _(_RANGES[what]).format(lowest=lowest, highest=highest)
        case reasons.TooManyTokens(kind, most):
            return _(_TOO_MANY[kind]).format(most=most)
    return _about_a_player(reason, names)


def _about_a_player(reason: Reason, names: Names) -> str:
    match reason:
        case reasons.SeatIsOut(seat):
            return _("{name} is out of the game.").format(name=names[seat])
        case reasons.NotYourTurn(seat, turn):
            return _("It is {turn}’s turn, not {name}’s.").format(turn=names[turn], name=names[seat])
        case reasons.HolderRevealsLast(holder, turn):
            sentence = _("{name} holds Boomy and reveals last. It is {turn}’s turn.")
            return sentence.format(name=names[holder], turn=names[turn])
        case reasons.MustReveal(holder):
            return _("{name} holds Boomy, and reveals the face-down card instead.").format(name=names[holder])
        case reasons.OnlyHolderReveals(seat, holder):
            sentence = _("Only {holder} has a card to reveal. {name} plays one face up.")
            return sentence.format(holder=names[holder], name=names[seat])
        case reasons.NotInHand(seat, card):
            return _("{name} has already played {card}.").format(name=names[seat], card=card_title(card))
        case reasons.NothingToScore(seat):
            return _("{name} has no tokens, and scores 0.").format(name=names[seat])
        case reasons.AlreadyScored(seat):
            return _("{name}’s total is already in.").format(name=names[seat])
    raise TypeError(f"not a reason of Go Bomb!: {reason!r}")
