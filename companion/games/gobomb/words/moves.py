"""Moves, and what they did, in words."""

from companion.core.language import N_, _, listed, ngettext
from companion.core.move import Event, Move
from companion.core.position import Position
from companion.core.setup import Names
from companion.games.gobomb.rules import State, events
from companion.games.gobomb.rules.cards import COPY
from companion.games.gobomb.words.cards import card_title

_MOVES = {
    "play": N_("{name} plays {card}"),
    "reveal": N_("{name} reveals {card}"),
    "holds": N_("{name} holds Boomy at {number}"),
    "score": N_("{name} scores {number}"),
    "set timer": N_("Timer set to {number}"),
    "set cards": N_("Hands set to {number}"),
    "set boomy": N_("Boomy handed to {name}"),
    "set explosions": N_("{name}’s explosions set to {number}"),
    "set shrapnel": N_("{name}’s shrapnel set to {number}"),
    "leave": N_("{name} leaves"),
}
_CORRECTIONS = {
    "timer": N_("The timer is now {number}."),
    "cards": N_("Each hand now has {number} cards."),
    "boomy": N_("{name} now holds Boomy."),
    "explosions": N_("{name}’s explosion tokens are now {number}."),
    "shrapnel": N_("{name}’s shrapnel tokens are now {number}."),
}


def move(move: Move, names: Names) -> str:
    detail = move.args[0] if move.args else 0
    card = card_title(detail) if isinstance(detail, str) else ""
    return _(_MOVES[move.verb]).format(name=names.get(move.seat or 0, ""), card=card, number=detail)


def outcome(position: Position[State], names: Names) -> list[str]:
    told = (_of_the_round(event, names) or _of_the_game(event, names) for event in position.events)
    return [sentence for sentence in told if sentence]


def acting_words(acted: events.CardActed, names: Names) -> str:
    if acted.seat is None:
        return _("The fuse burns.")
    if acted.card != COPY:
        sentence = _("{name}’s {card} acts.")
    else:
        sentence = (
            _("{name}’s Copy does nothing.") if acted.acts_as == COPY else _("{name}’s Copy acts as {card}.")
        )
    return sentence.format(name=names[acted.seat], card=card_title(acted.acts_as))


def _of_the_round(event: Event, names: Names) -> str | None:
    match event:
        case events.CardPlayed(seat, card):
            return _("{name} plays {card}.").format(name=names[seat], card=card_title(card))
        case events.CardRevealed(seat, card):
            return _("{name} reveals {card}.").format(name=names[seat], card=card_title(card))
        case events.CardActed(card=card) if card == COPY:
            return acting_words(event, names)
        case events.RoundEnded(holder, timer):
            return _("{name} holds Boomy, and the timer is at {timer}.").format(
                name=names[holder], timer=timer
            )
        case events.Exploded(seat, None):
            return _("Boomy explodes on {name}!").format(name=names[seat])
        case events.Exploded(seat, int(beside)):
            sentence = _("Boomy explodes on {name}, and shrapnel hits {beside}!")
            return sentence.format(name=names[seat], beside=names[beside])
        case events.TimerReset(timer):
            return _("The timer goes back to {timer}.").format(timer=timer)
        case events.HandsReturned():
            return _("Everyone takes their cards back.")
        case events.RoundRestarted():
            return _("The round starts again.")
    return None


def _of_the_game(event: Event, names: Names) -> str | None:
    match event:
        case events.KnockedOut(seat):
            return _("{name} is out.").format(name=names[seat])
        case events.Left(seat, None):
            return _("{name} leaves the game.").format(name=names[seat])
        case events.Left(seat, int(heir)):
            return _("{name} leaves the game, and {heir} gets Boomy.").format(
                name=names[seat], heir=names[heir]
            )
        case events.ScoringBegan():
            return _("That was the last explosion.")
        case events.Scored(seat, total):
            return _("{name} scores {total}.").format(name=names[seat], total=total)
        case events.Won(seats):
            return victory(seats, names)
        case events.Corrected(what, seat, value):
            return _(_CORRECTIONS[what]).format(name=names.get(seat or 0, ""), number=value)
    return None


def victory(seats: tuple[int, ...], names: Names) -> str:
    return ngettext("{names} wins!", "{names} share the win!", len(seats)).format(
        names=everyone(seats, names)
    )


def everyone(seats: tuple[int, ...], names: Names) -> str:
    return listed([names[seat] for seat in seats])
