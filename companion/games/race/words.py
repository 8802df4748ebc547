"""Race to the Boom in words: its terms, moves, outcomes, refusals and positions."""

from companion.core.language import N_, _, listed, ngettext
from companion.core.rules import Event, Move, Position, Reason
from companion.core.setup import Names, Value
from companion.games.race.rules import events
from companion.games.race.rules.events import Refusal, Why
from companion.games.race.rules.state import AGENT_OF, AGENTS, PRICES, State, Turn, in_order

_AGENTS = {
    "engineer": N_("Engineer"),
    "treasurer": N_("Treasurer"),
    "general": N_("General"),
    "strategist": N_("Strategist"),
}
_ABILITIES = {
    "engineer": N_("Super Fortification"),
    "treasurer": N_("Fast Taxation"),
    "general": N_("Stalwart Guard"),
    "strategist": N_("Volley Save"),
}
_POWERS = {
    "engineer": N_("adds 4 blocks as this turn’s Build. No building in your next turn."),
    "treasurer": N_("gives 6 gold, and takes the whole turn."),
    "general": N_("nobody can fire at you. It takes this turn; your next has one action, no ability."),
    "strategist": N_("first action only. Your next turn is up to two shots, and nothing else."),
}
_ACTIONS = {
    "funds": N_("Funds"),
    "build": N_("Build"),
    "defend": N_("Defend"),
    "fire": N_("Fire"),
    "hire": N_("Hire"),
    "pass": N_("Pass"),
    "withdraw": N_("Withdraw"),
}
_BARE_MOVES = {
    "funds": N_("{name} raises funds"),
    "build": N_("{name} builds"),
    "pass": N_("{name} passes"),
    "withdraw": N_("{name} withdraws"),
    "leave": N_("{name} leaves the game"),
    "join": N_("{name} joins the game"),
    "set turn": N_("Turn given to {name}"),
    "set agents": N_("{name}’s agents set to none"),
    "set compass": N_("{name}’s compass put away"),
}
_REFUSALS = {
    Why.NOT_A_MOVE: N_("“{word}” is not a move in this game."),
    Why.GAME_OVER: N_("The game is over: {name} has won."),
    Why.NO_SUCH_SEAT: N_("There is no seat {seat}: seats go from 1 to {number}."),
    Why.OUT_OF_GAME: N_("{name} is not in the game."),
    Why.ALREADY_IN: N_("{name} is already in the game."),
    Why.NOT_YOUR_TURN: N_("It is {name}’s turn."),
    Why.ALREADY_DONE: N_("{action} is done for this turn: the two actions must differ."),
    Why.ONLY_SHOTS: N_("This is {name}’s volley turn: only shots are allowed."),
    Why.ONE_BUILD_A_TURN: N_("{name} has built this turn. Super Fortification counts as Build."),
    Why.JUST_FORTIFIED: N_("{name} used Super Fortification last turn, so cannot build in this one."),
    Why.TOO_FEW_TO_DEFEND: N_("A compass needs {number} or more players in the game."),
    Why.AIMED_AT_SELF: N_("{name} must choose another player."),
    Why.NOT_A_NEIGHBOUR: N_("{name} is too far away: a cannon reaches only the two neighbours."),
    Why.UNDER_GUARD: N_("Nobody can fire at {name} while the General stands guard."),
    Why.COMPASS_IN_THE_WAY: N_("{name}’s compass stops the shot, so no agent can be captured."),
    Why.NOT_DEFENCELESS: N_("To lose an agent, {name} must have no wall and no gold before the shot."),
    Why.CANNOT_CAPTURE_TO_WIN: N_("By your house rule, {name} must hire the fourth agent, not capture it."),
    Why.ALREADY_HELD: N_("{name} already has the {agent}."),
    Why.NOT_HELD: N_("{name} does not have the {agent}."),
    Why.TOO_POOR: N_("The {agent} costs {price} gold, and {name} has {number}."),
    Why.ONE_ABILITY_A_TURN: N_("{name} has used an ability this turn, and one is the limit."),
    Why.JUST_GUARDED: N_("After Stalwart Guard, {name} has one action and no ability."),
    Why.FIRST_ACTION_ONLY: N_("{ability} must be the first action of a turn."),
    Why.MUST_ACT: N_("{name} can still act. Passing is only for when no action is left."),
    Why.NOBODY_STANDING: N_("{name} has no standing agent to withdraw."),
    Why.TOO_LATE_TO_WITHDRAW: N_("Too late to withdraw: {name} has already acted this turn."),
    Why.WALL_OUT_OF_RANGE: N_("A wall has 0 to {number} blocks."),
    Why.GOLD_OUT_OF_RANGE: N_("Gold can be set from 0 to {number}."),
    Why.AGENT_TWICE: N_("Nobody can have the {agent} twice."),
    Why.TOO_FEW_TO_LEAVE: N_("Only {number} players are left, so nobody can leave."),
}
_HOUSE_RULES = {
    "start-gold": (N_("Starting gold"), N_("The gold that everyone starts with.")),
    "funds": (N_("Funds"), N_("The gold that Funds gives.")),
    "free-pass": (N_("Free pass"), N_("A player may pass even when an action is possible.")),
    "capture-to-win": (N_("Capture to win"), N_("The fourth agent may be captured as well as hired.")),
}


