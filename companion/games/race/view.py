"""The board and the offers of Race to the Boom, as plain data.

An offer's id names its key, whoever's turn it is: `funds`, `build`, `fire-left`, `fire-right`, `defend-left`,
`defend-right`, `defend-far`, an agent's name (to hire it, or once it is held to use it), `pass`, and
`withdraw-SEAT`. A shot that could capture has the choices `fire-SIDE-AGENT` and `fire-SIDE-none`.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from companion.core.language import N_, _, current_catalogue, ngettext
from companion.core.parts.cues import STOP_LEFT, STOP_RIGHT
from companion.core.parts.view import Offer, Scene, Stop
from companion.core.rules import Move
from companion.core.setup import Names
from companion.games.race.cues import STOP_DEFEND, STOP_HIRE
from companion.games.race.rules import apply, can_win, events, progress
from companion.games.race.rules.events import Refusal, Why
from companion.games.race.rules.state import (
    ABILITIES,
    AGENTS,
    FEWEST_TO_DEFEND,
    PRICES,
    TAX_GOLD,
    State,
    captures,
    check,
    in_order,
)
from companion.games.race.words import ability_power, ability_title, action_title, agent_title

WINS = -1
"""The rank of a stop that wins the game."""
STOP_ORDER = (
    "tax",
    "funds",
    "fire",
    "build",
    "hire",
    "fortify",
    "guard",
    "volley",
    "defend",
    "withdraw",
    "pass",
)
"""A button's stops by verb. Those of one verb come as they are offered: left, right, far, or by agent."""

_COLOUR_KEYS = {"fire-left": 1, "fire-right": 2, "funds": 3, "build": 4}
_SHOTS = {"left": (N_("Left"), STOP_LEFT), "right": (N_("Right"), STOP_RIGHT)}
_SHORT_ABILITIES = {"fortify": N_("Fortify"), "tax": N_("Tax"), "guard": N_("Guard"), "volley": N_("Volley")}
_PLAIN_ART = {"funds": "coin", "build": "wall", "pass": "next"}
_OBSTACLES = {
    Why.ALREADY_DONE: N_("done"),
    Why.ONE_BUILD_A_TURN: N_("done"),
    Why.JUST_FORTIFIED: N_("resting"),
    Why.ONLY_SHOTS: N_("shots only"),
    Why.UNDER_GUARD: N_("guarded"),
    Why.ONE_ABILITY_A_TURN: N_("one ability a turn"),
    Why.JUST_GUARDED: N_("not after Guard"),
    Why.FIRST_ACTION_ONLY: N_("first action only"),
}
_ACTION_HELP = {
    "funds": N_("Funds: take gold from the sack, to hire agents with."),
    "build": N_("Build: add 2 blocks to your wall, up to 6."),
    "fire": N_("Fire: knock 2 blocks off this wall. Where blocks are missing, take gold instead."),
    "defend": N_("Defend: your compass stops this player’s shots until your next turn."),
    "pass": N_("Pass: end your turn."),
    "withdraw": N_("Withdraw: take the standing agent back early, on anyone’s turn. It costs no action."),
}


class NationView(NamedTuple):
    """A nation's panel. `progress` runs from 0 to 1, and `compass` is the seat that it points at.

    `guard` and `volley` say that the General or the Strategist stands. A shot could take an agent from a
    nation that is `at_risk`.
    """

    seat: int
    in_game: bool
    wall: int
    gold: int
    agents: tuple[str, ...]
    compass: int | None
    progress: float
    can_win: bool
    guard: bool
    volley: bool
    at_risk: bool


class BoardView(NamedTuple):
    """The board: every seat's nation, and whether each of the turn's actions is still to come."""

    nations: tuple[NationView, ...]
    pips: tuple[bool, ...]


def board(scene: Scene[State]) -> BoardView:
    state = scene.position.state
    turn = state.turn
    return BoardView(
        tuple(_nation(state, seat) for seat in range(1, len(state.nations) + 1)),
        () if state.winner else tuple(action >= len(turn.done) for action in range(turn.actions)),
    )


def _nation(state: State, seat: int) -> NationView:
    nation = state.nation(seat)
    guard = nation.standing == "general"
    return NationView(
        seat=seat,
        in_game=seat in state.seats,
        wall=nation.wall,
        gold=nation.gold,
        agents=tuple(in_order(nation.agents)),
        compass=nation.compass,
        progress=round(progress(nation), 3),
        can_win=can_win(state, seat),
        guard=guard,
        volley=nation.standing == "strategist",
        at_risk=nation.defenceless and bool(nation.agents) and not guard and state.winner is None,
    )


