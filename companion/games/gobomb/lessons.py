"""The lessons of Go Bomb!, each a game of one explosion, and how Bo and Cy play in them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from statistics import fmean

from companion.core.language import _
from companion.core.parts.guide import BO, CY, LEARNER, LESSON_PLAYERS, Coaching, Retry
from companion.core.rules import Move, Position
from companion.core.setup import Value
from companion.games.gobomb.rules import apply, card_move, turn
from companion.games.gobomb.state import (
    COPY,
    EFFECTS,
    HAND_SIZE,
    LIKELY_HAND,
    LIVE_FUSE,
    OVER,
    PLAYING,
    State,
)
from companion.games.gobomb.words import card_effect, card_title

ROUNDS = 3
_LOST, _TOO_SOON_OR_LATE, _AS_PLANNED = 0.0, 2.0, 3.0
_TOTALS = {BO: 4, CY: 2}


class FirstLesson:
    """Three rounds with this box's cards. A loss goes back to the choice that lost it."""

    PLAYERS: tuple[str, ...] = LESSON_PLAYERS
    FIRST = BO
    SECRET = ""

    def title(self) -> str:
        return _("Learn to play")

    def house_rules(self, box: Mapping[str, Value]) -> Mapping[str, Value]:
        deck = box.get("deck")
        return {**box, "deck": deck if isinstance(deck, tuple) else LIKELY_HAND, "explosions": 1}

    def progress(self, position: Position[State]) -> float:
        return _progress(position.state, ROUNDS)

    def reply(self, position: Position[State]) -> Move | Retry | None:
        state = position.state
        if is_lost(state):
            own_turns = (each for each in reversed(position.line()) if turn(each.state) == LEARNER)
            return Retry(next(each.number for each in own_turns if winning_moves(each.state)))
        if state.phase != PLAYING:
            return next((Move(seat, "score", (_TOTALS[seat],)) for seat in state.unscored), None)
        return None if turn(state) == LEARNER or _enters_for_cy(state) else rival_move(state)

    def coach(self, position: Position[State], retrying: bool, count_on_screen: bool) -> Coaching:
        state = position.state
        if state.phase != PLAYING:
            return _ending(state)
        if turn(state) == LEARNER:
            return _own_turn(state, retrying=retrying)
        if _enters_for_cy(state):
            move = rival_move(state)
            text = _("You can enter a friend’s real card too. Cy has just laid {card}, so enter that now.")
            return Coaching(text.format(card=card_title(str(move.args[0]))), (), ("seat-3",), (move,))
        if state.boomy == LEARNER and not state.row:
            text = _("You have Boomy, so your card is secret. Pick one in your head, then press once.")
            if round_number(state) > 2:
                text = _("A blast hits the holder and the next player, so send Boomy to Bo. Pick, and press.")
            return Coaching(text, ("boomy",), ("seat-1",))
        return _rivals_turn(state)


def _enters_for_cy(state: State) -> bool:
    return turn(state) == CY and round_number(state) == 2


def _own_turn(state: State, *, retrying: bool) -> Coaching:
    cards = tuple(choices(state))
    if retrying and (winning := winning_moves(state)) and winning != cards:
        return Coaching(_("Try again! A ringed card can still win."), ("undo",), suggested=winning)
    if round_number(state) == 2:
        text = _("Now turn your card over.") if state.boomy == LEARNER else _("Choose another card.")
        stay_out = _("Played cards stay out until you have only one left.")
        return Coaching(f"{text} {stay_out}", ("cards",), suggested=cards)
    if state.boomy == LEARNER:
        return Coaching(_("Now turn your card over."), suggested=cards)
    if round_number(state) > 1:
        text = _("A blast hits the holder and the next player. You follow Cy, so send Boomy to Bo!")
        return Coaching(text, ("boomy-worried",), ("seat-2",), cards)
    if arrows := tuple(move for move in cards if EFFECTS[str(move.args[0])].steps):
        text = _(
            "An arrow passes Boomy on. Press your button to step to one, and hold to play it. Or tap it."
        )
        return Coaching(text, ("arcade",), suggested=arrows)
    text = _("Press your button to step to a card, and hold to play it. Or tap it.")
    return Coaching(text, ("arcade",), suggested=cards)


def _rivals_turn(state: State) -> Coaching:
    house, number = state.house, round_number(state)
    if number == 1 and not state.row:
        text = _("You are Ana. Bo holds Boomy the bomb, who explodes when the timer gets to 0.")
        return Coaching(text, ("boomy",), ("seat-2", "timer"))
    if number == 1:
        flames = tuple(card for card in house.offered if EFFECTS[card].burns)
        text = _("The holder’s secret card comes last. Then the fuse burns 1 off the timer.")
        more = " " + _("Each flame burns 1 more.") if flames else ""
        return Coaching(text + more, ("fuse",), ("timer", *flames))
    if state.row and COPY in house.offered:
        return Coaching(f"{card_title(COPY)}: {card_effect(COPY, house.copy)}", (COPY,), (COPY,))
    if state.timer <= 2:
        return Coaching(
            _("The timer is low, so Boomy may go off in this round!"), ("boomy-panicked",), ("timer",)
        )
    return Coaching()


