"""Each move as beats for the screen, the lights, the buzzer and the speaker, and as the voice's calls."""

from collections.abc import Iterator
from itertools import product

from companion.core.language import N_, _, ngettext
from companion.core.parts.cues import (
    ATTACK,
    LEAVES,
    ORDINARY,
    TAKES_TURN,
    WIN,
    WINS,
    Beat,
    Call,
    CallKind,
    Cue,
    CuePattern,
    Glow,
    fill,
    notes,
    slide,
    stop_cue,
)
from companion.core.rules import Event, Position
from companion.games.race.pieces import ends_turn
from companion.games.race.rules import events, new_threats
from companion.games.race.rules.state import AGENTS, FORTIFY_BLOCKS, MOST_FUNDS, PRICES, SHOT_DAMAGE, State
from companion.games.race.words import agent_title
from hardware.panel import FULL

_CAN_WIN = N_("{name} can win!")

_Line = tuple[CallKind, str, tuple[int, ...]]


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


def calls(position: Position[State], screen_counts: bool) -> list[Call]:
    said = [Call(event, *line) for event in position.events for line in _spoken(event, screen_counts)]
    said += [Call(None, CallKind.HIGHLIGHT, _(_CAN_WIN), (seat,)) for seat in new_threats(position)]
    if position.before is None or ends_turn(position):
        said.append(Call(None, CallKind.TURN, TAKES_TURN, (position.state.turn.seat,)))
    return said


def sentences() -> Iterator[str]:
    yield _(_CAN_WIN)
    for event, screen_counts in product(_every_event(), (False, True)):
        yield from (sentence for _kind, sentence, _seats in _spoken(event, screen_counts))


def _spoken(event: Event, screen_counts: bool) -> Iterator[_Line]:
    yield from _news(event)
    yield from _without_counters(event) if screen_counts else _counters(event)
    yield from _pieces(event)


def _news(event: Event) -> Iterator[_Line]:
    match event:
        case events.WallHit(attacker, target):
            yield CallKind.HIGHLIGHT, _("{name} fires at {other}."), (attacker, target)
        case events.ShotStopped(attacker, target):
            yield CallKind.HIGHLIGHT, _("{name} fires at {other}. The shot is blocked!"), (attacker, target)
        case events.WallBreached():
            yield CallKind.HIGHLIGHT, _("The wall is breached!"), ()
        case events.AgentCaptured(attacker, agent=agent):
            yield CallKind.HIGHLIGHT, _about(agent, _("{name} captures the {agent}!")), (attacker,)
        case events.AgentHired(seat, agent):
            yield CallKind.HIGHLIGHT, _about(agent, _("{name} hires the {agent}.")), (seat,)
        case events.AbilityUsed(seat, agent):
            yield CallKind.HIGHLIGHT, _about(agent, _("{name} uses the {agent}.")), (seat,)
        case events.WallBuilt(seat, 0):
            yield CallKind.STEP, _("{name} already has a full wall."), (seat,)
        case events.Passed(seat):
            yield CallKind.STEP, _("{name} passes the turn."), (seat,)
        case events.PlayerLeft(seat):
            yield CallKind.HIGHLIGHT, _(LEAVES), (seat,)
        case events.PlayerJoined(seat):
            yield CallKind.HIGHLIGHT, _("{name} joins the game."), (seat,)
        case events.OneFromWinning(seat):
            yield CallKind.HIGHLIGHT, _("{name} needs one more agent."), (seat,)
        case events.Won(seat):
            yield CallKind.HIGHLIGHT, _(WINS), (seat,)


def _counters(event: Event) -> Iterator[_Line]:
    match event:
        case events.GoldRaised(seat, gold):
            yield CallKind.STEP, fill(_("{name}, take {gold} gold."), gold=gold), (seat,)
        case events.WallBuilt(seat, blocks) if blocks:
            sentence = ngettext("{name}, add {count} block.", "{name}, add {count} blocks.", blocks)
            yield CallKind.STEP, fill(sentence, count=blocks), (seat,)
        case events.WallHit(target=target, blocks=blocks) if blocks:
            sentence = ngettext("{name}, remove {count} block.", "{name}, remove {count} blocks.", blocks)
            yield CallKind.HIGHLIGHT, fill(sentence, count=blocks), (target,)
        case events.GoldTaken(target=target, gold=gold):
            yield CallKind.HIGHLIGHT, fill(_("{name}, hand over {gold} gold."), gold=gold), (target,)
        case events.AgentHired(price=price):
            yield CallKind.STEP, fill(_("Return {gold} gold."), gold=price), ()


def _without_counters(event: Event) -> Iterator[_Line]:
    match event:
        case events.GoldRaised(seat):
            yield CallKind.STEP, _("{name} raises funds."), (seat,)
        case events.WallBuilt(seat, blocks) if blocks:
            yield CallKind.STEP, _("{name} builds the wall."), (seat,)
        case events.GoldTaken(target=target):
            yield CallKind.HIGHLIGHT, _("{name} is plundered!"), (target,)


def _pieces(event: Event) -> Iterator[_Line]:
    match event:
        case events.CompassPointed(seat, target):
            yield CallKind.STEP, _("{name}, point your compass at {other}."), (seat, target)
        case events.CompassPutAway(seat):
            yield CallKind.STEP, _("{name}, put your compass away."), (seat,)
        case events.AbilityUsed(agent="general" | "strategist" as agent):
            yield CallKind.STEP, _about(agent, _("Stand the {agent} in front.")), ()
        case events.AgentSteppedBack(seat, agent):
            yield CallKind.STEP, _about(agent, _("{name}, move the {agent} back.")), (seat,)


def _about(agent: str, sentence: str) -> str:
    return fill(sentence, agent=agent_title(agent))


def _every_event() -> Iterator[Event]:
    """One of each that sounds different, the commonest first."""
    for count in range(1, SHOT_DAMAGE + 1):
        yield from (events.WallHit(1, 2, count), events.GoldTaken(1, 2, count))
    yield from (events.ShotStopped(1, 2), events.WallBreached(1, 2), events.CompassPointed(1, 2))
    yield from (events.GoldRaised(1, gold) for gold in range(1, MOST_FUNDS + 1))
    yield from (events.WallBuilt(1, blocks) for blocks in range(FORTIFY_BLOCKS + 1))
    for agent in AGENTS:
        yield from (events.AgentHired(1, agent, PRICES[agent]), events.AgentCaptured(1, 2, agent))
        yield from (events.AbilityUsed(1, agent), events.AgentSteppedBack(1, agent))
    yield from (events.CompassPutAway(1), events.Passed(1), events.OneFromWinning(1), events.Won(1))
    yield from (events.PlayerLeft(1), events.PlayerJoined(1))