def acting(scene: Scene[State]) -> int | None:
    state = scene.position.state
    return None if state.winner else state.turn.seat


def starts_highlighted(state: State) -> bool:
    return True


def count(state: State, seat: int, draft: object, now: float) -> None:
    """A button always has stops."""


def stop_words() -> Iterable[str]:
    plain = (action_title(verb) for verb in ("funds", "build", "defend", "withdraw", "pass"))
    short = (*_SHORT_ABILITIES.values(), *(word for word, _cue in _SHOTS.values()))
    return [*plain, *map(_, short), *map(agent_title, AGENTS)]


def offers(scene: Scene[State]) -> tuple[Offer, ...]:
    state, names = scene.position.state, scene.names
    seat = scene.seat or state.turn.seat
    if seat not in state.seats:
        return ()
    keys = _keys(state.seats, seat, state.nation(seat).agents, tuple(names.values()), current_catalogue())
    found = [_forecast(state, offer, names) for offer in keys]
    if len(state.seats) == 2:
        shot = next(offer for offer in found if offer.id == "fire-left")
        found.append(_from_the_right(shot))
    for own in state.seats:
        if (agent := state.nation(own).standing) and scene.seat in (None, own):
            withdrawal = _plain(Move(own, "withdraw"))
            found.append(withdrawal._replace(id=f"withdraw-{own}", detail=agent_title(agent), art=agent))
    if check(state, passing := Move(seat, "pass")) is None:
        found.append(_plain(passing))
    return tuple(found)


@lru_cache(maxsize=16)
def _keys(
    seats: tuple[int, ...], seat: int, held: frozenset[str], everyone: tuple[str, ...], _language: object
) -> tuple[Offer, ...]:
    """Words a seat's keys, which without their forecasts are the same from move to move."""
    sides, names = _sides(seats, seat), dict(enumerate(everyone, 1))
    return (
        *(_plain(Move(seat, verb)) for verb in ("funds", "build")),
        *(_shot(seat, side, sides[side], names) for side in _SHOTS if side in sides),
        *(_defence(seat, side, at, names) for side, at in sides.items() if len(seats) >= FEWEST_TO_DEFEND),
        *(_agent(seat, agent, agent in held) for agent in AGENTS),
    )


def _sides(seats: tuple[int, ...], seat: int) -> dict[str, int]:
    """Gives the other seats by where they sit. Of two players, each is on the other's left."""
    at = seats.index(seat)
    left, *rest = seats[at + 1 :] + seats[:at]
    return {"left": left, **dict(zip(("right", "far"), reversed(rest), strict=False))}


def _offer(key: str, move: Move, label: str, art: str, stop: Stop) -> Offer:
    explained = _agent_help(key) if key in AGENTS else _(_ACTION_HELP[move.verb])
    return Offer(key, move, label, art=art, help=explained, stop=stop, colour_key=_COLOUR_KEYS.get(key, 0))


def _plain(move: Move) -> Offer:
    title, rank = action_title(move.verb), STOP_ORDER.index(move.verb)
    return _offer(move.verb, move, title, _PLAIN_ART.get(move.verb, ""), Stop(rank, title, rise=rank))


def _shot(seat: int, side: str, target: int, names: Names) -> Offer:
    word, cue = _SHOTS[side]
    label, stop = _("Fire at {name}").format(name=names[target]), Stop(STOP_ORDER.index("fire"), _(word), cue)
    return _offer(f"fire-{side}", Move(seat, "fire", (target,)), label, "cannon", stop)._replace(
        target=target
    )


def _from_the_right(shot: Offer) -> Offer:
    """Gives a lone rival's shot again for the other colour key, since that rival sits on both sides."""
    choices = tuple(choice._replace(stop=None) for choice in shot.choices)
    key = "fire-right"
    return shot._replace(id=key, colour_key=_COLOUR_KEYS[key], button_only=True, stop=None, choices=choices)


def _defence(seat: int, side: str, target: int, names: Names) -> Offer:
    label, title = action_title("defend"), _("Defend against {name}").format(name=names[target])
    stop = Stop(STOP_ORDER.index("defend"), label, STOP_DEFEND[side], title=title)
    offer = _offer(f"defend-{side}", Move(seat, "defend", (target,)), label, "compass", stop)
    detail = _("far") if side == "far" else _("from {name}").format(name=names[target])
    return offer._replace(target=target, detail=detail)


