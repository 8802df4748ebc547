"""What to do with the real pieces."""

from collections.abc import Iterator

from companion.core.language import _, ngettext
from companion.core.move import Event
from companion.core.position import Position
from companion.core.setup import Names
from companion.games.race.rules import events
from companion.games.race.rules.state import Nation, State, in_order
from companion.games.race.words.terms import agent_title


def instructions(position: Position[State], names: Names) -> list[str]:
    if position.before is None:
        nation = position.state.nation(1)
        steps = [*_counters(Nation(wall=0), nation)]
        return [_("Everyone: {steps}").format(steps=", ".join(steps))]
    chores = (chore for event in position.events for chore in _chores(event, names))
    return _by_player(list(chores), names)


def difference(now: State, wanted: State, names: Names) -> list[str]:
    chores = []
    for seat, (old, new) in enumerate(zip(now.nations, wanted.nations, strict=True), 1):
        if seat in now.seats and seat not in wanted.seats:
            chores.append((seat, _("put all your pieces away")))
            continue
        if seat in wanted.seats and seat not in now.seats:
            chores.append((seat, _("rejoin the game")))
        steps = (*_counters(old, new), *_agents(old, new), *_compass(old, new, names))
        chores += [(seat, step) for step in steps]
    return _by_player(chores, names)


def _by_player(chores: list[tuple[int, str]], names: Names) -> list[str]:
    steps: dict[int, list[str]] = {}
    for seat, step in chores:
        steps.setdefault(seat, []).append(step)
    return [_("{name}: {steps}").format(name=names[seat], steps=", ".join(steps[seat])) for seat in steps]


def _chores(event: Event, names: Names) -> Iterator[tuple[int, str]]:
    match event:
        case events.GoldRaised(seat, gold):
            yield seat, _gold(gold)
        case events.WallBuilt(seat, blocks) if blocks:
            yield seat, _blocks(blocks)
        case events.WallHit(_, target, blocks) if blocks:
            yield target, _blocks(-blocks)
        case events.GoldTaken(attacker, target, gold):
            text = ngettext("hand {gold} gold to {name}", "hand {gold} gold to {name}", gold)
            yield target, text.format(gold=gold, name=names[attacker])
        case events.AgentCaptured(attacker, target, agent):
            yield (
                target,
                _("hand the {agent} to {name}").format(agent=agent_title(agent), name=names[attacker]),
            )
        case events.AgentHired(seat, agent, price):
            yield seat, ngettext("pay {gold} gold", "pay {gold} gold", price).format(gold=price)
            yield seat, _take_agent(agent)
        case events.AbilityUsed(seat, "general" | "strategist" as agent):
            yield seat, _stand(agent)
        case events.AgentSteppedBack(seat, agent):
            yield seat, _step_back(agent)
        case events.CompassPointed(seat, target):
            yield seat, _point(target, names)
        case events.CompassPutAway(seat):
            yield seat, _point(None, names)
        case events.PlayerLeft(seat):
            yield seat, _("put all your pieces away")


def _counters(old: Nation, new: Nation) -> Iterator[str]:
    if new.wall != old.wall:
        yield _blocks(new.wall - old.wall)
    if new.gold != old.gold:
        yield _gold(new.gold - old.gold)


def _agents(old: Nation, new: Nation) -> Iterator[str]:
    for agent in in_order(old.agents - new.agents):
        yield _("return the {agent}").format(agent=agent_title(agent))
    for agent in in_order(new.agents - old.agents):
        yield _take_agent(agent)
    if old.standing != new.standing:
        if old.standing is not None and old.standing in new.agents:
            yield _step_back(old.standing)
        if new.standing is not None:
            yield _stand(new.standing)


def _compass(old: Nation, new: Nation, names: Names) -> Iterator[str]:
    if old.compass != new.compass:
        yield _point(new.compass, names)


def _gold(change: int) -> str:
    if change > 0:
        return ngettext("take {gold} gold", "take {gold} gold", change).format(gold=change)
    return ngettext("return {gold} gold", "return {gold} gold", -change).format(gold=-change)


def _blocks(change: int) -> str:
    if change > 0:
        return ngettext("add {count} block", "add {count} blocks", change).format(count=change)
    return ngettext("remove {count} block", "remove {count} blocks", -change).format(count=-change)


def _take_agent(agent: str) -> str:
    return _("take the {agent}").format(agent=agent_title(agent))


def _stand(agent: str) -> str:
    return _("stand the {agent} in front").format(agent=agent_title(agent))


def _step_back(agent: str) -> str:
    return _("move the {agent} back").format(agent=agent_title(agent))


def _point(target: int | None, names: Names) -> str:
    if target is None:
        return _("put your compass away")
    return _("point your compass at {name}").format(name=names[target])
