"""What to do with the real pieces."""

from collections import Counter
from collections.abc import Iterator

from companion.core.language import _, listed, ngettext
from companion.core.move import Event
from companion.core.position import Position
from companion.core.setup import Names
from companion.games.gobomb.rules import State, events, turn
from companion.games.gobomb.rules.state import OVER, PLAYING, SCORING
from companion.games.gobomb.words.cards import card_title
from companion.games.gobomb.words.moves import everyone


def instructions(position: Position[State], names: Names) -> list[str]:
    state = position.state
    if position.before is None:
        chores = [
            _("Stack time cards 0 to {timer}").format(timer=state.timer),
            _take_boomy(state.boomy, names),
        ]
    else:
        before = position.before.state
        chores = [chore for event in position.events for chore in _chores(event, before, state, names)]
    return chores if state.phase == OVER else [*chores, _next_step(state, names)]


def _chores(event: Event, before: State, state: State, names: Names) -> Iterator[str]:
    match event:
        # A table that counts has already moved Boomy and the time cards itself.
        case events.RoundEnded(holder, timer) if timer and not state.house.counting:
            if holder != before.boomy:
                yield _take_boomy(holder, names)
            yield _timer_to(timer)
        case events.Exploded(seat, int(beside)):
            if seat != before.boomy and not state.house.counting and state.phase == PLAYING:
                yield _("{name}: take Boomy and an explosion").format(name=names[seat])
            else:
                yield _("{name}: draw an explosion").format(name=names[seat])
            yield _("{name}: draw shrapnel").format(name=names[beside])
        case events.KnockedOut(heir=heir) | events.Left(heir=int(heir)) if state.phase == PLAYING:
            yield _take_boomy(heir, names)
        case events.TimerReset(timer) if len(state.ring) < len(before.ring):
            yield _("Timer to {timer}, higher cards to the box").format(timer=timer)
        case events.TimerReset(timer):
            yield _timer_to(timer)
        case events.HandsReturned():
            yield _("Everyone: take your cards back")
        case events.RoundRestarted():
            yield _("Take back this round’s cards")


def _next_step(state: State, names: Names) -> str:
    if state.phase == SCORING:
        return _("{names}: turn your tokens over").format(names=everyone(state.unscored, names))
    seat = turn(state)
    if seat is None or not state.row:
        return _("{name}: lay a card face down").format(name=names[state.boomy])
    sentence = _("{name}: turn your card over") if seat == state.boomy else _("{name}: lay a card face up")
    return sentence.format(name=names[seat])


def difference(now: State, wanted: State, names: Names) -> list[str]:
    chores = []
    for seat in now.seats:
        if changes := [*_seating(now, wanted, seat), *_tokens(now, wanted, seat), *_cards(now, wanted, seat)]:
            chores.append(f"{names[seat]}: {', '.join(changes)}")
    if wanted.boomy != now.boomy:
        chores.append(_take_boomy(wanted.boomy, names))
    if wanted.timer != now.timer:
        chores.append(_timer_to(wanted.timer))
    if wanted.cards != now.cards:
        chores.append(_("Hands begin the round with {cards} cards").format(cards=wanted.cards))
    if wanted.row and (wanted.boomy, wanted.cards) != (now.boomy, now.cards):
        chores.append(_("{name}: lay a card face down").format(name=names[wanted.boomy]))
    return chores


def _seating(now: State, wanted: State, seat: int) -> Iterator[str]:
    if (seat in now.ring) != (seat in wanted.ring):
        yield _("come back in") if seat in wanted.ring else _("sit out")


def _tokens(now: State, wanted: State, seat: int) -> Iterator[str]:
    blasts = wanted.player(seat).explosions - now.player(seat).explosions
    shards = wanted.player(seat).shrapnel - now.player(seat).shrapnel
    if blasts > 0:
        yield ngettext("draw {count} explosion", "draw {count} explosions", blasts).format(count=blasts)
    if blasts < 0:
        yield ngettext("return {count} explosion", "return {count} explosions", -blasts).format(count=-blasts)
    if shards > 0:
        yield ngettext("draw {count} shrapnel", "draw {count} shrapnel", shards).format(count=shards)
    if shards < 0:
        yield ngettext("return {count} shrapnel", "return {count} shrapnel", -shards).format(count=-shards)


def _cards(now: State, wanted: State, seat: int) -> Iterator[str]:
    if seat not in wanted.ring:
        return
    out_now = _out_of_hand(now, seat)
    if back := out_now - _out_of_hand(wanted, seat):
        yield _("take back {cards}").format(cards=_titles(back))
    if aside := Counter(wanted.player(seat).played) - out_now:
        yield _("put aside {cards}").format(cards=_titles(aside))
    if (card := wanted.laid.get(seat)) and card != now.laid.get(seat):
        yield _("lay {card} face up").format(card=card_title(card))


def _out_of_hand(state: State, seat: int) -> Counter[str]:
    return Counter(state.player(seat).played) + Counter([state.laid[seat]] if seat in state.laid else [])


def _titles(cards: Counter[str]) -> str:
    return listed([card_title(card) for card in cards.elements()])


def _take_boomy(seat: int, names: Names) -> str:
    return _("{name}: take Boomy").format(name=names[seat])


def _timer_to(timer: int) -> str:
    return _("Timer to {timer}").format(timer=timer)
