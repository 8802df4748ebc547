"""Which moves there are, and the one check of whether a move is allowed."""

from companion.core.forms import Form, NumberSlot, WordSlot
from companion.core.move import Move, Reason
from companion.games.gobomb.rules import reasons
from companion.games.gobomb.rules.cards import CARDS, HAND_SIZE
from companion.games.gobomb.rules.reasons import Barred
from companion.games.gobomb.rules.state import (
    HIGHEST_SCORE,
    HIGHEST_TIME_CARD,
    OVER,
    SCORING,
    State,
    turn,
)

FORMS = (
    Form("play", (WordSlot(CARDS),)),
    Form("reveal", (WordSlot(CARDS),)),
    Form("holds", (NumberSlot(),)),
    Form("score", (NumberSlot(),)),
    Form("set timer", (NumberSlot(),), seated=False),
    Form("set cards", (NumberSlot(),), seated=False),
    Form("set boomy"),
    Form("set explosions", (NumberSlot(),)),
    Form("set shrapnel", (NumberSlot(),)),
    Form("leave"),
)


def check(state: State, move: Move) -> Reason | None:
    if state.phase == OVER:
        return Barred.GAME_OVER
    if move.seat is not None and move.seat not in state.ring:
        if move.seat in state.seats:
            return reasons.SeatIsOut(move.seat)
        return reasons.NoSuchSeat(move.seat, len(state.players))
    if state.phase == SCORING and move.verb != "score":
        return Barred.SCORING
    match move:
        case (int(seat), "play" | "reveal" as verb, (str(card),)):
            return _check_turn(state, seat, verb) or _check_card(state, seat, card)
        case (int(), "holds", (int(timer),)):
            return _check_count(state, timer)
        case (int(seat), "score", (int(total),)):
            return _check_score(state, seat, total)
    return _check_correction(state, move)


def legal(state: State) -> list[Move]:
    seat = turn(state)
    if seat is None:
        moves = [Move(holder, "holds", (timer,)) for holder in state.ring for timer in range(state.timer)]
    else:
        moves = [card_move(state, seat, card) for card in state.house.offered]
    return [move for move in moves if check(state, move) is None]


def card_move(state: State, seat: int, card: str) -> Move:
    """The move by which a seat would enter a card: the holder reveals, the others play."""
    return Move(seat, "reveal" if seat == state.boomy else "play", (card,))


def _check_turn(state: State, seat: int, verb: str) -> Reason | None:
    due = turn(state)
    if due is None:
        return Barred.COUNTING_ONLY
    if seat == state.boomy and seat != due:
        return reasons.HolderRevealsLast(seat, due)
    if seat != due:
        return reasons.NotYourTurn(seat, due)
    if seat == state.boomy:
        return None if verb == "reveal" else reasons.MustReveal(seat)
    return None if verb == "play" else reasons.OnlyHolderReveals(seat, state.boomy)


def _check_card(state: State, seat: int, card: str) -> Reason | None:
    if card not in CARDS:
        return Barred.NOT_A_MOVE
    if card not in state.house.offered:
        return reasons.NotInDeck(card)
    if state.house.deck is not None and card not in state.hand(seat):
        return reasons.NotInHand(seat, card)
    return None


def _check_count(state: State, timer: int) -> Reason | None:
    if not state.house.counting:
        return Barred.CARDS_ONLY
    return None if 0 <= timer < state.timer else reasons.FuseAlwaysBurns(state.timer)


def _check_score(state: State, seat: int, total: int) -> Reason | None:
    if state.house.blow_up:
        return Barred.NO_TOKENS_IN_BLOW_UP
    if state.phase != SCORING:
        return Barred.NOT_SCORING
    if not state.player(seat).tokens:
        return reasons.NothingToScore(seat)
    if state.player(seat).score is not None:
        return reasons.AlreadyScored(seat)
    return _check_range("score", total, 0, HIGHEST_SCORE)


def _check_correction(state: State, move: Move) -> Reason | None:
    match move:
        case (None, "set timer", (int(timer),)):
            return _check_range("timer", timer, 1, HIGHEST_TIME_CARD)
        case (None, "set cards", (int(cards),)):
            return Barred.DECK_IS_KNOWN if state.house.deck else _check_range("cards", cards, 2, HAND_SIZE)
        case (int(), "set boomy", ()):
            return None
        case (int(seat), "set explosions" | "set shrapnel" as verb, (int(count),)):
            return _check_tokens(state, seat, verb.removeprefix("set "), count)
        case (int(), "leave", ()):
            return Barred.LAST_TWO if len(state.ring) <= 2 else None
    return Barred.NOT_A_MOVE


def _check_tokens(state: State, seat: int, kind: str, count: int) -> Reason | None:
    if state.house.blow_up:
        return Barred.NO_TOKENS_IN_BLOW_UP
    most = state.house.explosions - 1
    if count < 0:
        return reasons.OutOfRange("tokens", 0, most)
    others = sum(getattr(state.player(other), kind) for other in state.seats if other != seat)
    return reasons.TooManyTokens(kind, most) if others + count > most else None


def _check_range(what: str, value: int, lowest: int, highest: int) -> Reason | None:
    return None if lowest <= value <= highest else reasons.OutOfRange(what, lowest, highest)
