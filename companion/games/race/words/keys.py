"""What the keys say: a label, a forecast, and what a long press explains."""

from companion.core.language import N_, _, ngettext
from companion.core.move import Move, Reason
from companion.core.setup import Names
from companion.games.race import rules
from companion.games.race.rules import events, reasons
from companion.games.race.rules.state import AGENT_OF, FORTIFY_BLOCKS, FULL_WALL, PRICES, TAX_GOLD, State
from companion.games.race.words.terms import ability_power, ability_title, action_title, agent_title

_OBSTACLES: dict[type, str] = {
    reasons.AlreadyDone: N_("done"),
    reasons.OneBuildATurn: N_("done"),
    reasons.JustFortified: N_("resting"),
    reasons.OnlyShots: N_("shots only"),
    reasons.UnderGuard: N_("guarded"),
    reasons.OneAbilityATurn: N_("one ability a turn"),
    reasons.JustGuarded: N_("not after Guard"),
    reasons.FirstActionOnly: N_("first action only"),
}
_ABILITY_LABELS = {
    "fortify": N_("Fortify"),
    "tax": N_("Tax: +{gold} gold"),
    "guard": N_("Guard"),
    "volley": N_("Volley"),
}
_ABILITY_FORECASTS = {
    "tax": N_("ends your turn"),
    "guard": N_("no shots at you"),
    "volley": N_("2 shots next turn"),
}
_ACTION_HELP = {
    "funds": N_("Funds: take gold from the sack, to hire agents with."),
    "build": N_("Build: add 2 blocks to your wall, up to 6."),
    "fire": N_("Fire: knock 2 blocks off this wall. Where blocks are missing, take gold instead."),
    "defend": N_("Defend: your compass stops this player’s shots until your next turn."),
    "pass": N_("Pass: end your turn."),
    "withdraw": N_("Withdraw: take the standing agent back early, on anyone’s turn. It costs no action."),
}


def label(move: Move, names: Names) -> str:
    match move.verb, move.args:
        case "fire", (int(target),):
            return _("Fire at {name}").format(name=names[target])
        case "hire", (str(agent),):
            return agent_title(agent)
        case verb, _ if verb in AGENT_OF:
            return _(_ABILITY_LABELS[verb]).format(gold=TAX_GOLD)
    return action_title(move.verb)


def obstacle(reason: Reason) -> str:
    """Says in a word or two what is in a move's way, or nothing if the key's usual words will do."""
    if isinstance(reason, reasons.TooPoor):
        price = PRICES[reason.agent]
        if not reason.gold:
            return _("costs {price}").format(price=price)
        short = price - reason.gold
        return ngettext("{short} gold short", "{short} gold short", short).format(short=short)
    return _(_OBSTACLES[type(reason)]) if type(reason) in _OBSTACLES else ""


def forecast(state: State, move: Move, names: Names) -> tuple[str, bool]:
    """Says in a word or two what a move of the seat to act would bring, and whether that is of any use."""
    seat = state.turn.seat
    match move.verb, move.args:
        case "hire", (str(agent),):
            return _("hire for {price}").format(price=PRICES[agent]), True
        case "defend", (int(target),) if target in (state.left_of(seat), state.right_of(seat)):
            return _("from {name}").format(name=names[target]), True
        case "defend", _:
            return _("far"), False
        case "fortify", _:
            return _wall(min(FORTIFY_BLOCKS, FULL_WALL - state.nation(seat).wall))
        case verb, _ if verb in _ABILITY_FORECASTS:
            return _(_ABILITY_FORECASTS[verb]), True
    return _effect(state, move) if rules.check(state, move) is None else ("", True)


def _wall(blocks: int) -> tuple[str, bool]:
    return (_("+{count} wall").format(count=blocks), True) if blocks else (_("wall is full"), False)


def _effect(state: State, move: Move) -> tuple[str, bool]:
    for event in rules.apply(state, move)[1]:
        match event:
            case events.GoldRaised(gold=gold) | events.GoldTaken(gold=gold):
                return ngettext("+{gold} gold", "+{gold} gold", gold).format(gold=gold), True
            case events.WallBuilt(blocks=blocks):
                return _wall(blocks)
            case events.WallHit(blocks=blocks) if blocks:
                return _("−{count} wall").format(count=blocks), True
            case events.ShotStopped():
                return _("blocked"), False
    return _("no effect"), False


def action_help(verb: str) -> str:
    return _(_ACTION_HELP[verb])


def agent_help(agent: str) -> str:
    return _("{agent}, {price} gold. {ability}: {power}").format(
        agent=agent_title(agent),
        price=PRICES[agent],
        ability=ability_title(agent),
        power=ability_power(agent),
    )
