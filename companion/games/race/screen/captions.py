"""The small print on a key, and what a long press says."""

from companion.core.language import N_, _, ngettext
from companion.core.move import Move
from companion.core.setup import Names
from companion.games.race import rules
from companion.games.race.rules import events, reasons
from companion.games.race.rules.checks import captures
from companion.games.race.rules.state import AGENTS, PRICES, State
from companion.games.race.words.terms import ability_power, ability_title, agent_title

_LETTERS_ON_A_KEY = 10
_OBSTACLES: dict[type, str] = {
    reasons.AlreadyDone: N_("done"),
    reasons.OneBuildATurn: N_("done"),
    reasons.JustFortified: N_("next turn"),
    reasons.OnlyShots: N_("shots only"),
    reasons.NotANeighbour: N_("too far"),
    reasons.UnderGuard: N_("guarded"),
    reasons.TooFewToDefend: N_("3+ players"),
}
_ACTION_HELP = {
    "funds": N_("Funds: take gold from the sack, to hire agents with."),
    "build": N_("Build: add 2 blocks to your wall, up to 6."),
    "fire": N_("Fire: knock 2 blocks off this wall. Where blocks are missing, take gold instead."),
    "defend": N_("Defend: your compass stops this player’s shots until your next turn."),
    "pass": N_("Pass: end your turn."),
    "withdraw": N_("Withdraw: take the standing agent back early, on anyone’s turn. It costs no action."),
}


def forecast(state: State, move: Move, names: Names) -> str:
    """In a word or two, what an action would bring or what is in its way."""
    if (reason := rules.check(state, move)) is not None:
        return _(_OBSTACLES.get(type(reason), ""))
    if move.verb == "fire" and captures(state, int(move.args[0])):
        return _("capture")
    for event in rules.apply(state, move)[1]:
        match event:
            case events.GoldRaised(gold=gold) | events.GoldTaken(gold=gold):
                return ngettext("+{gold} gold", "+{gold} gold", gold).format(gold=gold)
            case events.WallBuilt(blocks=blocks) if blocks:
                return _("+{count} wall").format(count=blocks)
            case events.WallHit(blocks=blocks) if blocks:
                return _("−{count} wall").format(count=blocks)
            case events.ShotStopped():
                return _("blocked")
            case events.CompassPointed(target=target):
                named = _("from {name}").format(name=names[target])
                return named if len(named) <= _LETTERS_ON_A_KEY else _("their shots")
    return _("no effect")


def action_help(verb: str) -> str:
    return _(_ACTION_HELP[verb])


def agent_help(agent: str) -> str:
    return _("{agent}, {price} gold. {ability}: {power}").format(
        agent=agent_title(agent),
        price=PRICES[agent],
        ability=ability_title(agent),
        power=ability_power(agent),
    )


def nation_help(state: State, seat: int, names: Names) -> str:
    text = _("{name} has {count} of the {all} agents. Whoever holds them all wins.")
    return text.format(name=names[seat], count=len(state.nation(seat).agents), all=len(AGENTS))


def compass_help(state: State, seat: int, names: Names) -> str:
    target = state.nation(seat).compass
    if target is None:
        return _("{name}’s compass is put away. Defend points it at a player.").format(name=names[seat])
    text = _("{name}’s compass stops {target}’s shots until {name}’s next turn.")
    return text.format(name=names[seat], target=names[target])
