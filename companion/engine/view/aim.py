"""Words the stop that a held button is on."""

from collections.abc import Iterable

from companion.core.parts import needed
from companion.core.parts.buttons import buttons_of, no_stop
from companion.core.parts.cues import Beat
from companion.core.parts.view import Offer, final_offers
from companion.engine.view.model import AimView
from companion.engine.view.snapshot import Snapshot

STEP_SECONDS = 0.7
"""How long a stop lasts at the usual pace."""


def aim_view(seen: Snapshot, offers: Iterable[Offer]) -> AimView | None:
    aim = seen.aim
    if aim is None:
        return None
    move = aim.move
    stop = no_stop() if move is None else needed(buttons_of(seen.game)).stop(seen.state, move, seen.names)
    seats = (aim.seat,) if stop.target is None else (aim.seat, stop.target)
    beat = Beat(None, STEP_SECONDS, stop.cue, seats, rise=stop.rise)
    offer = next((offer for offer in final_offers(offers) if offer.move == move), None)
    return AimView(
        aim.number, aim.seat, aim.at, len(aim.stops), move, stop.word, stop.text, stop.art, beat, offer
    )
