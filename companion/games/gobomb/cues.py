"""A move of Go Bomb! as beats, and the lights and the fuse between moves."""

from itertools import zip_longest
from typing import NamedTuple

from companion.core.language import N_
from companion.core.move import Event
from companion.core.parts.cues import TICK, WIN, Beat, Cue, Glow
from companion.core.parts.scores import CLIMAX, ORDINARY, Score, notes
from companion.core.position import Position
from companion.games.gobomb import events
from companion.games.gobomb.drafts import Count, Highlight
from companion.games.gobomb.rules import turn, winners
from companion.games.gobomb.state import HIGHEST_TIME_CARD, PLAYING, State
from hardware.panel import FULL

HOP = Cue("hop", N_("hop"), Score(ORDINARY, ((0.05, 698),), ((1.0, FULL),)))
# A buzzer has no noise, but pitches that jump about come close: a crack, a roar, and a stutter as it dies.
_RUMBLE = (
    *notes(0.025, 620, 190, 480, 140, 390, 110),
    *notes(0.03, 230, 82, 175, 66, 205, 98, 150, 62, 185, 74, 128, 90, 168, 64, 112, 78, 145, 61, 104, 70),
    *notes(0.04, 120, 63, 0, 96, 68, 0, 110, 60, 0, 84, 0, 66, 92, 0, 61, 0, 0, 74, 0, 0, 62),
)
# Its first seat is the holder, and its second takes the shrapnel.
EXPLOSION = Cue(
    "explosion",
    N_("explosion"),
    Score(
        CLIMAX,
        tune=_RUMBLE,
        first=((1.2, FULL),),
        second=((0.3, FULL), (0.9, 0), (0.5, FULL)),
        others=((0.3, FULL),),
    ),
    locks_buttons=True,
)
CUES = (HOP, EXPLOSION)

# A tick flashes the holder's light, and nothing may flash more than three times a second.
TICK_SECONDS = 0.34
ROUND_SECONDS = 2.95
HOP_SECONDS = 0.36
GLANCE_SECONDS = 0.3
EXPLOSION_SECONDS = 1.8
WIN_SECONDS = 2.0
BREATH_SECONDS = 0.8
TOTAL_SECONDS = 1.1

LOW_COUNT = 2
"""One card can burn this much, so from here down the fuse ticks and the last card is waited for."""
RISE = (0, 2, 4, 5, 7, 9, 11)
"""Semitones, for each card of a row from the fuse on."""


class HeldBreath(NamedTuple):
    """The event of the pause before a round's last card. The rules know nothing of it."""

    holder: int
    timer: int


class TotalShown(NamedTuple):
    """The event of a loser's total being revealed, `place` from the bottom. The win reveals the rest."""

    seat: int
    place: int


def beats(position: Position[State], draft: object) -> tuple[Beat, ...]:
    if position.state.ranking:
        return _totals(position)
    happened = [event for event in position.events if not _already_counted(event, position.state, draft)]
    script = [_beat(event, following) for event, following in zip_longest(happened, happened[1:])]
    cards = [index for index, beat in enumerate(script) if isinstance(beat.event, events.CardActed)]
    if not cards or position.before is None:
        return _paced(script, _haste(script))
    script = _rising(script)
    lead_up, ending = script[: cards[-1]], script[cards[-1] :]
    breath = _where_it_stands(position.before.state, lead_up)
    if breath.timer > LOW_COUNT:
        return _paced(script, _haste(script))
    # The pace leaves room for any last card, or it would tell which one is coming.
    longest = ([Beat(None, HOP_SECONDS, HOP)] * 2, [Beat(None, TICK_SECONDS, TICK)] * breath.timer)
    haste = min(_haste(lead_up + card) for card in longest)
    pause = Beat(breath, BREATH_SECONDS, seats=(breath.holder,), effect="breath")
    return (*_paced(lead_up, haste), pause, *_paced(ending, haste))


def tick(event: events.TimeBurned) -> Beat:
    return Beat(event, TICK_SECONDS, TICK, (event.holder,), event.timer)


