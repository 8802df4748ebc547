"""Each move as beats for the screen, the lights, the buzzer and the speaker."""

from companion.core.language import N_
from companion.core.parts.cues import (
    ATTACK,
    ORDINARY,
    WIN,
    Beat,
    Cue,
    CuePattern,
    Glow,
    notes,
    slide,
    stop_cue,
)
from companion.core.position import Position
from companion.games.race.rules import events, new_threats
from companion.games.race.rules.state import State
from hardware.panel import FULL


def _loss(seconds: float, *hertz: int) -> CuePattern:
    return CuePattern(
        ATTACK, notes(seconds / len(hertz), *hertz), slide(seconds, 40, FULL), slide(seconds, FULL, 0)
    )


# A shot's first seat is the attacker, and its second the target.
_FLASH = ((0.25, FULL),)
_FLICKER = ((0.3, 0), (0.14, FULL), (0.2, 25), (0.06, 170))
CANNON = Cue(
    "cannon", N_("cannon hit"), CuePattern(ATTACK, ((0.3, 0), *slide(0.22, 170, 65)), _FLASH, _FLICKER)
)
STOPPED = Cue(
    "stopped",
    N_("shot stopped"),
    CuePattern(ATTACK, ((0.3, 0), (0.04, 2093), (0.22, 3136)), _FLASH, ((0.6, FULL),)),
)
BREACH = Cue("breach", N_("wall breached"), _loss(0.3, 587, 494, 392))
PLUNDER = Cue("plunder", N_("gold taken"), _loss(0.45, 1175, 988, 880, 740, 587))
CAPTURE = Cue("capture", N_("agent captured"), _loss(0.7, 1568, 1319, 1175, 988, 784, 659, 523, 392))
HIRE = Cue(
    "hire",
    N_("agent hired"),
    CuePattern(ORDINARY, notes(0.1, 523, 659, 784, 1047), (*slide(0.4, 20, FULL), (0.1, FULL))),
)
WARNING = Cue(
    "warning",
    N_("one from winning"),
    CuePattern(ORDINARY, ((0.08, 0), *notes(0.13, 1245, 880, 1245, 880)), slide(0.6, 20, FULL)),
)
CUES = (CANNON, STOPPED, BREACH, PLUNDER, CAPTURE, HIRE, WARNING)

# At a button's stop, a shot's target is lit in full. Whoever is defended against throbs, to a lower tune.
_THROB = ((0.35, 90), (0.35, 20))
STOP_DEFEND = {
    "left": stop_cue("defend-left", N_("defend left"), notes(0.07, 494, 370), _THROB),
    "right": stop_cue("defend-right", N_("defend right"), notes(0.07, 587, 784), _THROB),
    "far": stop_cue("defend-far", N_("defend across"), notes(0.05, 523, 0, 523), _THROB),
}
STOP_HIRE = stop_cue("hire", N_("choose a hire"), notes(0.04, 1047, 1319, 1047, 1319))

_BEATS: dict[type, tuple[Cue, float]] = {
    events.WallHit: (CANNON, 0.7),
    events.ShotStopped: (STOPPED, 0.6),
    events.WallBreached: (BREACH, 0.35),
    events.GoldTaken: (PLUNDER, 0.5),
    events.AgentCaptured: (CAPTURE, 0.75),
    events.AgentHired: (HIRE, 0.5),
    events.OneFromWinning: (WARNING, 0.6),
    events.Won: (WIN, 2.0),
}
_WITHOUT_A_CUE: dict[type, tuple[str, float]] = {
    events.GoldRaised: ("gold", 0.3),
    events.WallBuilt: ("blocks", 0.3),
    events.CompassPointed: ("compass", 0.3),
    events.TurnStarted: ("turn", 0.0),
}


def beats(position: Position[State], draft: object) -> tuple[Beat, ...]:
    script = []
    for event in position.events:
        if type(event) in _BEATS:
            cue, seconds = _BEATS[type(event)]
            script.append(Beat(event, seconds, cue, _seats(event)))
        elif type(event) in _WITHOUT_A_CUE:
            effect, seconds = _WITHOUT_A_CUE[type(event)]
            script.append(Beat(event, seconds, effect=effect))
    if new_threats(position):
        script.append(Beat(None, 0.0, effect="siren"))
    return tuple(script)


def _seats(event: object) -> tuple[int, ...]:
    return tuple(getattr(event, role) for role in ("seat", "attacker", "target") if hasattr(event, role))


def glow(state: State, draft: object, acting: int | None) -> Glow:
    return Glow(steady=(state.winner or state.turn.seat,))
