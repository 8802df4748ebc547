"""Race to the Boom in sentences."""

from companion.core.house_rules import Value
from companion.core.language import N_, _, ngettext
from companion.core.setup import Names
from companion.games.race.rules.state import State, Turn
from companion.games.race.words.moves import move as move
from companion.games.race.words.moves import outcome as outcome
from companion.games.race.words.refusals import refusal as refusal
from companion.games.race.words.terms import agent_title, agent_titles
from companion.games.race.words.terms import titles as titles

_HOUSE_RULES = {
    "start-gold": (N_("Starting gold"), N_("The gold that everyone starts with.")),
    "funds": (N_("Funds"), N_("The gold that Funds gives.")),
    "free-pass": (N_("Free pass"), N_("A player may pass even when an action is possible.")),
    "capture-to-win": (N_("Capture to win"), N_("The fourth agent may be captured as well as hired.")),
}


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
    told = ", ".join(facts) if seat in state.seats else _("left the game")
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
