"""Go Bomb! in sentences. Hands and earlier rounds are never told: remembering them is part of the game."""

from companion.core.language import N_, _, listed, ngettext
from companion.core.rules import Event, Move, Position, Reason
from companion.core.setup import Names, Value
from companion.games.gobomb import events
from companion.games.gobomb.events import Refusal, Why
from companion.games.gobomb.rules import turn, winners
from companion.games.gobomb.state import CARDS, COPY, FUSE, HIDDEN, OVER, PLAYING, SCORING, Fuse, State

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


_RULES = {
    "mode": (N_("Mode"), N_("Collect tokens for points, or go out when Boomy blows up.")),
    "entry": (N_("Entry"), N_("Enter every card, or resolve the row yourselves and enter how it ended.")),
    "deck": (N_("Cards in a hand"), N_("Name the five cards in your box, and no other is accepted.")),
    "copy": (N_("Copy acts as"), N_("The first other card of the row, or the one before it.")),
    "fresh-hands": (N_("Fresh hands"), N_("Everyone takes their cards back after an explosion too.")),
    "explosions": (N_("Explosions"), N_("How many explosions a points game lasts.")),
    "tokens": (N_("Tokens"), N_("Draw the real ones, or let the table deal its own and add them up.")),
    "clock": (N_("Seconds for a card"), N_("Boomy jumps to the last player who is too slow.")),
    "fuse": (N_("Fuse"), N_("Count down time cards, or burn a fuse whose length nobody knows.")),
}
_VALUES = {
    "points": N_("Points"),
    "blow-up": N_("Blow-up"),
    "cards": N_("Every card"),
    "count": N_("Counting only"),
    "any": N_("Any"),
    "first": N_("First card"),
    "previous": N_("Card before"),
    "drawn": N_("From the box"),
    "dealt": N_("Dealt by the table"),
    "open": N_("Time cards"),
    "hidden": N_("Hidden"),
    "no": N_("No"),
    "yes": N_("Yes"),
}


def house_rule(name: str) -> tuple[str, str]:
    title, sentence = _RULES[name]
    return _(title), _(sentence)


def house_value(name: str, value: Value) -> str:
    if isinstance(value, int):
        return str(value) if value else _("No clock")
    if isinstance(value, tuple):
        return ", ".join(map(card_title, value))
    return _(_VALUES[value]) if value in _VALUES else card_title(value)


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
    "join": N_("{name} joins"),
    "late": N_("{name} is too slow"),
    "fuse": N_("A fuse of {number} is lit"),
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


def event_words(event: Event, names: Names) -> str:
    """Returns a sentence on an event, or an empty string if it needs none."""
    return _of_the_round(event, names) or _of_the_fuse(event) or _of_the_game(event, names) or ""


def outcome(position: Position[State], names: Names) -> list[str]:
    # Where an explosion follows, the holder and the timer that the round ended on are no longer true.
    stale = events.first(events.Exploded, position.events) and events.first(
        events.RoundEnded, position.events
    )
    told = (event_words(event, names) for event in position.events if event is not stale)
    state = position.state
    burned = fuse_words(state.fuse) if state.fuse and events.first(events.RoundEnded, position.events) else ""
    sure = unbeatable(state, names) if events.first(events.ScoringBegan, position.events) else ""
    return [*filter(None, (*told, burned)), *(f"{text}." for text in (sure, tie_break(state)) if text)]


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
        case events.WasLate(seat):
            return _("{name} is too slow.").format(name=names[seat])
        case events.BoomyJumped(target=seat):
            return _("Boomy jumps to {name}, who was too slow.").format(name=names[seat])
        case events.RoundEnded(holder, None):
            return _("{name} holds Boomy.").format(name=names[holder])
        case events.RoundEnded(holder, timer):
            return _("{name} holds Boomy, and the timer is at {timer}.").format(
                name=names[holder], timer=timer
            )
        case events.Exploded(seat, None):
            return _("Boomy explodes on {name}!").format(name=names[seat])
        case events.Exploded(seat, int(beside)):
            sentence = _("Boomy explodes on {name}, and shrapnel hits {beside}!")
            return sentence.format(name=names[seat], beside=names[beside])
        case events.HandsReturned():
            return _("Everyone takes their cards back.")
        case events.RoundRestarted():
            return _("The round starts again.")
    return None


