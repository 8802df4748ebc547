"""The rules of Go Bomb!: which moves are allowed, and what each one does."""

from collections.abc import Iterator

from companion.core.rules import Event, Form, Move, NumberSlot, Refused, WordSlot
from companion.core.setup import ChoiceRule, HandRule, HouseRule, NumberRule, Setup
from companion.games.gobomb import events
from companion.games.gobomb.events import Refusal, Why
from companion.games.gobomb.state import (
    CARDS,
    EFFECTS,
    FUSE,
    HAND_SIZE,
    HIDDEN,
    HIGHEST_SCORE,
    HIGHEST_TIME_CARD,
    OVER,
    PLAYING,
    SCORING,
    Fuse,
    House,
    Player,
    State,
    acting,
    neighbour,
)

HOUSE_RULES: tuple[HouseRule, ...] = (
    ChoiceRule("mode", "points", ("points", "blow-up")),
    ChoiceRule("entry", "cards", ("cards", "count")),
    HandRule("deck", "any", CARDS, HAND_SIZE),
    ChoiceRule("copy", "first", ("first", "previous")),
    ChoiceRule("fresh-hands", "no", ("no", "yes")),
    NumberRule("explosions", 5, 1, 5),
    ChoiceRule("tokens", "drawn", ("drawn", "dealt"), always_written=False),
    NumberRule("clock", 0, 3, 90, always_written=False, needs=("entry", "cards")),
    ChoiceRule("fuse", "open", ("open", "hidden"), always_written=False, needs=("entry", "cards")),
)
FORMS = (
    Form("play", (WordSlot(CARDS),)),
    Form("reveal", (WordSlot(CARDS),)),
    Form("holds", (NumberSlot(),)),
    Form("score", (NumberSlot(),)),
    Form("late"),
    Form("fuse", (NumberSlot(),), seated=False),
    Form("set timer", (NumberSlot(),), seated=False),
    Form("set cards", (NumberSlot(),), seated=False),
    Form("set boomy"),
    Form("set explosions", (NumberSlot(),)),
    Form("set shrapnel", (NumberSlot(),)),
    Form("leave"),
    Form("join"),
)

Outcome = tuple[State, tuple[Event, ...]]


def start(setup: Setup) -> State:
    chosen = setup.house_rules
    deck = chosen["deck"]
    house = House(
        blow_up=chosen["mode"] == "blow-up",
        counting=chosen["entry"] == "count",
        deck=deck if isinstance(deck, tuple) else None,
        copy=str(chosen["copy"]),
        fresh_hands=chosen["fresh-hands"] == "yes",
        explosions=int(str(chosen["explosions"])),
        dealt=chosen["tokens"] == "dealt",
        clock=int(str(chosen["clock"])),
        hidden_fuse=chosen["fuse"] == "hidden",
    )
    ring = tuple(seat for seat in setup.seats if seat not in setup.arrives)
    return State(house, (Player(),) * len(setup.players), ring, boomy=setup.first, timer=len(ring) + 1)


def turn(state: State) -> int | None:
    if state.phase != PLAYING or state.house.counting or state.draw_due:
        return None
    return neighbour(state.ring, state.boomy, len(state.row) + 1)


def winners(state: State) -> tuple[int, ...]:
    if state.phase != OVER:
        return ()
    # In Blow-up only the last player is left in the ring.
    best = min(map(state.standing, state.ring))
    return tuple(seat for seat in state.ring if state.standing(seat) == best)


def seats_in(state: State) -> tuple[int, ...]:
    return state.ring


def facts(state: State) -> dict[str, object]:
    return {
        "phase": state.phase,
        "timer": None if state.timer == HIDDEN else state.timer,
        "boomy": state.boomy,
        "cards": state.cards,
        "row": list(state.row),
    }


def seat_facts(state: State, seat: int) -> dict[str, object]:
    player = state.player(seat)
    return {"explosions": player.explosions, "shrapnel": player.shrapnel, "score": player.score}


def legal(state: State) -> list[Move]:
    if state.draw_due:
        return [Move(None, "fuse", (length,)) for length in state.possible_timers]
    if seat := turn(state):
        moves = [card_move(state, seat, card) for card in state.house.offered]
    else:
        moves = [Move(holder, "holds", (timer,)) for holder in state.ring for timer in range(state.timer)]
    return [move for move in moves if check(state, move) is None]