def agent_title(agent: str) -> str:
    return _(_AGENTS[agent])


def agent_titles(agents: frozenset[str]) -> str:
    return listed([agent_title(agent) for agent in in_order(agents)])


def ability_title(agent: str) -> str:
    return _(_ABILITIES[agent])


def ability_power(agent: str) -> str:
    return _(_POWERS[agent])


def action_title(verb: str) -> str:
    return ability_title(AGENT_OF[verb]) if verb in AGENT_OF else _(_ACTIONS[verb])


def titles() -> dict[str, str]:
    actions = {verb: action_title(verb) for verb in (*_ACTIONS, *AGENT_OF)}
    return actions | {agent: agent_title(agent) for agent in _AGENTS}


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
        case events.PlayerJoined(seat):
            return _("The circle opens for {name}.").format(name=names[seat])
        case events.OneFromWinning(seat):
            return _("{name} is one agent from winning.").format(name=names[seat])
        case events.Won(seat):
            return _("{name} has all four agents and builds the bomb.").format(name=names[seat])
    return None


def refusal(reason: Reason, names: Names) -> str:
    assert isinstance(reason, Refusal)
    why, seat, word, number = reason
    fields = {"seat": seat, "name": names.get(seat), "word": word, "number": number}
    if word in AGENTS:
        fields.update(agent=agent_title(word), ability=ability_title(word), price=PRICES[word])
    if why is Why.ALREADY_DONE:
        fields["action"] = action_title(word)
    return _(_REFUSALS[why]).format(**fields)


def prompt(state: State, names: Names) -> str:
    if state.winner is not None:
        return _("{name} wins").format(name=names[state.winner])
    text = _("{name}’s volley") if state.turn.volley else _("{name}’s turn")
    return text.format(name=names[state.turn.seat])


def actions_left(turn: Turn) -> str:
    count = turn.actions_left
    if turn.volley:
        return ngettext("{count} shot left", "{count} shots left", count).format(count=count)
    return ngettext("{count} action left", "{count} actions left", count).format(count=count)


def picture(state: State, names: Names) -> list[str]:
    lines = [_nation(state, seat, names) for seat in range(1, len(state.nations) + 1)]
    if state.winner is None:
        lines.append(_("{name}: {facts}").format(name=names[state.turn.seat], facts=_turn(state.turn)))
    return lines


def _nation(state: State, seat: int, names: Names) -> str:
    nation = state.nation(seat)
    facts = [_("wall {wall}, gold {gold}").format(wall=nation.wall, gold=nation.gold)]
    facts.append(agent_titles(nation.agents) or _("no agents"))
    if nation.standing is not None:
        facts.append(_("{agent} standing").format(agent=agent_title(nation.standing)))
    if nation.compass is not None:
        facts.append(_("compass against {name}").format(name=names[nation.compass]))
    told = ", ".join(facts) if seat in state.seats else _("not in the game")
    return _("{name}: {facts}").format(name=f"{seat} {names[seat]}", facts=told)


def _turn(turn: Turn) -> str:
    facts = [actions_left(turn)]
    if turn.after_guard:
        facts.append(_("no ability"))
    if turn.after_fortify:
        facts.append(_("no building"))
    return ", ".join(facts)


def house_rule(name: str) -> tuple[str, str]:
    title, sentence = _HOUSE_RULES[name]
    return _(title), _(sentence)


def house_value(name: str, value: Value) -> str:
    return {"yes": _("Yes"), "no": _("No")}.get(str(value), str(value))
