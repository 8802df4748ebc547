"""A position in Race to the Boom, and the moves that it allows."""

from functools import cache
from typing import NamedTuple

from companion.core.rules import Move
from companion.games.race.rules.events import Refusal, Why

AGENTS = ("engineer", "treasurer", "general", "strategist")
PRICES = {"engineer": 20, "treasurer": 25, "general": 25, "strategist": 20}
ALL_PRICES = sum(PRICES.values())
ABILITIES = {"engineer": "fortify", "treasurer": "tax", "general": "guard", "strategist": "volley"}
"""Each agent's ability, as its move's verb."""
AGENT_OF = {verb: agent for agent, verb in ABILITIES.items()}

START_WALL = 4
FULL_WALL = 6
BUILD_BLOCKS = 2
FORTIFY_BLOCKS = 4
TAX_GOLD = 6
MOST_FUNDS = 10
SHOT_DAMAGE = 2
MOST_GOLD_TO_SET = 999
FEWEST_TO_DEFEND = 3


class Nation(NamedTuple):
    """One player's pieces. `fortified` and `guarded` are debts, which their next turn takes over."""

    wall: int = START_WALL
    gold: int = 0
    agents: frozenset[str] = frozenset()
    compass: int | None = None
    standing: str | None = None
    fortified: bool = False
    guarded: bool = False

    @property
    def defenceless(self) -> bool:
        """Whether a shot that lands may capture an agent."""
        return self.wall == 0 and self.gold == 0

    @property
    def one_from_winning(self) -> bool:
        return len(self.agents) == len(AGENTS) - 1


OUT = Nation(wall=0)


class Turn(NamedTuple):
    """The running turn. `done` holds the verbs of the actions taken so far."""

    seat: int
    done: tuple[str, ...] = ()
    volley: bool = False
    after_guard: bool = False
    after_fortify: bool = False

    @property
    def actions(self) -> int:
        return 1 if self.after_guard else 2

    @property
    def actions_left(self) -> int:
        return self.actions - len(self.done)

    @property
    def stood_an_agent(self) -> bool:
        return "guard" in self.done or "volley" in self.done


class House(NamedTuple):
    """The house rules that still matter after the start."""

    start_gold: int
    funds: int
    free_pass: bool
    capture_to_win: bool


class State(NamedTuple):
    """A position. `nations` has every seat, from seat 1; `seats` lists those who are in the game."""

    nations: tuple[Nation, ...]
    seats: tuple[int, ...]
    turn: Turn
    house: House
    winner: int | None = None

    def nation(self, seat: int) -> Nation:
        return self.nations[seat - 1]

    def left_of(self, seat: int) -> int:
        return self.seats[(self.seats.index(seat) + 1) % len(self.seats)]

    def right_of(self, seat: int) -> int:
        return self.seats[self.seats.index(seat) - 1]


def in_order(agents: frozenset[str]) -> list[str]:
    """Returns the agents as they stand on the screen.

    >>> in_order(frozenset({"general", "treasurer"}))
    ['treasurer', 'general']
    """
    return [agent for agent in AGENTS if agent in agents]


def check(state: State, move: Move) -> Refusal | None:
    """Returns why a move is refused, if it is. `legal` and `apply` both ask here."""
    if state.winner is not None:
        return Refusal(Why.GAME_OVER, state.winner)
    seat = move.seat
    if seat is None:
        return Refusal(Why.NOT_A_MOVE, word=str(move))
    if move.verb == "join" and not move.args and 1 <= seat <= len(state.nations):
        return Refusal(Why.ALREADY_IN, seat) if seat in state.seats else None
    if seat not in state.seats:
        return _absent(state, seat)
    if move.verb == "withdraw" and not move.args:
        return _withdrawal(state, seat)
    if move.is_correction:
        return _correction(state, seat, move)
    if seat != state.turn.seat:
        return Refusal(Why.NOT_YOUR_TURN, state.turn.seat)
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
    """Returns the allowed shots at `target` that take an agent."""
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


def _absent(state: State, seat: int) -> Refusal:
    players = len(state.nations)
    return (
        Refusal(Why.OUT_OF_GAME, seat)
        if 1 <= seat <= players
        else Refusal(Why.NO_SUCH_SEAT, seat, number=players)
    )


def _action(state: State, seat: int, move: Move) -> Refusal | None:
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
    return Refusal(Why.NOT_A_MOVE, word=str(move))


def _room_in_turn(state: State, verb: str) -> Refusal | None:
    turn = state.turn
    if turn.volley:
        return None if verb == "fire" else Refusal(Why.ONLY_SHOTS, turn.seat)
    return Refusal(Why.ALREADY_DONE, word=verb) if verb in turn.done else None


