"""A move of Go Bomb! as beats, and the lights between moves."""

from itertools import zip_longest

from companion.core.move import Event
from companion.core.position import Position
from companion.games.gobomb.drafts import Count
from companion.games.gobomb.rules import State, events, turn, winners
from companion.games.gobomb.rules.state import HIGHEST_TIME_CARD, PLAYING
from companion.table.beats import Beat, Cue, Glow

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
    return Beat(event, TICK_SECONDS, Cue.TICK, (event.holder,), event.timer)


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
            return Beat(event, HOP_SECONDS, Cue.HOP, (seat,))
        case events.Exploded(seat, beside):
            return Beat(
                event, EXPLOSION_SECONDS, Cue.EXPLOSION, (seat,) if beside is None else (seat, beside)
            )
        case events.Won(seats):
            return Beat(event, WIN_SECONDS, Cue.WIN, seats)
        case events.CardPlayed() | events.CardRevealed():
            return Beat(event, GLANCE_SECONDS)
        # A card that acts is seen during its hops or ticks; one that does nothing needs a moment of its own.
        case events.CardActed() if not isinstance(following, events.TimeBurned | events.BoomyMoved):
            return Beat(event, GLANCE_SECONDS)
    return Beat(event, 0.0)


def _hurried(script: list[Beat]) -> tuple[Beat, ...]:
    """Shorten hops and glances, never ticks, until the round fits its time."""
    elastic = (None, Cue.HOP)
    wanted = sum(beat.seconds for beat in script if beat.cue in elastic)
    spare = ROUND_SECONDS - sum(beat.seconds for beat in script if beat.cue is Cue.TICK)
    if wanted <= spare:
        return tuple(script)
    return tuple(
        beat._replace(seconds=beat.seconds * spare / wanted) if beat.cue in elastic else beat
        for beat in script
    )
