"""How a round, an explosion and the scoring change the state. Moves here have passed the check."""

from collections.abc import Iterator

from companion.core.move import Event
from companion.games.gobomb.rules import events
from companion.games.gobomb.rules.cards import EFFECTS, FUSE, HAND_SIZE, acting, neighbour, resolve
from companion.games.gobomb.rules.state import OVER, PLAYING, SCORING, State, winners

Outcome = tuple[State, tuple[Event, ...]]


def play(state: State, seat: int, card: str) -> Outcome:
    return state._replace(row=(*state.row, card)), (events.CardPlayed(seat, card),)


def reveal(state: State, seat: int, card: str) -> Outcome:
    row = (card, *state.row)
    holder, timer = resolve(row, state.house.copy, state.ring, seat, state.timer)
    players = list(state.players)
    for owner, laid in zip(state.order, row, strict=True):
        players[owner - 1] = players[owner - 1]._replace(played=(*players[owner - 1].played, laid))
    after, ending = _end_round(state._replace(players=tuple(players)), holder, timer)
    return after, (events.CardRevealed(seat, card), *_card_by_card(state, row), *ending)


def count(state: State, holder: int, timer: int) -> Outcome:
    hop = [] if holder == state.boomy else [events.BoomyMoved(state.boomy, holder)]
    burns = [events.TimeBurned(holder, left) for left in reversed(range(timer, state.timer))]
    after, ending = _end_round(state, holder, timer)
    return after, (*hop, *burns, *ending)


def score(state: State, seat: int, total: int) -> Outcome:
    state = state.with_player(seat, state.player(seat)._replace(score=total))
    if state.unscored:
        return state, (events.Scored(seat, total),)
    state = state._replace(phase=OVER)
    return state, (events.Scored(seat, total), events.Won(winners(state)))


def _card_by_card(state: State, row: tuple[str, ...]) -> Iterator[Event]:
    holder, timer = state.boomy, state.timer
    cards = zip((None, *state.order), (FUSE, *row), (FUSE, *acting(row, state.house.copy)), strict=True)
    for seat, card, acts_as in cards:
        yield events.CardActed(seat, card, acts_as)
        steps, burns = EFFECTS[acts_as]
        for _hop in range(abs(steps)):
            source, holder = holder, neighbour(state.ring, holder, 1 if steps > 0 else -1)
            yield events.BoomyMoved(source, holder)
        for _burn in range(min(burns, timer)):
            timer -= 1
            yield events.TimeBurned(holder, timer)


def _end_round(state: State, holder: int, timer: int) -> Outcome:
    state = state._replace(boomy=holder, timer=timer, cards=state.cards - 1, row=())
    happened: tuple[Event, ...] = (events.RoundEnded(holder, timer),)
    if timer == 0:
        state, blast = _knock_out(state) if state.house.blow_up else _deal_tokens(state)
        state = state._replace(timer=state.full_timer)
        happened += blast
        if state.phase == PLAYING:
            happened += (events.TimerReset(state.timer),)
    if state.cards == 1 or (timer == 0 and state.house.fresh_hands):
        players = tuple(player._replace(played=()) for player in state.players)
        state = state._replace(cards=HAND_SIZE, players=players)
        if state.phase == PLAYING:
            happened += (events.HandsReturned(state.ring),)
    return state, happened


def _knock_out(state: State) -> Outcome:
    seat, heir = state.boomy, neighbour(state.ring, state.boomy)
    state = state._replace(ring=tuple(other for other in state.ring if other != seat), boomy=heir)
    blast = (events.Exploded(seat, None), events.KnockedOut(seat, heir))
    if len(state.ring) > 1:
        return state, blast
    return state._replace(phase=OVER), (*blast, events.Won(state.ring))


def _deal_tokens(state: State) -> Outcome:
    seat, beside = state.boomy, neighbour(state.ring, state.boomy)
    holder, bystander = state.player(seat), state.player(beside)
    state = state.with_player(seat, holder._replace(explosions=holder.explosions + 1))
    state = state.with_player(beside, bystander._replace(shrapnel=bystander.shrapnel + 1))
    if state.explosions < state.house.explosions:
        return state, (events.Exploded(seat, beside),)
    # The holder has just drawn a token, so there is always a total to wait for.
    for other in state.ring:
        if not state.player(other).tokens:
            state = state.with_player(other, state.player(other)._replace(score=0))
    return state._replace(phase=SCORING), (events.Exploded(seat, beside), events.ScoringBegan(state.unscored))
