"""What an allowed move does."""

from typing import Any

from companion.core.move import Event, Move, Refused
from companion.games.race.rules import events
from companion.games.race.rules.checks import check
from companion.games.race.rules.state import (
    AGENT_OF,
    AGENTS,
    BUILD_BLOCKS,
    FORTIFY_BLOCKS,
    FULL_WALL,
    PRICES,
    SHOT_DAMAGE,
    TAX_GOLD,
    Nation,
    State,
    Turn,
)

_WHOLE_TURN = ("tax", "guard")


def apply(state: State, move: Move) -> tuple[State, tuple[Event, ...]]:
    if (reason := check(state, move)) is not None:
        raise Refused(reason)
    assert move.seat is not None
    outcome = _Outcome(state)
    if move.is_correction:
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
        """A standing agent goes early. A volley turn that has had its first shot goes on."""
        agent = self.nation(seat).standing
        self.change(seat, standing=None)
        in_volley_turn = self.turn.seat == seat and self.turn.volley
        if agent != "strategist" or (in_volley_turn and self.turn.done):
            return
        self.events.append(events.VolleyCancelled(seat))
        if in_volley_turn:
            self.turn = self.turn._replace(volley=False)

    def give_turn(self, seat: int) -> None:
        """End the running turn as it stands, and start one of `seat`'s."""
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
        if verb == "leave":
            self.leave(seat)
            return
        self.events.append(events.Corrected(seat))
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

    def leave(self, seat: int) -> None:
        self.events.append(events.PlayerLeft(seat))
        self.nations[seat - 1] = Nation(wall=0)
        self.seats = tuple(other for other in self.seats if other != seat)
        for other in self.seats:
            if self.nation(other).compass == seat:
                self.put_compass_away(other)
        if self.turn.seat == seat:
            self.give_turn(self.before.left_of(seat))
