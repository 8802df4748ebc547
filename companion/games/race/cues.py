"""Each move as beats for the screen, the lights and the buzzer."""

from companion.core.position import Position
from companion.games.race.rules import events
from companion.games.race.rules.state import State
from companion.table.beats import Beat, Cue, Glow

_CUES: dict[type, tuple[Cue, float]] = {
    events.WallHit: (Cue.CANNON, 0.7),
    events.ShotStopped: (Cue.STOPPED, 0.6),
    events.WallBreached: (Cue.BREACH, 0.35),
    events.GoldTaken: (Cue.PLUNDER, 0.5),
    events.AgentCaptured: (Cue.CAPTURE, 0.75),
    events.AgentHired: (Cue.HIRE, 0.5),
    events.OneFromWinning: (Cue.WARNING, 0.6),
    events.Won: (Cue.WIN, 2.0),
}
_SEEN_ONLY = (events.GoldRaised, events.WallBuilt, events.CompassPointed)
_SEEN_SECONDS = 0.3


def beats(position: Position[State], draft: object) -> tuple[Beat, ...]:
    script = []
    for event in position.events:
        if type(event) in _CUES:
            cue, seconds = _CUES[type(event)]
            script.append(Beat(event, seconds, cue, _seats(event)))
        elif isinstance(event, _SEEN_ONLY):
            script.append(Beat(event, _SEEN_SECONDS))
    return tuple(script)


def _seats(event: object) -> tuple[int, ...]:
    return tuple(getattr(event, role) for role in ("seat", "attacker", "target") if hasattr(event, role))


def glow(state: State, draft: object) -> Glow:
    return Glow(steady=(state.winner or state.turn.seat,))
