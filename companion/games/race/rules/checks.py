"""What is allowed. `check` alone decides; `legal` tries every candidate against it."""

from functools import cache

from companion.core.move import Move, Reason
from companion.games.race.rules import reasons
from companion.games.race.rules.state import (
    AGENT_OF,
    AGENTS,
    FEWEST_TO_DEFEND,
    FULL_WALL,
    MOST_GOLD_TO_SET,
    PRICES,
    State,
    in_order,
)


def check(state: State, move: Move) -> Reason | None:
    if state.winner is not None:
        return reasons.GameOver(state.winner)
    seat = move.seat
    if seat is None:
        return reasons.NotAMove(str(move))
    if seat not in state.seats:
        return _absent(state, seat)
    if move.verb == "withdraw" and not move.args:
        return _withdrawal(state, seat)
    if move.is_correction:
        return _correction(state, seat, move)
    if seat != state.turn.seat:
        return reasons.NotYourTurn(state.turn.seat)
    if move.verb == "pass" and not move.args:
        return _pass(state)
    return _action(state, seat, move)


def legal(state: State) -> list[Move]:
    candidates = [
        *_candidate_actions(state),
        Move(state.turn.seat, "pass"),
        *(Move(seat, "withdraw") for seat in state.seats if state.nation(seat).standing),
    ]
    return [move for move in candidates if check(state, move) is None]


def captures(state: State, target: int) -> list[Move]:
    """The allowed shots at `target` that take an agent."""
    return [move for move in _candidate_captures(state, target) if check(state, move) is None]


def _candidate_actions(state: State) -> list[Move]:
    moves = list(_plain_actions(state.turn.seat, state.seats))
    for target in state.seats:
        moves += _candidate_captures(state, target)
    return moves


@cache
def _plain_actions(seat: int, seats: tuple[int, ...]) -> tuple[Move, ...]:
    return (
        *(Move(seat, verb) for verb in ("funds", "build", *AGENT_OF)),
        *(Move(seat, verb, (other,)) for verb in ("fire", "defend") for other in seats if other != seat),
        *(Move(seat, "hire", (agent,)) for agent in AGENTS),
    )


def _candidate_captures(state: State, target: int) -> list[Move]:
    nation = state.nation(target)
    if not nation.defenceless:
        return []
    return [Move(state.turn.seat, "fire", (target, "take", agent)) for agent in in_order(nation.agents)]


def _absent(state: State, seat: int) -> Reason:
    players = len(state.nations)
    return reasons.OutOfGame(seat) if 1 <= seat <= players else reasons.NoSuchSeat(seat, players)


def _action(state: State, seat: int, move: Move) -> Reason | None:
    verb = move.verb
    match verb, move.args:
        case "funds", ():
            return _room_in_turn(state, verb)
        case "build", ():
            return _room_in_turn(state, verb) or _building(state)
        case "defend", (int(target),):
            return _pointing(state, seat, target) or _room_in_turn(state, verb)
        case "fire", (int(target),):
            return _shot(state, seat, target)
        case "fire", (int(target), "take", str(agent)) if agent in PRICES:
            return _shot(state, seat, target) or _capture(state, seat, target, agent)
        case "hire", (str(agent),) if agent in PRICES:
            return _hire(state, seat, agent)
        case _, () if verb in AGENT_OF:
            return _ability(state, seat, verb)
    return reasons.NotAMove(str(move))


def _room_in_turn(state: State, verb: str) -> Reason | None:
    turn = state.turn
    if turn.volley:
        return None if verb == "fire" else reasons.OnlyShots(turn.seat)
    return reasons.AlreadyDone(verb) if verb in turn.done else None


def _building(state: State) -> Reason | None:
    turn = state.turn
    if turn.after_fortify:
        return reasons.JustFortified(turn.seat)
    if "build" in turn.done or "fortify" in turn.done:
        return reasons.OneBuildATurn(turn.seat)
    return None