def _building(state: State) -> Refusal | None:
    turn = state.turn
    if turn.after_fortify:
        return Refusal(Why.JUST_FORTIFIED, turn.seat)
    if "build" in turn.done or "fortify" in turn.done:
        return Refusal(Why.ONE_BUILD_A_TURN, turn.seat)
    return None


def _another_player(state: State, seat: int, target: int) -> Refusal | None:
    if target not in state.seats:
        return _absent(state, target)
    return Refusal(Why.AIMED_AT_SELF, seat) if target == seat else None


def _pointing(state: State, seat: int, target: int) -> Refusal | None:
    if len(state.seats) < FEWEST_TO_DEFEND:
        return Refusal(Why.TOO_FEW_TO_DEFEND, number=FEWEST_TO_DEFEND)
    return _another_player(state, seat, target)


def _shot(state: State, seat: int, target: int) -> Refusal | None:
    if reason := _another_player(state, seat, target):
        return reason
    if target != state.left_of(seat) and target != state.right_of(seat):
        return Refusal(Why.NOT_A_NEIGHBOUR, target)
    if state.nation(target).standing == "general":
        return Refusal(Why.UNDER_GUARD, target)
    return _room_in_turn(state, "fire")


def _capture(state: State, seat: int, target: int, agent: str) -> Refusal | None:
    attacker, victim = state.nation(seat), state.nation(target)
    if victim.compass == seat:
        return Refusal(Why.COMPASS_IN_THE_WAY, target)
    if not victim.defenceless:
        return Refusal(Why.NOT_DEFENCELESS, target)
    if agent not in victim.agents:
        return Refusal(Why.NOT_HELD, target, agent)
    if agent in attacker.agents:
        return Refusal(Why.ALREADY_HELD, seat, agent)
    if attacker.one_from_winning and not state.house.capture_to_win:
        return Refusal(Why.CANNOT_CAPTURE_TO_WIN, seat)
    return None


def _hire(state: State, seat: int, agent: str) -> Refusal | None:
    nation = state.nation(seat)
    if agent in nation.agents:
        return Refusal(Why.ALREADY_HELD, seat, agent)
    if reason := _room_in_turn(state, "hire"):
        return reason
    return Refusal(Why.TOO_POOR, seat, agent, nation.gold) if nation.gold < PRICES[agent] else None


def _ability(state: State, seat: int, verb: str) -> Refusal | None:
    turn, agent = state.turn, AGENT_OF[verb]
    if agent not in state.nation(seat).agents:
        return Refusal(Why.NOT_HELD, seat, agent)
    if turn.volley:
        return Refusal(Why.ONLY_SHOTS, seat)
    if turn.after_guard:
        return Refusal(Why.JUST_GUARDED, seat)
    if any(done in AGENT_OF for done in turn.done):
        return Refusal(Why.ONE_ABILITY_A_TURN, seat)
    if verb == "fortify":
        return _building(state)
    return Refusal(Why.FIRST_ACTION_ONLY, word=agent) if turn.done else None


def _pass(state: State) -> Refusal | None:
    seat = state.turn.seat
    if state.house.free_pass or state.turn.volley:
        return None
    # A capture is allowed only where the plain shot is, so the plain actions settle it.
    can_act = any(_action(state, seat, move) is None for move in _plain_actions(seat, state.seats))
    return Refusal(Why.MUST_ACT, seat) if can_act else None


def _withdrawal(state: State, seat: int) -> Refusal | None:
    turn = state.turn
    if state.nation(seat).standing is None:
        return Refusal(Why.NOBODY_STANDING, seat)
    if turn.seat == seat and turn.done and not turn.stood_an_agent:
        return Refusal(Why.TOO_LATE_TO_WITHDRAW, seat)
    return None


def _correction(state: State, seat: int, move: Move) -> Refusal | None:
    match move.verb, move.args:
        case "set wall", (int(wall),):
            return None if 0 <= wall <= FULL_WALL else Refusal(Why.WALL_OUT_OF_RANGE, number=FULL_WALL)
        case "set gold", (int(gold),):
            return (
                None
                if 0 <= gold <= MOST_GOLD_TO_SET
                else Refusal(Why.GOLD_OUT_OF_RANGE, number=MOST_GOLD_TO_SET)
            )
        case ("set agents" | "set compass", ("none",)) | ("set turn", ()):
            return None
        case "set agents", agents if agents and all(agent in PRICES for agent in agents):
            return next(
                (Refusal(Why.AGENT_TWICE, word=agent) for agent in AGENTS if agents.count(agent) > 1), None
            )
        case "set compass", (int(target),):
            return _pointing(state, seat, target)
        case "leave", ():
            return None if len(state.seats) > 2 else Refusal(Why.TOO_FEW_TO_LEAVE, number=len(state.seats))
    return Refusal(Why.NOT_A_MOVE, word=str(move))
