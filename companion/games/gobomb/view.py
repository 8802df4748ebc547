"""The keys and the board of Go Bomb!, as plain data."""

from companion.core.language import _
from companion.core.move import Move
from companion.games.gobomb.rules import State, card_move, turn
from companion.games.gobomb.rules.state import PLAYING, SCORING
from companion.games.gobomb.words.cards import card_effect, card_title
from companion.parts.view import Offer, Scene


def offers(scene: Scene[State]) -> tuple[Offer, ...]:
    state = scene.position.state
    seats = [seat for seat in state.ring if scene.seat in (None, seat)]
    if state.phase == SCORING:
        return tuple(
            Offer(f"score {seat}", Move(seat, "score"), _("Enter"), target=seat, takes_number=True)
            for seat in seats
            if seat in state.unscored
        )
    if state.phase != PLAYING or not seats:
        return ()
    if state.house.counting:
        return tuple(_counts(state, seat, scene.names[seat]) for seat in seats)
    seat = scene.seat or turn(state) or state.boomy
    return tuple(
        Offer(
            card,
            card_move(state, seat, card),
            card_title(card),
            art=card,
            help=card_effect(card, state.house.copy),
        )
        for card in state.house.offered
    )


def _counts(state: State, seat: int, name: str) -> Offer:
    counts = tuple(
        Offer(f"holds {seat} {timer}", Move(seat, "holds", (timer,)), str(timer))
        for timer in range(state.timer)
    )
    return Offer(f"holds {seat}", Move(seat, "holds"), name, target=seat, choices=counts)


def board(scene: Scene[State]) -> object:
    return scene.position.state, scene.position.move, scene.position.events, scene.draft