def _ending(state: State) -> Coaching:
    if is_lost(state):
        return Coaching(_("Ouch! Tokens are bad points, and you got one. Let’s go back."), ("undo",))
    if state.phase == OVER:
        text = _("The lowest total wins, and that is you! A real game has five explosions.")
        return Coaching(text, ("trophy",))
    if state.unscored != (BO, CY):
        return Coaching()
    text = _("The holder draws an explosion token, and the next player shrapnel. Each hides bad points.")
    return Coaching(text, ("burst", "shrapnel"))


class LiveFuseLesson:
    """Two rounds in which a rival is late each time. Whatever the learner does, the second ends on Bo."""

    PLAYERS: tuple[str, ...] = LESSON_PLAYERS
    FIRST = BO
    SECRET = "lesson"
    """It gives the longest fuse, which outlasts any first round and no second one."""

    def title(self) -> str:
        return _("Live fuse, in a minute")

    def house_rules(self, box: Mapping[str, Value]) -> Mapping[str, Value]:
        return {**LIVE_FUSE, "deck": LIKELY_HAND, "explosions": 1}

    def progress(self, position: Position[State]) -> float:
        return _progress(position.state, 2)

    def reply(self, position: Position[State]) -> Move | None:
        state, seat = position.state, turn(position.state)
        if seat is None or seat == LEARNER:
            return None
        if seat != (CY if round_number(state) == 1 else BO):
            return card_move(state, seat, "left1")
        return card_move(state, seat, "burn2") if seat in state.late else Move(seat, "late")

    def coach(self, position: Position[State], retrying: bool, count_on_screen: bool) -> Coaching:
        state, seat = position.state, turn(position.state)
        if seat is None:
            text = _("Only the blast tells how long the fuse was. The table deals the tokens, and you win!")
            return Coaching(text, ("trophy",)) if state.phase == OVER else Coaching()
        if seat == LEARNER and (state.row or round_number(state) == 1):
            text = _("Now turn your card over.") if seat == state.boomy else _("Quick! Play any card.")
            return Coaching(text, ("timer",), suggested=tuple(choices(state)))
        if state.under_way and seat != state.boomy and round_number(state) == 1:
            text = _(
                "Cy ran out of time, so Boomy will jump to Cy. Your own clock is next: press when ready."
            )
            return Coaching(text, ("timer",), ("seat-3",), waits=True)
        if state.under_way:
            return Coaching()
        if round_number(state) == 1:
            text = _("Nobody knows how long this fuse is. It ends somewhere in the red stretch.")
            return Coaching(text, ("fuse",), ("timer",))
        if seat == LEARNER:
            text = _("It held, but may go off in any round now. Play a card.")
            return Coaching(text, ("boomy-panicked",), ("timer",), tuple(choices(state)))
        text = _("You were the last to be late, so Boomy is yours. Pick a secret card, and press once.")
        return Coaching(text, ("boomy-panicked",), ("seat-1",))


def _progress(state: State, rounds: int) -> float:
    if state.phase != PLAYING:
        return 1.0 if state.phase == OVER else rounds / (rounds + 0.5)
    return (min(round_number(state), rounds) - 1 + len(state.row) / len(state.ring)) / (rounds + 0.5)


def round_number(state: State) -> int:
    return HAND_SIZE - state.cards + 1


def is_lost(state: State) -> bool:
    """With one explosion among three, the player with no token wins."""
    return bool(state.player(LEARNER).tokens)


def choices(state: State) -> Iterator[Move]:
    """Yields a move for each kind of card in the hand of whoever is to play."""
    if seat := turn(state):
        yield from (card_move(state, seat, card) for card in dict.fromkeys(state.hand(seat)))


def rival_move(state: State) -> Move:
    moves = _best_first(state)
    return next((move for move in moves if _can_be_won(apply(state, move)[0])), moves[0])


def winning_moves(state: State) -> tuple[Move, ...]:
    """Gives the moves after which the learner can still win."""
    return tuple(move for move in choices(state) if _can_be_won(apply(state, move)[0]))


@lru_cache(maxsize=512)
def _can_be_won(state: State) -> bool:
    if state.phase != PLAYING:
        return not is_lost(state)
    return any(_can_be_won(apply(state, move)[0]) for move in _best_first(state))


def _best_first(state: State) -> list[Move]:
    """Among equals an arrow comes first, since the coach explains that kind first."""

    def merit(move: Move) -> tuple[float, bool]:
        card = str(move.args[0])
        return _prospect(state, (*state.row, card)), bool(EFFECTS[card].steps)

    return sorted(choices(state), key=merit, reverse=True)


def _prospect(state: State, cards: tuple[str, ...]) -> float:
    """Rates a round that goes on from these cards, in the order entered. The learner may play anything."""
    order = (*state.order[1:], state.boomy)
    if len(cards) < len(order):
        seat = order[len(cards)]
        prospects = [_prospect(state, (*cards, card)) for card in dict.fromkeys(state.hand(seat))]
        return fmean(prospects) if seat == LEARNER else max(prospects)
    holder, burns = state.resolve((cards[-1], *cards[:-1]))
    timer = max(0, state.timer - burns)
    if not timer and holder != BO:
        return _LOST
    if round_number(state) >= ROUNDS:
        return _TOO_SOON_OR_LATE if timer else _AS_PLANNED
    # The learner is to hold him once, to learn about the secret card.
    passed = holder == LEARNER and round_number(state) == 1 and timer > 1
    return _AS_PLANNED + timer / state.full_timer + passed if timer else _TOO_SOON_OR_LATE
