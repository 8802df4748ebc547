"""What a player's button does in Go Bomb!"""

from collections.abc import Iterable, Sequence

from companion.core.language import _
from companion.core.move import Move
from companion.core.parts.buttons import (
    AIM_LEFT,
    AIM_PLAIN,
    AIM_RIGHT,
    ButtonActions,
    Intent,
    Stop,
    aim_intent,
)
from companion.core.parts.view import Offer
from companion.core.setup import Names
from companion.games.gobomb.cues import tick
from companion.games.gobomb.drafts import Count, Highlight
from companion.games.gobomb.events import TimeBurned
from companion.games.gobomb.rules import card_move, turn
from companion.games.gobomb.state import CARDS, EFFECTS, PLAYING, State
from companion.games.gobomb.words import card_title

CLAIM_SECONDS = 2.0
"""How long after its last press a count still belongs to its presser."""
_RISES = (-5, 0, 3)
"""Semitones, by the number on a card. A Copy has none."""


def actions(state: State, seat: int, draft: object, now: float) -> ButtonActions:
    if state.house.counting and state.phase == PLAYING and seat in state.ring:
        return _counting(state, seat, draft, now)
    return _choosing(state, seat, draft) if seat == turn(state) else ButtonActions()


def aiming_actions(state: State, seat: int, draft: object, now: float) -> ButtonActions:
    if state.house.counting:
        return actions(state, seat, draft, now)
    return ButtonActions(hold=aim_intent() if seat == turn(state) else None)


def stops(state: State, seat: int, offers: Sequence[Offer]) -> list[Move]:
    """Keeps even a refused card, since skipping it would give the hand away."""
    return [offer.move for offer in offers if offer.move.seat == seat]


def stop(state: State, move: Move, names: Names) -> Stop:
    card = str(move.args[0])
    steps, burns = EFFECTS[card]
    text = _("Let go to reveal {card}") if move.verb == "reveal" else _("Let go to play {card}")
    cue = AIM_LEFT if steps > 0 else AIM_RIGHT if steps < 0 else AIM_PLAIN
    return Stop(
        card_title(card), text.format(card=card_title(card)), cue, _RISES[abs(steps) or burns], art=card
    )


def stop_words() -> Iterable[str]:
    return map(card_title, CARDS)


def _choosing(state: State, seat: int, draft: object) -> ButtonActions:
    # Played cards are not skipped, since that would give the hand away.
    cards = state.house.offered
    if not isinstance(draft, Highlight):
        return ButtonActions(Intent(_("Pick a card"), draft=Highlight(cards[0])))
    following = cards[(cards.index(draft.card) + 1) % len(cards)]
    return ButtonActions(
        Intent(_("Next card"), draft=Highlight(following)),
        Intent(card_title(draft.card), card_move(state, seat, draft.card)),
    )


def _counting(state: State, seat: int, draft: object, now: float) -> ButtonActions:
    if isinstance(draft, Count) and draft.seat == seat:
        label = _("Enter {timer}").format(timer=draft.timer) if draft.timer else _("Explode")
        return ButtonActions(
            _count_down(seat, draft.timer, now), Intent(label, Move(seat, "holds", (draft.timer,)))
        )
    claimed_until = draft.pressed_at + CLAIM_SECONDS if isinstance(draft, Count) else 0.0
    return ButtonActions(_count_down(seat, state.timer, now), not_before=claimed_until)


def _count_down(seat: int, timer: int, now: float) -> Intent:
    if timer == 0:
        return Intent(_("Stay at 0"), draft=Count(seat, 0, now))
    return Intent(
        _("Count down"), draft=Count(seat, timer - 1, now), beats=(tick(TimeBurned(seat, timer - 1)),)
    )