def card_move(state: State, seat: int, card: str) -> Move:
    """Returns the move by which a seat would enter a card: the holder reveals, the others play."""
    return Move(seat, "reveal" if seat == state.boomy else "play", (card,))


def check(state: State, move: Move) -> Refusal | None:
    if state.phase == OVER:
        return Refusal(Why.GAME_OVER)
    if move.seat is not None and move.seat not in state.seats:
        return Refusal(Why.NO_SUCH_SEAT, move.seat, highest=len(state.players))
    if move.seat is not None and move.seat not in state.ring and move.verb != "join":
        return Refusal(Why.OUT_OF_GAME, move.seat)
    if state.phase == SCORING and move.verb not in ("score", "join"):
        return Refusal(Why.SCORING)
    if state.draw_due != (move.verb == "fuse"):
        return Refusal(Why.DRAW_DUE) if state.draw_due else Refusal(Why.NO_DRAW_DUE)
    if state.house.hidden_fuse and move.verb in ("holds", "set timer"):
        return Refusal(Why.FUSE_IS_HIDDEN)
    match move:
        case (int(seat), "play" | "reveal" as verb, (str(card),)):
            return _check_turn(state, seat, verb) or _check_card(state, seat, card)
        case (int(), "holds", (int(timer),)):
            return None if 0 <= timer < state.timer else Refusal(Why.FUSE_ALWAYS_BURNS, highest=state.timer)
        case (int(seat), "score", (int(total),)):
            return _check_score(state, seat, total)
        case (int(seat), "late", ()):
            return _check_late(state, seat)
        case (None, "fuse", (int(length),)):
            return _check_range(Why.FUSE_RANGE, length, state.possible_timers[0], state.possible_timers[-1])
    return _check_correction(state, move)


def _check_turn(state: State, seat: int, verb: str) -> Refusal | None:
    due = turn(state)
    if due is None:
        return Refusal(Why.COUNTING_ONLY)
    if seat == state.boomy and seat != due:
        return Refusal(Why.HOLDER_REVEALS_LAST, seat, due)
    if seat != due:
        return Refusal(Why.NOT_YOUR_TURN, seat, due)
    if seat == state.boomy:
        return None if verb == "reveal" else Refusal(Why.MUST_REVEAL, seat)
    return None if verb == "play" else Refusal(Why.ONLY_HOLDER_REVEALS, seat, state.boomy)


def _check_card(state: State, seat: int, card: str) -> Refusal | None:
    if card not in CARDS:
        return Refusal(Why.NOT_A_MOVE)
    if card not in state.house.offered:
        return Refusal(Why.NOT_IN_DECK, card=card)
    if state.house.deck is not None and state.hands_known and card not in state.hand(seat):
        return Refusal(Why.NOT_IN_HAND, seat, card=card)
    return None


def _check_late(state: State, seat: int) -> Refusal | None:
    if not state.house.clock:
        return Refusal(Why.NO_CLOCK)
    if seat == state.boomy:
        return Refusal(Why.NO_CLOCK_FOR_THE_HOLDER)
    return _check_turn(state, seat, "play") or (
        Refusal(Why.ALREADY_LATE, seat) if seat in state.late else None
    )


def _check_score(state: State, seat: int, total: int) -> Refusal | None:
    if state.house.blow_up:
        return Refusal(Why.NO_TOKENS_IN_BLOW_UP)
    if state.phase != SCORING:
        return Refusal(Why.NOT_SCORING)
    if not state.player(seat).tokens:
        return Refusal(Why.NOTHING_TO_SCORE, seat)
    if state.player(seat).score is not None:
        return Refusal(Why.ALREADY_SCORED, seat)
    return _check_range(Why.SCORE_RANGE, total, 0, HIGHEST_SCORE)


