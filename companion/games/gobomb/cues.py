"""A move of Go Bomb! as beats, and the lights between moves."""

from itertools import zip_longest

from companion.core.language import N_
from companion.core.move import Event
from companion.core.position import Position
from companion.games.gobomb.drafts import Count
from companion.games.gobomb.rules import State, events, turn, winners
from companion.games.gobomb.rules.state import HIGHEST_TIME_CARD, PLAYING
from companion.parts.cues import TICK, WIN, Beat, Cue, Glow
from companion.parts.scores import CLIMAX, ORDINARY, Score, slide
from hardware.panel import FULL

HOP = Cue("hop", N_("hop"), Score(ORDINARY, ((0.05, 698),), ((1.0, FULL),)))
# Its first seat is the holder, and its second takes the shrapnel.
EXPLOSION = Cue(
    "explosion",
    N_("explosion"),
    Score(
        CLIMAX,
        tune=(*slide(0.5, 1900, 500, 16), *slide(1.1, 480, 60, 28)),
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


def beats(position: Position[State], draft: object) -> tuple[Beat, ...]:
    happened = [event for event in position.events if not _already_counted(event, position.state, draft)]
    script = [_beat(event, following) for event, following in zip_longest(happened, happened[1:])]
    return _hurried(script)


def tick(event: events.TimeBurned) -> Beat:
    return Beat(event, TICK_SECONDS, TICK, (event.holder,), event.timer)


def glow(state: State, draft: object) -> Glow:
    if state.phase != PLAYING:
        return Glow(steady=winners(state) or state.unscored)
    holder, timer = (draft.seat, draft.timer) if isinstance(draft, Count) else (state.boomy, state.timer)
    urgency = min(1.0, (HIGHEST_TIME_CARD - timer) / (HIGHEST_TIME_CARD - 1))
    seat = turn(state)
    return Glow(() if seat is None else (seat,), holder, urgency)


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
            return Beat(event, GLANCE_SECONDS)
        # A card that acts is seen during its hops or ticks; one that does nothing needs a moment of its own.
        case events.CardActed() if not isinstance(following, events.TimeBurned | events.BoomyMoved):
            return Beat(event, GLANCE_SECONDS)
    return Beat(event, 0.0)


def _hurried(script: list[Beat]) -> tuple[Beat, ...]:
    """Shorten hops and glances, never ticks, until the round fits its time."""
    elastic = (None, HOP)
    wanted = sum(beat.seconds for beat in script if beat.cue in elastic)
    spare = ROUND_SECONDS - sum(beat.seconds for beat in script if beat.cue is TICK)
    if wanted <= spare:
        return tuple(script)
    return tuple(
        beat._replace(seconds=beat.seconds * spare / wanted) if beat.cue in elastic else beat
        for beat in script
    )