def glow(state: State, draft: object) -> Glow:
    if state.phase != PLAYING:
        return Glow(steady=winners(state) or state.unscored)
    holder, timer = (draft.seat, draft.timer) if isinstance(draft, Count) else (state.boomy, state.timer)
    urgency = min(1.0, (HIGHEST_TIME_CARD - timer) / (HIGHEST_TIME_CARD - 1))
    seat = turn(state)
    # The face-down card comes first, so the light is the holder's until the next player begins to choose.
    if seat is not None and not state.row and not isinstance(draft, Highlight):
        seat = holder
    # The tick quickens with each card that is laid, and goes on from there at the next count down.
    fuse = (LOW_COUNT - timer + (len(state.row) + 1) / len(state.ring)) / LOW_COUNT
    return Glow(() if seat is None else (seat,), holder, urgency, fuse if 0 < timer <= LOW_COUNT else 0.0)


def _totals(position: Position[State]) -> tuple[Beat, ...]:
    """Reveals the totals from worst to best, after a moment in which none is known."""
    won = winners(position.state)
    shown = (
        Beat(TotalShown(seat, place), TOTAL_SECONDS, seats=(seat,), effect=f"note-{place}")
        for place, seat in enumerate(position.state.ranking)
        if seat not in won
    )
    pause = Beat(None, BREATH_SECONDS, effect="breath")
    return (pause, *shown, _beat(position.events[-1], None))


def _already_counted(event: Event, state: State, draft: object) -> bool:
    if not state.house.counting or not isinstance(draft, Count):
        return False
    if isinstance(event, events.TimeBurned):
        return event.holder == draft.seat and event.timer >= draft.timer
    return isinstance(event, events.BoomyMoved) and event.target == draft.seat


def _beat(event: Event, following: Event) -> Beat:
    match event:
        case events.TimeBurned():
            return tick(event)
        case events.BoomyMoved(target=seat):
            return Beat(event, HOP_SECONDS, HOP, (seat,))
        case events.Exploded(seat, beside):
            return Beat(event, EXPLOSION_SECONDS, EXPLOSION, (seat,) if beside is None else (seat, beside))
        case events.Won(seats):
            return Beat(event, WIN_SECONDS, WIN, seats)
        case events.CardPlayed() | events.CardRevealed():
            return Beat(event, GLANCE_SECONDS, effect="card")
        case events.RoundEnded(timer=timer) if timer:
            return Beat(event, 0.0, effect="turn")
        # A card that acts is seen during its hops or ticks; one that does nothing needs a moment of its own.
        case events.CardActed() if not isinstance(following, events.TimeBurned | events.BoomyMoved):
            return Beat(event, GLANCE_SECONDS)
    return Beat(event, 0.0)


def _rising(script: list[Beat]) -> list[Beat]:
    """Give each card a note above the last one's, and lift its hops to match."""
    risen, place = [], -1
    for beat in script:
        if isinstance(beat.event, events.CardActed):
            place += 1
            beat = beat._replace(effect=f"note-{place}")
        risen.append(beat._replace(rise=RISE[place]) if beat.cue is HOP else beat)
    return risen


def _where_it_stands(before: State, lead_up: list[Beat]) -> HeldBreath:
    holders = [beat.seats[0] for beat in lead_up if beat.cue is HOP]
    counts = [beat.left for beat in lead_up if beat.cue is TICK]
    return HeldBreath([before.boomy, *holders][-1], [before.timer, *counts][-1])


def _haste(script: list[Beat]) -> float:
    """What hops and glances must be multiplied by for the round to fit its time. Ticks keep theirs."""
    wanted = sum(beat.seconds for beat in script if beat.cue in (None, HOP))
    spare = ROUND_SECONDS - sum(beat.seconds for beat in script if beat.cue is TICK)
    return spare / wanted if wanted > spare else 1.0


def _paced(script: list[Beat], haste: float) -> tuple[Beat, ...]:
    return tuple(
        beat._replace(seconds=beat.seconds * haste) if beat.cue in (None, HOP) else beat for beat in script
    )