def _check_correction(state: State, move: Move) -> Refusal | None:
    match move:
        case (None, "set timer", (int(timer),)):
            return _check_range(Why.TIMER_RANGE, timer, 1, HIGHEST_TIME_CARD)
        case (None, "set cards", (int(cards),)):
            return _check_range(Why.CARDS_RANGE, cards, 2, HAND_SIZE)
        case (int(), "set boomy", ()):
            return None
        case (int(seat), "set explosions" | "set shrapnel" as verb, (int(count),)):
            return _check_tokens(state, seat, verb.removeprefix("set "), count)
        case (int(), "leave", ()):
            return Refusal(Why.LAST_TWO) if len(state.ring) <= 2 else None
        case (int(seat), "join", ()) if seat in state.ring:
            return Refusal(Why.ALREADY_IN, seat)
        case (int(), "join", ()):
            return Refusal(Why.TOO_LATE_TO_JOIN) if state.explosions else None
    return Refusal(Why.NOT_A_MOVE)


def _check_tokens(state: State, seat: int, kind: str, count: int) -> Refusal | None:
    if state.house.blow_up:
        return Refusal(Why.NO_TOKENS_IN_BLOW_UP)
    most = state.house.explosions - 1
    if count < 0:
        return Refusal(Why.TOKENS_RANGE, highest=most)
    others = sum(getattr(state.player(other), kind) for other in state.seats if other != seat)
    why = Why.TOO_MANY_EXPLOSIONS if kind == "explosions" else Why.TOO_MUCH_SHRAPNEL
    return Refusal(why, highest=most) if others + count > most else None


def _check_range(why: Why, value: int, lowest: int, highest: int) -> Refusal | None:
    return None if lowest <= value <= highest else Refusal(why, lowest=lowest, highest=highest)


def apply(state: State, move: Move) -> Outcome:
    reason = check(state, move)
    if reason is not None:
        raise Refused(reason)
    match move:
        case (int(seat), "play", (str(card),)):
            return state._replace(row=(*state.row, card)), (events.CardPlayed(seat, card),)
        case (int(seat), "reveal", (str(card),)):
            return _reveal(state, seat, card)
        case (int(seat), "holds", (int(timer),)):
            return _count(state, seat, timer)
        case (int(seat), "score", (int(total),)):
            return _score(state, seat, total)
        case (int(seat), "late", ()):
            return state._replace(late=(*state.late, seat)), (events.WasLate(seat),)
        case (None, "fuse", (int(length),)):
            fuse = Fuse.for_players(len(state.ring))
            return state._replace(timer=length, fuse=fuse), (events.FuseDrawn(fuse),)
        case (int(seat), "leave" | "join" | "set boomy" as verb, ()):
            return _restart_round(state, seat, verb)
    what, value = move.verb.removeprefix("set "), int(move.args[0])
    return _set_number(state, move.seat, what, value), (events.Corrected(what, move.seat, value),)


def _reveal(state: State, seat: int, card: str) -> Outcome:
    row = (card, *state.row)
    players = list(state.players)
    for owner, laid in zip(state.order, row, strict=True):
        players[owner - 1] = players[owner - 1]._replace(played=(*players[owner - 1].played, laid))
    after, ending = _end_round(state._replace(players=tuple(players)), *state.resolve(row))
    return after, (events.CardRevealed(seat, card), *_card_by_card(state, row), *ending)


def _card_by_card(state: State, row: tuple[str, ...]) -> Iterator[Event]:
    holder, timer, fuse = state.boomy, state.timer, state.fuse
    cards = zip((None, *state.order), (FUSE, *row), (FUSE, *acting(row, state.house.copy)), strict=True)
    for seat, card, acts_as in cards:
        yield events.CardActed(seat, card, acts_as)
        steps, burns = EFFECTS[acts_as]
        for _hop in range(abs(steps)):
            source, holder = holder, neighbour(state.ring, holder, 1 if steps > 0 else -1)
            yield events.BoomyMoved(source, holder)
        if fuse is None:
            for _burn in range(min(burns, timer)):
                timer -= 1
                yield events.TimeBurned(holder, timer)
        elif amount := fuse.burn(burns).burned - fuse.burned:
            fuse = fuse.burn(amount)
            yield events.FuseBurned(holder, amount, fuse)
    if state.late:
        yield events.BoomyJumped(holder, state.late[-1])


def _count(state: State, holder: int, timer: int) -> Outcome:
    hop = [] if holder == state.boomy else [events.BoomyMoved(state.boomy, holder)]
    burns = [events.TimeBurned(holder, left) for left in reversed(range(timer, state.timer))]
    after, ending = _end_round(state._replace(hands_known=False), holder, len(burns))
    return after, (*hop, *burns, *ending)