def _another_player(state: State, seat: int, target: int) -> Reason | None:
    if target not in state.seats:
        return _absent(state, target)
    return reasons.AimedAtSelf(seat) if target == seat else None


def _pointing(state: State, seat: int, target: int) -> Reason | None:
    if len(state.seats) < FEWEST_TO_DEFEND:
        return reasons.TooFewToDefend(FEWEST_TO_DEFEND)
    return _another_player(state, seat, target)


def _shot(state: State, seat: int, target: int) -> Reason | None:
    if reason := _another_player(state, seat, target):
        return reason
    if target != state.left_of(seat) and target != state.right_of(seat):
        return reasons.NotANeighbour(target)
    if state.nation(target).standing == "general":
        return reasons.UnderGuard(target)
    return _room_in_turn(state, "fire")


def _capture(state: State, seat: int, target: int, agent: str) -> Reason | None:
    attacker, victim = state.nation(seat), state.nation(target)
    if victim.compass == seat:
        return reasons.CompassInTheWay(target)
    if not victim.defenceless:
        return reasons.NotDefenceless(target)
    if agent not in victim.agents:
        return reasons.NotHeld(target, agent)
    if agent in attacker.agents:
        return reasons.AlreadyHeld(seat, agent)
    if attacker.one_from_winning and not state.house.capture_to_win:
        return reasons.CannotCaptureToWin(seat)
    return None


def _hire(state: State, seat: int, agent: str) -> Reason | None:
    nation = state.nation(seat)
    if agent in nation.agents:
        return reasons.AlreadyHeld(seat, agent)
    if reason := _room_in_turn(state, "hire"):
        return reason
    return reasons.TooPoor(seat, agent, nation.gold) if nation.gold < PRICES[agent] else None


def _ability(state: State, seat: int, verb: str) -> Reason | None:
    turn, agent = state.turn, AGENT_OF[verb]
    if agent not in state.nation(seat).agents:
        return reasons.NotHeld(seat, agent)
    if turn.volley:
        return reasons.OnlyShots(seat)
    if turn.after_guard:
        return reasons.JustGuarded(seat)
    if any(done in AGENT_OF for done in turn.done):
        return reasons.OneAbilityATurn(seat)
    if verb == "fortify":
        return _building(state)
    return reasons.FirstActionOnly(agent) if turn.done else None


def _pass(state: State) -> Reason | None:
    seat = state.turn.seat
    if state.house.free_pass or state.turn.volley:
        return None
    # A capture is allowed only where the plain shot is, so the plain actions settle it.
    can_act = any(_action(state, seat, move) is None for move in _plain_actions(seat, state.seats))
    return reasons.MustAct(seat) if can_act else None


def _withdrawal(state: State, seat: int) -> Reason | None:
    turn = state.turn
    if state.nation(seat).standing is None:
        return reasons.NobodyStanding(seat)
    if turn.seat == seat and turn.done and not turn.stood_an_agent:
        return reasons.TooLateToWithdraw(seat)
    return None


def _correction(state: State, seat: int, move: Move) -> Reason | None:
    match move.verb, move.args:
        case "set wall", (int(wall),):
            return None if 0 <= wall <= FULL_WALL else reasons.WallOutOfRange(FULL_WALL)
        case "set gold", (int(gold),):
            return None if 0 <= gold <= MOST_GOLD_TO_SET else reasons.GoldOutOfRange(MOST_GOLD_TO_SET)
        case ("set agents" | "set compass", ("none",)) | ("set turn", ()):
            return None
        case "set agents", agents if agents and all(agent in PRICES for agent in agents):
            return next((reasons.AgentTwice(agent) for agent in AGENTS if agents.count(agent) > 1), None)
        case "set compass", (int(target),):
            return _pointing(state, seat, target)
        case "leave", ():
            return None if len(state.seats) > 2 else reasons.TooFewToLeave(len(state.seats))
    return reasons.NotAMove(str(move))
