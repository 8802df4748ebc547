"""The game's own names for its agents, abilities and actions, and what each does."""

from companion.core.language import N_, _, listed
from companion.games.race.rules.state import AGENT_OF, in_order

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
