"""Moves, and what they did, as sentences."""

from companion.core.language import N_, _, ngettext
from companion.core.move import Event, Move
from companion.core.position import Position
from companion.core.setup import Names
from companion.games.race.rules import events
from companion.games.race.rules.state import AGENT_OF, AGENTS, State
from companion.games.race.words.terms import ability_title, agent_title, agent_titles

_BARE_MOVES = {
    "funds": N_("{name} raises funds"),
    "build": N_("{name} builds"),
    "pass": N_("{name} passes"),
    "withdraw": N_("{name} withdraws"),
    "leave": N_("{name} leaves the game"),
    "set turn": N_("Turn given to {name}"),
    "set agents": N_("{name}’s agents set to none"),
    "set compass": N_("{name}’s compass put away"),
}


def move(move: Move, names: Names) -> str:
    name = names[move.seat or 0]
    match move.verb, move.args:
        case "defend", (int(target),):
            return _("{name} defends against {target}").format(name=name, target=names[target])
        case "fire", (int(target),):
            return _("{name} fires at {target}").format(name=name, target=names[target])
        case "fire", (int(target), "take", str(agent)):
            text = _("{name} captures {target}’s {agent}")
            return text.format(name=name, target=names[target], agent=agent_title(agent))
        case "hire", (str(agent),):
            return _("{name} hires the {agent}").format(name=name, agent=agent_title(agent))
        case "set wall", (wall,):
            return _("{name}’s wall set to {wall}").format(name=name, wall=wall)
        case "set gold", (gold,):
            return _("{name}’s gold set to {gold}").format(name=name, gold=gold)
        case "set compass", (int(target),):
            return _("{name}’s compass set against {target}").format(name=name, target=names[target])
        case "set agents", agents if agents != ("none",):
            held = agent_titles(frozenset(agent for agent in AGENTS if agent in agents))
            return _("{name}’s agents set to {agents}").format(name=name, agents=held)
        case verb, _ if verb in AGENT_OF:
            return _("{name} uses {ability}").format(name=name, ability=ability_title(AGENT_OF[verb]))
    return _(_BARE_MOVES[move.verb]).format(name=name)


def outcome(position: Position[State], names: Names) -> list[str]:
    state = position.state
    told = (
        _action(event, state, names) or _shot(event, state, names) or _news(event, names)
        for event in position.events
    )
    return [sentence for sentence in told if sentence]


def _action(event: Event, state: State, names: Names) -> str | None:
    match event:
        case events.GoldRaised(seat):
            gold = state.nation(seat).gold
            text = ngettext("{name} now has {gold} gold.", "{name} now has {gold} gold.", gold)
            return text.format(name=names[seat], gold=gold)
        case events.WallBuilt(seat, 0):
            return _("{name}’s wall is already full.").format(name=names[seat])
        case events.WallBuilt(seat):
            return _("{name}’s wall rises to {wall}.").format(name=names[seat], wall=state.nation(seat).wall)
        case events.CompassPointed(seat, target):
            return _("{name} is safe from {target}’s shots.").format(name=names[seat], target=names[target])
        case events.AgentHired(seat, agent):
            return _("The {agent} joins {name}.").format(name=names[seat], agent=agent_title(agent))
        case events.AbilityUsed(seat, "general"):
            return _("Nobody can fire at {name}.").format(name=names[seat])
        case events.AbilityUsed(seat, "strategist"):
            return _("{name}’s next turn is a volley.").format(name=names[seat])
    return None


def _shot(event: Event, state: State, names: Names) -> str | None:
    match event:
        case events.ShotStopped(_, target):
            return _("{name}’s compass stops the shot.").format(name=names[target])
        case events.WallHit(_, target, 0):
            return _("{name} has no wall to stop the shot.").format(name=names[target])
        case events.WallHit(_, target) if wall := state.nation(target).wall:
            return _("{name}’s wall falls to {wall}.").format(name=names[target], wall=wall)
        case events.WallBreached(_, target):
            return _("{name}’s wall is breached.").format(name=names[target])
        case events.GoldTaken(attacker, target, gold):
            text = ngettext(
                "{name} takes {gold} gold from {target}.", "{name} takes {gold} gold from {target}.", gold
            )
            return text.format(name=names[attacker], gold=gold, target=names[target])
        case events.AgentCaptured(attacker, _, agent):
            return _("The {agent} joins {name}.").format(name=names[attacker], agent=agent_title(agent))
    return None


def _news(event: Event, names: Names) -> str | None:
    match event:
        case events.AgentSteppedBack(seat, agent):
            return _("{name}’s {agent} steps back.").format(name=names[seat], agent=agent_title(agent))
        case events.VolleyCancelled(seat):
            return _("{name}’s volley is cancelled.").format(name=names[seat])
        case events.PlayerLeft(seat):
            return _("The circle closes behind {name}.").format(name=names[seat])
        case events.OneFromWinning(seat):
            return _("{name} is one agent from winning.").format(name=names[seat])
        case events.Won(seat):
            return _("{name} has all four agents and builds the bomb.").format(name=names[seat])
    return None