def _agent(seat: int, agent: str, held: bool) -> Offer:
    if not held:
        name = agent_title(agent)
        title = _("Hire the {agent}").format(agent=name)
        stop = Stop(STOP_ORDER.index("hire"), name, STOP_HIRE, 2 * AGENTS.index(agent), title)
        offer = _offer(agent, Move(seat, "hire", (agent,)), name, agent, stop)
        return offer._replace(detail=_("hire for {price}").format(price=PRICES[agent]))
    verb = ABILITIES[agent]
    word, rank = _(_SHORT_ABILITIES[verb]), STOP_ORDER.index(verb)
    label, detail = {
        "fortify": (word, ""),
        "tax": (_("Tax: +{gold} gold").format(gold=TAX_GOLD), _("ends your turn")),
        "guard": (word, _("no shots at you")),
        "volley": (word, _("2 shots next turn")),
    }[verb]
    return _offer(agent, Move(seat, verb), label, agent, Stop(rank, word, rise=rank))._replace(detail=detail)


def _agent_help(agent: str) -> str:
    return _("{agent}, {price} gold. {ability}: {power}").format(
        agent=agent_title(agent),
        price=PRICES[agent],
        ability=ability_title(agent),
        power=ability_power(agent),
    )


def _forecast(state: State, offer: Offer, names: Names) -> Offer:
    """Adds what the offer's move would bring just now, or what is in its way."""
    move, stop = offer.move, offer.stop
    assert move is not None
    assert stop is not None
    if refusal := check(state, move):
        return offer._replace(detail=obstacle) if (obstacle := _obstacle(refusal)) else offer
    if move.verb == "fire" and len(move.args) == 1 and (takes := captures(state, int(move.args[0]))):
        return _with_captures(state, offer, takes, names)
    after, happened = apply(state, move)
    if after.winner:
        return offer._replace(detail=_("wins the game!"), stop=stop._replace(rank=WINS))
    if offer.detail:
        return offer
    detail, useful = _effect(happened)
    return offer._replace(detail=detail, muted=not useful)


def _obstacle(refusal: Refusal) -> str:
    """Says in a word or two what is in a move's way, or nothing if the key's usual words will do."""
    if refusal.why is Why.TOO_POOR:
        price = PRICES[refusal.word]
        if not refusal.number:
            return _("costs {price}").format(price=price)
        short = price - refusal.number
        return ngettext("{short} gold short", "{short} gold short", short).format(short=short)
    if refusal.why is Why.ALREADY_DONE and refusal.word == "hire":
        return _("one hire a turn")
    return _(_OBSTACLES[refusal.why]) if refusal.why in _OBSTACLES else ""


def _effect(happened: Iterable[object]) -> tuple[str, bool]:
    """Says in a word or two what an action comes to, and whether that is of any use."""
    for event in happened:
        match event:
            case events.GoldRaised(gold=gold) | events.GoldTaken(gold=gold):
                return ngettext("+{gold} gold", "+{gold} gold", gold).format(gold=gold), True
            case events.WallBuilt(blocks=0):
                return _("wall is full"), False
            case events.WallBuilt(blocks=blocks):
                return _("+{count} wall").format(count=blocks), True
            case events.WallHit(blocks=blocks) if blocks:
                return _("−{count} wall").format(count=blocks), True
            case events.ShotStopped():
                return _("blocked"), False
    return _("no effect"), False


def _with_captures(state: State, shot: Offer, takes: list[Move], names: Names) -> Offer:
    stop, target = shot.stop, shot.target
    assert stop is not None
    assert target is not None
    choice = shot._replace(colour_key=0, detail=_("capture"))
    choices = []
    for take in takes:
        agent = str(take.args[-1])
        name = agent_title(agent)
        title = _("Capture {name}’s {agent}").format(name=names[target], agent=name)
        own_stop = stop._replace(word=name, rise=1 + 2 * AGENTS.index(agent), title=title)
        capture = choice._replace(
            id=f"{shot.id}-{agent}", move=take, label=name, art=agent, help=_agent_help(agent), stop=own_stop
        )
        choices.append(_forecast(state, capture, names))
    nobody = choice._replace(
        id=f"{shot.id}-none",
        label=_("None"),
        detail=_("only fire"),
        help=_("Fire, and capture nobody."),
        stop=stop._replace(title=shot.label),
    )
    wins = state.nation(state.turn.seat).one_from_winning
    question = _("Capture which of {name}’s agents?").format(name=names[target])
    return shot._replace(
        detail=_("wins!") if wins else _("capture"), choices=(*choices, nobody), question=question
    )
