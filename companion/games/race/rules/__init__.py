"""The rules of Race to the Boom: the start, what each move does, and how near a nation is to the bomb.

>>> from companion.games.race import GAME
>>> state, happened = apply(start(GAME.setup(("Ana", "Bo"))), Move(1, "fire", (2,)))
>>> happened
(WallHit(attacker=1, target=2, blocks=2),)
>>> check(state, Move(1, "fire", (2,))).why.name
'ALREADY_DONE'
"""

from collections.abc import Iterator
from typing import Any

from companion.core.rules import (
    Event,
    Form,
    Move,
    NumberSlot,
    Position,
    Refused,
    SeatSlot,
    WordSlot,
    WordsSlot,
)
from companion.core.setup import ChoiceRule, HouseRule, NumberRule, Setup
from companion.games.race.rules import events
from companion.games.race.rules.state import (
    AGENT_OF,
    AGENTS,
    ALL_PRICES,
    BUILD_BLOCKS,
    FORTIFY_BLOCKS,
    FULL_WALL,
    MOST_FUNDS,
    OUT,
    PRICES,
    SHOT_DAMAGE,
    TAX_GOLD,
    House,
    Nation,
    State,
    Turn,
    captures,
)
from companion.games.race.rules.state import check as check
from companion.games.race.rules.state import legal as legal

HOUSE_RULES: tuple[HouseRule, ...] = (
    NumberRule("start-gold", 0, 0, 99),
    NumberRule("funds", 2, 1, MOST_FUNDS),
    ChoiceRule("free-pass", "no", ("no", "yes")),
    ChoiceRule("capture-to-win", "yes", ("no", "yes")),
)

FORMS: tuple[Form, ...] = (
    Form("funds"),
    Form("build"),
    Form("defend", (SeatSlot(),)),
    Form("fire", (SeatSlot(),)),
    Form("fire", (SeatSlot(), "take", WordSlot(AGENTS))),
    Form("hire", (WordSlot(AGENTS),)),
    *(Form(verb) for verb in AGENT_OF),
    Form("withdraw"),
    Form("pass"),
    Form("set wall", (NumberSlot(),)),
    Form("set gold", (NumberSlot(),)),
    Form("set agents", ("none",)),
    Form("set agents", (WordsSlot(AGENTS),)),
    Form("set compass", ("none",)),
    Form("set compass", (SeatSlot(),)),
    Form("set turn"),
    Form("leave"),
    Form("join"),
)

_WHOLE_TURN = ("tax", "guard")
_SHORT_OF_WINNING = 0.96
_MOST_AGENTS_A_TURN = 2


def start(setup: Setup) -> State:
    chosen = setup.house_rules
    gold, funds = chosen["start-gold"], chosen["funds"]
    assert isinstance(gold, int)
    assert isinstance(funds, int)
    house = House(gold, funds, chosen["free-pass"] == "yes", chosen["capture-to-win"] == "yes")
    seats = tuple(seat for seat in setup.seats if seat not in setup.arrives)
    nations = tuple(Nation(gold=gold) if seat in seats else OUT for seat in setup.seats)
    return State(nations, seats, Turn(setup.first), house)


def turn(state: State) -> int | None:
    return state.turn.seat if state.winner is None else None


def winners(state: State) -> tuple[int, ...]:
    return () if state.winner is None else (state.winner,)


def seats_in(state: State) -> tuple[int, ...]:
    return state.seats


def facts(state: State) -> dict[str, object]:
    return {"actions_left": state.turn.actions_left if state.winner is None else 0}


def seat_facts(state: State, seat: int) -> dict[str, object]:
    nation = state.nation(seat)
    return {
        "wall": nation.wall,
        "gold": nation.gold,
        "agents": sorted(nation.agents),
        "compass": nation.compass,
        "standing": nation.standing,
    }


def apply(state: State, move: Move) -> tuple[State, tuple[Event, ...]]:
    if (reason := check(state, move)) is not None:
        raise Refused(reason)
    assert move.seat is not None
    outcome = _Outcome(state)
    if move.verb == "join":
        outcome.join(move.seat)
    elif move.verb == "leave":
        outcome.leave(move.seat)
    elif move.is_correction:
        outcome.correct(move.seat, move.verb, move.args)
    elif move.verb == "withdraw":
        outcome.withdraw(move.seat)
    elif move.verb == "pass":
        outcome.events.append(events.Passed(move.seat))
        outcome.give_turn(state.left_of(move.seat))
    else:
        outcome.act(move.seat, move.verb, move.args)
    return outcome.state(), tuple(outcome.events)


