"""The lesson: a game of one explosion, with this box's cards. A loss goes back to the choice that lost it."""

from collections.abc import Iterator, Mapping

from companion.core.house_rules import Value
from companion.core.language import N_, _
from companion.core.move import Move
from companion.core.parts.lesson import BO, CY, LEARNER, PLAYERS, Remark, Retry, Task
from companion.core.position import Position
from companion.games.gobomb import events
from companion.games.gobomb.guide.rivals import (
    ROUNDS,
    choices,
    is_lost,
    rival_move,
    round_number,
    winning_moves,
)
from companion.games.gobomb.rules import turn
from companion.games.gobomb.state import COPY, EFFECTS, OVER, PLAYING, State

FIRST = BO

_TOTALS = {BO: 4, CY: 2}
_ARROW, _FLAME = "arrow", "flame"
_KINDS = {
    _ARROW: N_("An arrow card passes Boomy on, by as many players as its number. Left is clockwise."),
    _FLAME: N_("A flame card makes the timer drop faster: by 1 more for each flame."),
    "first": N_("This card is Copy. It does the same as the round’s first card that is not a Copy."),
    "previous": N_("This card is Copy. It does again whatever acted just before it."),
}


def house_rules(box: Mapping[str, Value]) -> Mapping[str, Value]:
    return {**box, "explosions": 1}


def progress(position: Position[State]) -> float:
    state = position.state
    if state.phase != PLAYING:
        return 1.0 if state.phase == OVER else ROUNDS / (ROUNDS + 0.5)
    return (min(round_number(state), ROUNDS) - 1 + len(state.row) / len(PLAYERS)) / (ROUNDS + 0.5)


def remarks(position: Position[State], count_on_screen: bool) -> Iterator[Remark]:
    state = position.state
    if not position.number:
        yield from _introduction(state, count_on_screen)
    if position.move and position.move.verb == "play":
        yield _card_remark(state, _kind(state, str(position.move.args[0])))
    if state.phase == PLAYING and position.move and position.move.seat == LEARNER:
        text = _("A played card stays out. When you have only one left, you get them all back.")
        yield Remark(text, ("cards",), ("seat-1",))
    if state.phase != PLAYING:
        yield from _ending(position)
    elif not state.row and position.number:
        yield from _before_a_round(state)
    elif state.row and turn(state) == state.boomy:
        text = _(
            "Now the secret card is turned over. Boomy’s fuse takes 1 off the timer, then each card acts."
        )
        yield Remark(text, ("fuse",), (f"seat-{state.boomy}", "timer"))


def task(position: Position[State], retrying: bool) -> Task:
    state = position.state
    if retrying and (winning := winning_moves(state)) and winning != tuple(choices(state)):
        return Task(_("Try again! A ringed card can still win."), winning)
    cards = tuple(choices(state))
    if state.boomy == LEARNER:
        return Task(_("Turn your secret card over: tap the one that you picked."), cards)
    arrows = tuple(move for move in cards if _kind(state, str(move.args[0])) == _ARROW)
    if round_number(state) == 1 and arrows:
        return Task(_("Your turn! Choose an arrow card, and tap it."), arrows)
    return Task(_("Your turn! Choose any card that you still have."), cards)


def reply(position: Position[State]) -> Move | Retry | None:
    state = position.state
    if is_lost(state):
        own_turns = (each for each in reversed(position.line()) if turn(each.state) == LEARNER)
        return Retry(next(each.number for each in own_turns if winning_moves(each.state)))
    if state.phase != PLAYING:
        return next((Move(seat, "score", (_TOTALS[seat],)) for seat in state.unscored), None)
    return None if turn(state) == LEARNER else rival_move(state)


def _introduction(state: State, count_on_screen: bool) -> Iterator[Remark]:
    house = state.house
    yield Remark(
        _("You are Ana, and this is your place. You play against Bo and Cy."), ("person",), ("seat-1",)
    )
    yield Remark(_("This is Boomy the bomb. Bo is holding him."), ("boomy",), ("seat-2",))
    yield Remark(
        _("This is the timer. When it gets to 0, Boomy explodes, so pass him on!")
        if count_on_screen
        else _("This is the timer, a pile of time cards. At 0, Boomy explodes, so pass him on!"),
        ("timer",),
        ("timer",),
    )
    if house.deck:
        yield Remark(_("These are your five cards. Everyone has the same."), house.deck, house.offered)
    else:
        yield Remark(
            _("These are the cards. A hand has five of them, the same for every player."),
            ("cards",),
            house.offered,
        )
    yield _card_remark(state, _kind(state, house.offered[0]))
    text = _("In a round, everyone plays one card. Whoever holds Boomy goes first, and keeps theirs secret.")
    yield Remark(text, ("cards",), ("seat-2",))


def _before_a_round(state: State) -> Iterator[Remark]:
    yield Remark(
        _("This list shows what happened: the fuse, the secret card, and then the other cards."),
        ("eye",),
        ("row",),
    )
    yield from (_card_remark(state, _kind(state, card)) for card in state.house.offered)
    text = _("The blast hits Boomy’s holder and the next player. You come after Cy, so send him to Bo!")
    yield Remark(text, ("boomy-worried",), ("seat-2",))
    if state.timer == 1:
        text = _("The timer is at 1, so the fuse will set Boomy off in this round!")
        yield Remark(text, ("boomy-panicked",), ("timer",))
    if state.boomy == LEARNER:
        text = _("You have Boomy, so your card is the secret one. Pick it now, in your head!")
        yield Remark(text, ("boomy",), ("seat-1", *state.hand(LEARNER)))


def _ending(position: Position[State]) -> Iterator[Remark]:
    state = position.state
    if any(isinstance(event, events.Exploded) for event in position.events):
        text = _("Boom! Boomy’s holder takes an explosion token, and the next player a shrapnel token.")
        yield Remark(text, ("burst", "shrapnel"))
        if is_lost(state):
            yield Remark(
                _("Ouch! Tokens are bad points, and you got one. Let’s go back and try again."), ("undo",)
            )
        else:
            text = _("Tokens hide bad points, and you have none! Now Bo and Cy turn theirs over.")
            yield Remark(text, ("eye",))
    if state.phase == OVER:
        yield Remark(_("The lowest total wins, and that is you!"), ("trophy",))
        text = _("A real game has five explosions. Everyone lays a real card, and you tap each one here.")
        yield Remark(text, ("hand",))


def _kind(state: State, card: str) -> str:
    return state.house.copy if card == COPY else _ARROW if EFFECTS[card].steps else _FLAME


def _card_remark(state: State, kind: str) -> Remark:
    cards = tuple(card for card in state.house.offered if _kind(state, card) == kind)
    return Remark(_(_KINDS[kind]), cards[:2], cards)