def _of_the_fuse(event: Event) -> str | None:
    match event:
        case events.TimerReset(timer):
            return _("The timer goes back to {timer}.").format(timer=timer)
        case events.FuseDrawn(fuse):
            return fuse_words(fuse)
        case events.FuseRevealed(length):
            return _("That fuse was {length} long.").format(length=length)
    return None


def fuse_words(fuse: Fuse) -> str:
    if fuse.shortest == fuse.longest:
        sentence = _("The fuse is {longest} long, and has burned {burned}.")
    elif fuse.burned:
        sentence = _("The fuse is {shortest} to {longest} long, and has burned {burned}.")
    else:
        sentence = _("The fuse is {shortest} to {longest} long.")
    return sentence.format(**fuse._asdict())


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
        case events.Joined(seat):
            return _("{name} joins the game.").format(name=names[seat])
        case events.ScoringBegan():
            return _("That was the last explosion.")
        case events.Scored(seat, total) if total == HIDDEN:
            return _("{name}’s total is in.").format(name=names[seat])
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


def tie_break(state: State) -> str:
    """Says that the count of tokens decided a finished game, or returns an empty string."""
    won = winners(state)
    tied = [seat for seat in state.ranking if state.player(seat).score == state.player(won[0]).score]
    return _("The tie goes to the fewest tokens") if len(tied) > len(won) else ""


def unbeatable(state: State, names: Names) -> str:
    """Says who has won before any total is in, or returns an empty string."""
    seats = state.unbeatable
    text = ngettext(
        "{names} has no token and cannot be beaten", "{names} have no token and cannot be beaten", len(seats)
    )
    return text.format(names=everyone(seats, names)) if seats else ""


def everyone(seats: tuple[int, ...], names: Names) -> str:
    return listed([names[seat] for seat in seats])


def prompt(state: State, names: Names) -> str:
    if state.phase == OVER:
        return victory(winners(state), names)
    if state.phase == SCORING:
        return _("And now, the totals") if state.house.dealt else _("Add up your tokens")
    if state.draw_due:
        return _("A new fuse is lit")
    seat = turn(state)
    if seat is None:
        return _("Who ends up with Boomy?")
    if not state.under_way:
        return _("{name} has Boomy").format(name=names[state.boomy])
    sentence = _("{name}, reveal your card") if seat == state.boomy else _("{name}, play a card")
    return sentence.format(name=names[seat])


def progress(state: State) -> str:
    """Says how far the game has come."""
    if state.house.blow_up:
        return ngettext("{count} player left", "{count} players left", len(state.ring)).format(
            count=len(state.ring)
        )
    length = state.house.explosions
    return _("Explosion {number} of {length}").format(number=min(state.explosions + 1, length), length=length)


def picture(state: State, names: Names) -> list[str]:
    players = [f"{seat} {describe_seat(state, seat, names)}" for seat in state.seats]
    if state.phase != PLAYING:
        return players
    fuse = state.known_fuse
    timer = fuse_words(fuse) if fuse else _("The timer is at {timer}.").format(timer=state.timer)
    hands = _("Hands began this round with {cards} cards.").format(cards=state.cards)
    return [f"{progress(state)}. {timer} {hands}", *players]


def describe_seat(state: State, seat: int, names: Names) -> str:
    player, facts = state.player(seat), []
    if seat not in state.ring:
        facts.append(_("out"))
    if seat == state.boomy and state.phase == PLAYING:
        facts.append(_("holds Boomy") if state.house.counting else _("holds Boomy, a card face down"))
    if seat in state.late:
        facts.append(_("too slow"))
    if seat in state.laid:
        facts.append(_("played {card}").format(card=card_title(state.laid[seat])))
    if not state.house.blow_up:
        blasts = ngettext("{count} explosion", "{count} explosions", player.explosions)
        shards = ngettext("{count} shrapnel", "{count} shrapnel", player.shrapnel)
        facts += [blasts.format(count=player.explosions), shards.format(count=player.shrapnel)]
    if player.score == HIDDEN:
        facts.append(_("total entered"))
    elif player.score is not None:
        facts.append(_("total {total}").format(total=player.score))
    return f"{names[seat]}: {', '.join(facts) or _('still in')}"