class _Outcome:
    """The next state while it is being worked out, and the events so far."""

    def __init__(self, before: State) -> None:
        self.before = before
        self.nations = list(before.nations)
        self.seats = before.seats
        self.turn = before.turn
        self.winner: int | None = None
        self.events: list[Event] = []

    def state(self) -> State:
        return State(tuple(self.nations), self.seats, self.turn, self.before.house, self.winner)

    def nation(self, seat: int) -> Nation:
        return self.nations[seat - 1]

    def change(self, seat: int, **fields: Any) -> None:
        self.nations[seat - 1] = self.nations[seat - 1]._replace(**fields)

    def act(self, seat: int, verb: str, args: tuple[int | str, ...]) -> None:
        self.turn = self.turn._replace(done=(*self.turn.done, verb))
        match verb, args:
            case "funds", _:
                self.raise_gold(seat, self.before.house.funds)
            case "build", _:
                self.build(seat, BUILD_BLOCKS)
            case "defend", (int(target),):
                self.change(seat, compass=target)
                self.events.append(events.CompassPointed(seat, target))
            case "fire", (int(target),):
                self.fire(seat, target)
            case "fire", (int(target), "take", str(agent)):
                self.fire(seat, target)
                self.capture(seat, target, agent)
            case "hire", (str(agent),):
                self.hire(seat, agent)
            case _:
                self.use_ability(seat, verb)
        if self.winner is None and (verb in _WHOLE_TURN or not self.turn.actions_left):
            self.give_turn(self.before.left_of(seat))

    def raise_gold(self, seat: int, gold: int) -> None:
        self.change(seat, gold=self.nation(seat).gold + gold)
        self.events.append(events.GoldRaised(seat, gold))

    def build(self, seat: int, most: int) -> None:
        wall = self.nation(seat).wall
        blocks = min(most, FULL_WALL - wall)
        self.change(seat, wall=wall + blocks)
        self.events.append(events.WallBuilt(seat, blocks))

    def fire(self, seat: int, target: int) -> None:
        victim = self.nation(target)
        if victim.compass == seat:
            self.events.append(events.ShotStopped(seat, target))
            return
        blocks = min(SHOT_DAMAGE, victim.wall)
        gold = min(SHOT_DAMAGE - blocks, victim.gold)
        self.change(target, wall=victim.wall - blocks, gold=victim.gold - gold)
        self.events.append(events.WallHit(seat, target, blocks))
        if blocks and blocks == victim.wall:
            self.events.append(events.WallBreached(seat, target))
        if gold:
            self.change(seat, gold=self.nation(seat).gold + gold)
            self.events.append(events.GoldTaken(seat, target, gold))

    def capture(self, seat: int, target: int, agent: str) -> None:
        self.events.append(events.AgentCaptured(seat, target, agent))
        self.set_agents(target, self.nation(target).agents - {agent})
        self.set_agents(seat, self.nation(seat).agents | {agent})

    def hire(self, seat: int, agent: str) -> None:
        nation = self.nation(seat)
        self.change(seat, gold=nation.gold - PRICES[agent])
        self.events.append(events.AgentHired(seat, agent, PRICES[agent]))
        self.set_agents(seat, nation.agents | {agent})

    def set_agents(self, seat: int, agents: frozenset[str]) -> None:
        old = self.nation(seat)
        self.change(seat, agents=agents)
        if old.standing is not None and old.standing not in agents:
            self.stand_down(seat)
        if len(agents) == len(AGENTS):
            self.winner = seat
            self.events.append(events.Won(seat))
        elif self.nation(seat).one_from_winning and not old.one_from_winning:
            self.events.append(events.OneFromWinning(seat))

    def use_ability(self, seat: int, verb: str) -> None:
        self.events.append(events.AbilityUsed(seat, AGENT_OF[verb]))
        if verb == "fortify":
            self.change(seat, fortified=True)
            self.build(seat, FORTIFY_BLOCKS)
        elif verb == "tax":
            self.raise_gold(seat, TAX_GOLD)
        elif verb == "guard":
            self.change(seat, standing="general", guarded=True)
        else:
            self.change(seat, standing="strategist")

    def withdraw(self, seat: int) -> None:
        self.events.append(events.AgentSteppedBack(seat, str(self.nation(seat).standing)))
        self.stand_down(seat)

    def stand_down(self, seat: int) -> None:
        """Takes a standing agent back early. A volley turn that has had its first shot goes on."""
        agent = self.nation(seat).standing
        self.change(seat, standing=None)
        in_volley_turn = self.turn.seat == seat and self.turn.volley
        if agent != "strategist" or (in_volley_turn and self.turn.done):
            return
        self.events.append(events.VolleyCancelled(seat))
        if in_volley_turn:
            self.turn = self.turn._replace(volley=False)

    def give_turn(self, seat: int) -> None:
        """Ends the running turn as it stands, and starts one of `seat`'s."""
        ending = self.turn
        standing = self.nation(ending.seat).standing
        if standing is not None and not ending.stood_an_agent:
            self.change(ending.seat, standing=None)
            self.events.append(events.AgentSteppedBack(ending.seat, standing))
        nation = self.nation(seat)
        self.turn = Turn(seat, (), nation.standing == "strategist", nation.guarded, nation.fortified)
        self.events.append(events.TurnStarted(seat))
        if nation.guarded or nation.fortified:
            self.change(seat, guarded=False, fortified=False)
        if nation.compass is not None:
            self.put_compass_away(seat)

    def put_compass_away(self, seat: int) -> None:
        self.change(seat, compass=None)
        self.events.append(events.CompassPutAway(seat))

    def correct(self, seat: int, verb: str, args: tuple[int | str, ...]) -> None:
        if verb == "set wall":
            self.change(seat, wall=args[0])
        elif verb == "set gold":
            self.change(seat, gold=args[0])
        elif verb == "set agents":
            self.set_agents(seat, frozenset(agent for agent in AGENTS if agent in args))
        elif verb == "set compass":
            self.change(seat, compass=None if args == ("none",) else args[0])
        else:
            self.give_turn(seat)

    def join(self, seat: int) -> None:
        self.events.append(events.PlayerJoined(seat))
        self.nations[seat - 1] = Nation(gold=self.before.house.start_gold)
        self.seats = tuple(sorted((*self.seats, seat)))

    def leave(self, seat: int) -> None:
        self.events.append(events.PlayerLeft(seat))
        self.nations[seat - 1] = OUT
        self.seats = tuple(other for other in self.seats if other != seat)
        for other in self.seats:
            if self.nation(other).compass == seat:
                self.put_compass_away(other)
        if self.turn.seat == seat:
            self.give_turn(self.before.left_of(seat))


