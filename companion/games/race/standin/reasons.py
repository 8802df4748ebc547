"""Why a hint's move is good, in terms of what anyone can see on the table."""

from companion.bots.search import Plan
from companion.core.language import _, ngettext
from companion.core.setup import Names
from companion.games.race.rules.state import FULL_WALL, SHOT_DAMAGE, TAX_GOLD, State
from companion.games.race.standin.judge import gold_short, outcome_of
from companion.games.race.words.terms import agent_title


def explain(state: State, plan: Plan, names: Names, *, repeated: bool) -> str:
    move = plan[0]
    if outcome_of(state, plan).winner is not None:
        return _("That wins the game.") if len(plan) == 1 else _("Then you can win in this turn.")
    match move.verb, move.args:
        case "funds" | "tax", _ if repeated:
            return _("The game has been here before, and gold moves it on.")
        case "funds" | "tax", _:
            return _saving(state, plan)
        case "fire", (int(target), "take", str(agent)):
            text = _("{name} is breached and holds the {agent} that you need.")
            return text.format(name=names[target], agent=agent_title(agent))
        case "fire", (int(target),):
            return _shelling(state, target).format(name=names[target])
        case "hire", (str(agent),):
            return _hiring(state, agent)
        case "defend", (int(target),):
            return _("{name} is your neighbour, and could fire at you.").format(name=names[target])
        case "build" | "fortify", _:
            return _building(state)
    return _standing(move.verb)


def _saving(state: State, plan: Plan) -> str:
    if hired := [str(move.args[0]) for move in plan if move.verb == "hire"]:
        return _("Then you can hire the {agent} in this turn.").format(agent=agent_title(hired[0]))
    short = gold_short(state.nation(state.turn.seat))
    if not short:
        return _("Spare gold keeps a shot from spoiling your next hire.")
    return ngettext(
        "You are {gold} gold short of all the agents that you need.",
        "You are {gold} gold short of all the agents that you need.",
        short,
    ).format(gold=short)


def _shelling(state: State, target: int) -> str:
    victim = state.nation(target)
    if victim.compass == state.turn.seat or victim.defenceless:
        return _("Nothing else does more in this turn.")
    if victim.wall < SHOT_DAMAGE and victim.gold:
        return _("{name}’s wall cannot stop the shot, so it takes gold.")
    if victim.wall <= SHOT_DAMAGE:
        return _("This shot breaches {name}’s wall.")
    if victim.one_from_winning:
        return _("{name} is one agent from winning, and must be slowed.")
    return _("{name} must build again, or soon lose gold to you.")


def _hiring(state: State, agent: str) -> str:
    if agent == "treasurer" and state.house.funds < TAX_GOLD:
        return _("The Treasurer raises gold faster than Funds.")
    return _("You need the {agent}, and gold that is spent cannot be taken.").format(agent=agent_title(agent))


def _building(state: State) -> str:
    nation = state.nation(state.turn.seat)
    if nation.defenceless and nation.agents:
        return _("With no wall and no gold, you could lose an agent.")
    if nation.wall == FULL_WALL:
        return _("Nothing else does more in this turn.")
    if nation.wall == 0:
        return _("You have no wall, so any shot takes your gold.")
    return ngettext(
        "Only {count} block stands between a cannon and your gold.",
        "Only {count} blocks stand between a cannon and your gold.",
        nation.wall,
    ).format(count=nation.wall)


def _standing(verb: str) -> str:
    if verb == "guard":
        return _("Nobody can take your gold or agents while the General stands.")
    if verb == "volley":
        return _("Two shots in one turn leave no time to build between them.")
    if verb == "withdraw":
        return _("An ordinary turn is worth more than the volley now.")
    return _("Nothing else does more in this turn.")