_REFUSALS = {
    Why.NOT_A_MOVE: N_("That is not a move in Go Bomb!"),
    Why.GAME_OVER: N_("The game is over."),
    Why.SCORING: N_("The last explosion is past: only totals can be entered now."),
    Why.NOT_SCORING: N_("Tokens stay secret until after the last explosion."),
    Why.COUNTING_ONLY: N_("This game is counting only: enter who holds Boomy and the timer."),
    Why.NO_TOKENS_IN_BLOW_UP: N_("Blow-up has no tokens and no scores."),
    Why.LAST_TWO: N_("The last two players cannot leave."),
    Why.TOO_LATE_TO_JOIN: N_("Nobody can join after the first explosion. Take a seat in the next game."),
    Why.NO_CLOCK: N_("This game has no clock."),
    Why.NO_CLOCK_FOR_THE_HOLDER: N_("The clock runs only for face-up cards."),
    Why.FUSE_IS_HIDDEN: N_("Nobody knows the timer while the fuse is hidden. Enter the round’s cards."),
    Why.DRAW_DUE: N_("The length of the fuse must be drawn first."),
    Why.NO_DRAW_DUE: N_("No fuse is to be drawn now."),
    Why.NO_SUCH_SEAT: N_("There is no seat {seat}: seats go from 1 to {seats}."),
    Why.OUT_OF_GAME: N_("{name} is out of the game."),
    Why.ALREADY_IN: N_("{name} is in the game already."),
    Why.ALREADY_LATE: N_("{name} is already late with this card."),
    Why.NOT_YOUR_TURN: N_("It is {turn}’s turn, not {name}’s."),
    Why.HOLDER_REVEALS_LAST: N_("{name} holds Boomy and reveals last. It is {turn}’s turn."),
    Why.MUST_REVEAL: N_("{name} holds Boomy, and reveals the face-down card instead."),
    Why.ONLY_HOLDER_REVEALS: N_("Only {holder} has a card to reveal. {name} plays one face up."),
    Why.NOT_IN_DECK: N_("{card} is not among this game’s cards."),
    Why.NOT_IN_HAND: N_("{name} has already played {card}."),
    Why.FUSE_ALWAYS_BURNS: N_("The fuse always burns, so the timer ends below {timer}."),
    Why.NOTHING_TO_SCORE: N_("{name} has no tokens, and scores 0."),
    Why.ALREADY_SCORED: N_("{name}’s total is already in."),
    Why.TIMER_RANGE: N_("The timer goes from {lowest} to {highest}."),
    Why.CARDS_RANGE: N_("A hand has {lowest} to {highest} cards."),
    Why.SCORE_RANGE: N_("A total goes from {lowest} to {highest}."),
    Why.TOKENS_RANGE: N_("A player can have {lowest} to {highest} of these tokens."),
    Why.FUSE_RANGE: N_("This fuse is {lowest} to {highest} long."),
    Why.TOO_MANY_EXPLOSIONS: N_(
        "Explosion tokens cannot add up to more than {most} before the last explosion."
    ),
    Why.TOO_MUCH_SHRAPNEL: N_("Shrapnel tokens cannot add up to more than {most} before the last explosion."),
}


def refusal(reason: Reason, names: Names) -> str:
    assert isinstance(reason, Refusal)
    fields = reason._asdict() | dict.fromkeys(("seats", "timer", "most"), reason.highest)
    fields |= dict.fromkeys(("turn", "holder"), names.get(reason.other))
    fields |= {"name": names.get(reason.seat), "card": reason.card and card_title(reason.card)}
    return _(_REFUSALS[reason.why]).format(**fields)