def progress(nation: Nation) -> float:
    """Gives the share of all four prices that a nation has in agents and gold. Only a winner has 1.

    >>> progress(Nation(gold=20, agents=frozenset({"treasurer"})))
    0.5
    """
    if len(nation.agents) == len(AGENTS):
        return 1.0
    worth = nation.gold + sum(PRICES[agent] for agent in nation.agents)
    return min(_SHORT_OF_WINNING, worth / ALL_PRICES)


def can_win(state: State, seat: int) -> bool:
    """Says whether a seat can win in what is left of its turn, or else in its next, if nobody interferes.

    The turns between are taken to pass with no action, so compasses and guards lapse as they would.
    """
    if state.winner is not None or seat not in state.seats or _missing(state, seat) > _MOST_AGENTS_A_TURN:
        return False
    while state.turn.seat != seat:
        state = apply(state, Move(state.left_of(state.turn.seat), "set turn"))[0]
    return _wins_this_turn(state, seat)


def new_threats(position: Position[State]) -> list[int]:
    """Gives the seats that can win since the last move, and could not before it."""
    state, before = position.state, position.before
    return [
        seat for seat in state.seats if before and can_win(state, seat) and not can_win(before.state, seat)
    ]


def _missing(state: State, seat: int) -> int:
    return len(AGENTS) - len(state.nation(seat).agents)


def _wins_this_turn(state: State, seat: int) -> bool:
    if state.winner is not None:
        return True
    if state.turn.seat != seat or _missing(state, seat) > state.turn.actions_left:
        return False
    moves = (move for move in _ways_to_an_agent(state, seat) if check(state, move) is None)
    return any(_wins_this_turn(apply(state, move)[0], seat) for move in moves)


def _ways_to_an_agent(state: State, seat: int) -> Iterator[Move]:
    """Yields the moves that bring an agent, or gold, or open a wall, or free a volley turn for hiring."""
    yield from (Move(seat, "hire", (agent,)) for agent in AGENTS if agent not in state.nation(seat).agents)
    yield Move(seat, "funds")
    for target in {state.left_of(seat), state.right_of(seat)}:
        yield from captures(state, target)
        yield Move(seat, "fire", (target,))
    if state.turn.volley:
        yield Move(seat, "withdraw")
