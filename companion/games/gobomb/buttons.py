"""What a player's button does in Go Bomb!"""

from companion.core.language import _
from companion.core.move import Move
from companion.games.gobomb.cues import tick
from companion.games.gobomb.drafts import Count, Highlight
from companion.games.gobomb.rules import State, card_move, turn
from companion.games.gobomb.rules.events import TimeBurned
from companion.games.gobomb.rules.state import PLAYING
from companion.games.gobomb.words.cards import card_title
from companion.parts.buttons import ButtonActions, Intent

CLAIM_SECONDS = 2.0
"""How long after its last press a count still belongs to its presser."""


def actions(state: State, seat: int, draft: object, now: float) -> ButtonActions:
    if state.house.counting and state.phase == PLAYING and seat in state.ring:
        return _counting(state, seat, draft, now)
    return _choosing(state, seat, draft) if seat == turn(state) else ButtonActions()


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
