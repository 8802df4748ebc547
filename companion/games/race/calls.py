"""What the voice says in Race to the Boom."""

from collections.abc import Iterator
from itertools import product

from companion.core.language import N_, _, ngettext
from companion.core.move import Event
from companion.core.parts.calls import LEAVES, TAKES_TURN, WINS, Call, CallKind, fill
from companion.core.position import Position
from companion.games.race.rules import events, new_threats
from companion.games.race.rules.state import AGENTS, FORTIFY_BLOCKS, MOST_FUNDS, PRICES, SHOT_DAMAGE, State
from companion.games.race.words import agent_title

_CAN_WIN = N_("{name} can win!")

_Line = tuple[CallKind, str, tuple[int, ...]]


def calls(position: Position[State], screen_counts: bool) -> list[Call]:
    said = [Call(event, *line) for event in position.events for line in _lines(event, screen_counts)]
    said += [Call(None, CallKind.HIGHLIGHT, _(_CAN_WIN), (seat,)) for seat in new_threats(position)]
    if position.before is None or any(isinstance(event, events.TurnStarted) for event in position.events):
        said.append(Call(None, CallKind.TURN, TAKES_TURN, (position.state.turn.seat,)))
    return said


def sentences() -> Iterator[str]:
    yield _(_CAN_WIN)
    for event, screen_counts in product(_every_event(), (False, True)):
        yield from (sentence for _kind, sentence, _seats in _lines(event, screen_counts))


def _lines(event: Event, screen_counts: bool) -> Iterator[_Line]:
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
