"""What a player's button does: the two commonest actions, and either two ways to end a turn, or an aim."""

from collections.abc import Iterable, Sequence

from companion.core.language import N_, _
from companion.core.move import Move
from companion.core.parts.buttons import (
    AIM_LEFT,
    AIM_RIGHT,
    ButtonActions,
    Intent,
    Stop,
    aim_intent,
    stop_cue,
)
from companion.core.parts.scores import notes
from companion.core.parts.view import Offer
from companion.core.setup import Names
from companion.games.race.rules import check
from companion.games.race.rules.state import AGENT_OF, AGENTS, FULL_WALL, State
from companion.games.race.words import action_title, agent_title

# A shot's target is lit in full. Whoever is defended against throbs dimly, to a lower tune.
_THROB = ((0.35, 90), (0.35, 20))
AIM_DEFEND_LEFT = stop_cue("defend-left", N_("defend left"), notes(0.07, 494, 370), _THROB)
AIM_DEFEND_RIGHT = stop_cue("defend-right", N_("defend right"), notes(0.07, 587, 784), _THROB)
AIM_DEFEND_FAR = stop_cue("defend-far", N_("defend across"), notes(0.05, 523, 0, 523), _THROB)
AIM_HIRE = stop_cue("hire", N_("aim at a hire"), notes(0.04, 1047, 1319, 1047, 1319))

_FIRE = ((N_("Left"), AIM_LEFT), (N_("Right"), AIM_RIGHT))
_DEFEND_CUES = (AIM_DEFEND_LEFT, AIM_DEFEND_RIGHT, AIM_DEFEND_FAR)
_ORDER = ("tax", "fire", "hire", "fortify", "guard", "volley", "defend", "build", "withdraw", "pass")
_WORDS = {
    "tax": N_("Tax"),
    "fortify": N_("Fortify"),
    "guard": N_("Guard"),
    "volley": N_("Volley"),
    "defend": N_("Defend"),
    "build": N_("Build"),
    "withdraw": N_("Withdraw"),
    "pass": N_("Pass"),
}
_ART = {"build": "wall", "withdraw": "undo", "pass": "next"}
_TEXTS = {"build": N_("Let go to build"), "withdraw": N_("Let go to withdraw"), "pass": N_("Let go to pass")}


def actions(state: State, seat: int, draft: object, now: float) -> ButtonActions:
    return ButtonActions(
        press=_first_allowed(state, seat, "funds", "build"), hold=_first_allowed(state, seat, "tax", "pass")
    )


def aiming_actions(state: State, seat: int, draft: object, now: float) -> ButtonActions:
    in_turn = state.winner is None and seat == state.turn.seat
    aims = in_turn or _first_allowed(state, seat, "withdraw")
    return ButtonActions(_obvious(state, seat), aim_intent() if aims else None)


def stops(state: State, seat: int, offers: Sequence[Offer]) -> list[Move]:
    def place(move: Move) -> tuple[int, int, int]:
        target, agent = _target(move), _agent(move)
        side = 0 if target is None else _side(state, seat, target)
        return _ORDER.index(move.verb), side, AGENTS.index(agent) if agent else len(AGENTS)

    press = _obvious(state, seat)
    moves = (offer.move for offer in offers if offer.move.seat == seat and not offer.why)
    return sorted((move for move in moves if press is None or move != press.move), key=place)


def stop(state: State, move: Move, names: Names) -> Stop:
    verb, target, agent = move.verb, _target(move), _agent(move)
    rise = 2 * AGENTS.index(agent) if agent else 0
    if target is None and agent:
        return Stop(
            agent_title(agent),
            _("Let go to hire the {agent}").format(agent=agent_title(agent)),
            AIM_HIRE,
            rise,
            art=agent,
        )
    if target is None:
        text = (
            _("Let go for {ability}").format(ability=action_title(verb))
            if verb in AGENT_OF
            else _(_TEXTS[verb])
        )
        return Stop(_(_WORDS[verb]), text, rise=_ORDER.index(verb), art=AGENT_OF.get(verb) or _ART[verb])
    side, name = _side(state, move.seat or 0, target), names[target]
    if verb == "defend":
        text = _("Let go to defend against {name}").format(name=name)
        return Stop(_(_WORDS[verb]), text, _DEFEND_CUES[side], target=target, art="compass")
    word, cue = _FIRE[side]
    if agent:
        text = _("Let go to capture {name}’s {agent}").format(name=name, agent=agent_title(agent))
        return Stop(agent_title(agent), text, cue, 1 + rise, target, agent)
    return Stop(_(word), _("Let go to fire at {name}").format(name=name), cue, target=target, art="cannon")


def stop_words() -> Iterable[str]:
    return [*map(_, _WORDS.values()), *(_(word) for word, _cue in _FIRE), *map(agent_title, AGENTS)]


def _obvious(state: State, seat: int) -> Intent | None:
    if seat not in state.seats:
        return None
    verbs = ("funds", "build") if state.nation(seat).wall < FULL_WALL else ("funds",)
    return _first_allowed(state, seat, *verbs)


def _first_allowed(state: State, seat: int, *verbs: str) -> Intent | None:
    for verb in verbs:
        move = Move(seat, verb)
        if check(state, move) is None:
            return Intent(action_title(verb), move)
    return None


def _target(move: Move) -> int | None:
    return next((word for word in move.args if isinstance(word, int)), None)


def _agent(move: Move) -> str:
    return next((agent for agent in AGENTS if agent in move.args), "")


def _side(state: State, seat: int, other: int) -> int:
    """Gives 0 for the left, 1 for the right, and 2 for across the table."""
    return 0 if other == state.left_of(seat) else 1 if other == state.right_of(seat) else 2