def _end_round(before: State, holder: int, burns: int) -> Outcome:
    timer, fuse = max(0, before.timer - burns), before.fuse
    state = before._replace(
        boomy=holder, timer=timer, cards=before.cards - 1, row=(), late=(), fuse=fuse and fuse.burn(burns)
    )
    happened: list[Event] = [events.RoundEnded(holder, None if fuse else timer)]
    if timer == 0:
        happened.append(
            events.Exploded(holder, None if state.house.blow_up else neighbour(state.ring, holder))
        )
        if fuse:
            happened.append(events.FuseRevealed(fuse.burned + before.timer))
        state, aftermath = _knock_out(state) if state.house.blow_up else _draw_tokens(state)
        state = state._replace(timer=state.full_timer, fuse=None, blasts=state.blasts + 1)
        happened += aftermath
        if state.phase == PLAYING and not fuse:
            happened.append(events.TimerReset(state.timer))
    if state.cards == 1 or (timer == 0 and state.house.fresh_hands):
        state = _return_hands(state)
        if state.phase == PLAYING:
            happened.append(events.HandsReturned(state.ring))
    return state, tuple(happened)


def _return_hands(state: State) -> State:
    players = tuple(player._replace(played=()) for player in state.players)
    return state._replace(cards=HAND_SIZE, players=players, hands_known=True)


def _knock_out(state: State) -> Outcome:
    out = events.KnockedOut(state.boomy, neighbour(state.ring, state.boomy))
    state = _without(state, state.boomy)
    if len(state.ring) > 1:
        return state, (out,)
    return state._replace(phase=OVER), (out, events.Won(state.ring))


def _without(state: State, seat: int) -> State:
    boomy = neighbour(state.ring, seat) if seat == state.boomy else state.boomy
    return state._replace(ring=tuple(other for other in state.ring if other != seat), boomy=boomy)


def _draw_tokens(state: State) -> Outcome:
    seat, beside = state.boomy, neighbour(state.ring, state.boomy)
    holder, bystander = state.player(seat), state.player(beside)
    state = state.with_player(seat, holder._replace(explosions=holder.explosions + 1))
    state = state.with_player(beside, bystander._replace(shrapnel=bystander.shrapnel + 1))
    if state.explosions < state.house.explosions:
        return state, ()
    # The holder has just drawn a token, so there is always a total to wait for.
    for other in state.ring:
        if not state.player(other).tokens:
            state = state.with_player(other, state.player(other)._replace(score=0))
    return state._replace(phase=SCORING), (events.ScoringBegan(state.unscored),)


def _score(state: State, seat: int, total: int) -> Outcome:
    state = state.with_player(seat, state.player(seat)._replace(score=total))
    if state.unscored:
        return state, (events.Scored(seat, total),)
    state = state._replace(phase=OVER)
    return state, (events.Scored(seat, total), events.Won(winners(state)))


def _restart_round(before: State, seat: int, verb: str) -> Outcome:
    state = before._replace(row=(), late=())
    dropped = (events.RoundRestarted(tuple(before.laid)),) if before.row else ()
    if verb == "set boomy":
        return state._replace(boomy=seat), (events.Corrected("boomy", seat, None), *dropped)
    if verb == "leave":
        state = _without(state, seat)
        return state, (events.Left(seat, state.boomy if seat == before.boomy else None), *dropped)
    state = _return_hands(state._replace(ring=tuple(sorted((*state.ring, seat)))))
    return state, (events.Joined(seat), *dropped, events.HandsReturned(state.ring))


def _set_number(state: State, seat: int | None, what: str, value: int) -> State:
    if seat is None:
        return state._replace(timer=value) if what == "timer" else _set_cards(state, value)
    player = state.player(seat)
    changed = player._replace(explosions=value) if what == "explosions" else player._replace(shrapnel=value)
    return state.with_player(seat, changed)


def _set_cards(state: State, cards: int) -> State:
    """Bigger hands mean that cards came back unnoticed, so only the latest are still out."""
    out = HAND_SIZE - cards
    players = tuple(player._replace(played=player.played[-out:] if out else ()) for player in state.players)
    return state._replace(
        cards=cards, players=players, hands_known=state.hands_known and not state.house.deck
    )
