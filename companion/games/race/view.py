"""The keys and the board of Race to the Boom, as plain data.

An offer's id names its key, whoever's turn it is: `funds`, `build`, `fire-left`, `fire-right`, `defend-left`,
`defend-right`, `defend-far`, an agent's name (to hire it, or once it is held to use it), `pass`, and
`withdraw-SEAT`. A shot that could capture has the choices `fire-SIDE-AGENT` and `fire-SIDE-none`.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from companion.core.language import N_, _, current_catalogue, ngettext
from companion.core.move import Move
from companion.core.parts.view import Offer, Scene
from companion.core.setup import Names
from companion.games.race import rules
from companion.games.race.rules import can_win, events, progress
from companion.games.race.rules.events import Refusal, Why
from companion.games.race.rules.state import (
    ABILITIES,
    AGENT_OF,
    AGENTS,
    FEWEST_TO_DEFEND,
    FORTIFY_BLOCKS,
    FULL_WALL,
    PRICES,
    TAX_GOLD,
    State,
    captures,
    check,
    in_order,
)
from companion.games.race.words import ability_power, ability_title, action_title, agent_title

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


class NationView(NamedTuple):
    """`progress` is the way to the bomb, from 0 to 1, and `compass` the seat that it points at.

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
    """`nations` has every seat, from 1. `pips` says of each of the turn's actions if it is still to come."""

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


def offers(scene: Scene[State]) -> tuple[Offer, ...]:
    state = scene.position.state
    seat = scene.seat or state.turn.seat
    if seat not in state.seats:
        return ()
    withdrawals = (
        _plain(f"withdraw-{own}", Move(own, "withdraw"), scene.names)._replace(
            detail=agent_title(agent), art=agent
        )
        for own in state.seats
        if (agent := state.nation(own).standing) and scene.seat in (None, own)
    )
    passing = Move(seat, "pass")
    passes = [] if check(state, passing) else [_plain("pass", passing, scene.names)]
    return *_actions(state, seat, scene.names), *withdrawals, *passes


def _actions(state: State, seat: int, names: Names) -> Iterator[Offer]:
    sides = _sides(state, seat)
    for verb in ("funds", "build"):
        yield _action(state, verb, Move(seat, verb), names)
    for side, target in sides.items():
        if side != "far":
            shot = _action(state, f"fire-{side}", Move(seat, "fire", (target,)), names, target=target)
            yield _with_captures(state, shot, target, names)
    if len(state.seats) >= FEWEST_TO_DEFEND:
        for side, target in sides.items():
            yield _action(state, f"defend-{side}", Move(seat, "defend", (target,)), names, target=target)
    for agent in AGENTS:
        held = agent in state.nation(seat).agents
        move = Move(seat, ABILITIES[agent]) if held else Move(seat, "hire", (agent,))
        yield _action(state, agent, move, names, art=agent)


def _sides(state: State, seat: int) -> dict[str, int]:
    """Gives the other seats by where they sit. Of two players, each is on the other's left."""
    at = state.seats.index(seat)
    left, *rest = state.seats[at + 1 :] + state.seats[:at]
    return {"left": left, **dict(zip(("right", "far"), reversed(rest), strict=False))}


def _plain(key: str, move: Move, names: Names, art: str = "", target: int | None = None) -> Offer:
    return _worded(key, move, tuple(names.items()), art, target, current_catalogue())


@lru_cache(maxsize=256)
def _worded(
    key: str, move: Move, names: tuple[tuple[int, str], ...], art: str, target: int | None, _language: object
) -> Offer:
    explained = agent_help(key) if key in AGENTS else action_help(move.verb)
    return Offer(key, move, label(move, dict(names)), art=art, help=explained, target=target)


def _action(
    state: State, key: str, move: Move, names: Names, art: str = "", target: int | None = None
) -> Offer:
    offer = _plain(key, move, names, art, target)
    if move.seat != state.turn.seat or state.winner is not None:
        return offer
    reason = check(state, move)
    if reason is not None and (words := obstacle(reason)):
        return offer._replace(detail=words)
    detail, useful = forecast(state, move, names)
    return offer._replace(detail=detail, muted=not useful)


def _with_captures(state: State, shot: Offer, target: int, names: Names) -> Offer:
    takes = captures(state, target) if shot.move.seat == state.turn.seat else []
    if not takes:
        return shot
    agents = {str(take.args[-1]): take for take in takes}
    choices = (
        Offer(
            f"{shot.id}-{agent}",
            take,
            agent_title(agent),
            _("capture"),
            agent,
            agent_help(agent),
            target,
        )
        for agent, take in agents.items()
    )
    nobody = Offer(
        f"{shot.id}-none",
        shot.move,
        _("None"),
        _("only fire"),
        "cannon",
        _("Fire, and capture nobody."),
        target,
        muted=True,
    )
    return shot._replace(
        detail=_("capture"),
        muted=False,
        choices=(*choices, nobody),
        question=_("Capture which of {name}’s agents?").format(name=names[target]),
    )


def label(move: Move, names: Names) -> str:
    match move.verb, move.args:
        case "fire", (int(target),):
            return _("Fire at {name}").format(name=names[target])
        case "hire", (str(agent),):
            return agent_title(agent)
        case verb, _ if verb in AGENT_OF:
            return _(_ABILITY_LABELS[verb]).format(gold=TAX_GOLD)
    return action_title(move.verb)


def obstacle(reason: Refusal) -> str:
    """Says in a word or two what is in a move's way, or nothing if the key's usual words will do."""
    if reason.why is Why.TOO_POOR:
        price = PRICES[reason.word]
        if not reason.number:
            return _("costs {price}").format(price=price)
        short = price - reason.number
        return ngettext("{short} gold short", "{short} gold short", short).format(short=short)
    return _(_OBSTACLES[reason.why]) if reason.why in _OBSTACLES else ""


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
