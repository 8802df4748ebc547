"""The lesson: six turns from the first gold to the bomb, with the saving skipped."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from companion.core.house_rules import Value
from companion.core.language import N_, _
from companion.core.move import Event, Move
from companion.core.parts.lesson import BO, CY, LEARNER, Remark, Task
from companion.core.position import Position
from companion.games.race.rules import apply, can_win, check, events, legal
from companion.games.race.rules.state import AGENT_OF, AGENTS, PRICES, State

FIRST = LEARNER
TURNS = 6

_POWERS = {
    "engineer": N_("The Engineer is yours! Its power is Fortify, which adds up to 4 blocks to your wall."),
    "treasurer": N_("The Treasurer is yours! Its power is Tax: 6 gold, but it takes your whole turn."),
    "general": N_("The General is yours! Its power is Guard: your turn ends, but nobody can fire at you."),
    "strategist": N_("The Strategist is yours! Its power is Volley: you fire twice in your next turn."),
}
_TASKS = {
    "funds": N_("Your turn! Tap Funds to take 2 gold."),
    "build": N_("Tap Build to make your wall stronger."),
    "fire": N_("You have a cannon too. Fire at Bo or at Cy: you choose!"),
    "defend": N_("Who will fire at you next? Defend against Bo or Cy."),
    "hire": N_("You can pay for an agent. Hire the one that you like best!"),
    "plunder": N_("Bo has no wall, so a shot takes gold instead. Fire at Bo!"),
    "power": N_("Try out your agent’s power."),
    "capture": N_("Fire at Bo, and capture the agent!"),
    "volley": N_("It is your Volley turn, so you can only fire. Fire away!"),
}
_TASKS_BY_TURN = {1: ("funds", "build"), 2: ("fire", "defend"), 3: ("hire", "plunder"), 4: ("power", "hire")}


def house_rules(box: Mapping[str, Value]) -> Mapping[str, Value]:
    return {}


def progress(position: Position[State]) -> float:
    return 1.0 if position.state.winner else (min(_turn_number(position), TURNS) - 1) / TURNS


def remarks(position: Position[State], count_on_screen: bool) -> Iterator[Remark]:
    state = position.state
    if state.winner:
        yield Remark(_("All four agents! They build the bomb, and you win!"), ("trophy",), ("seat-1",))
        yield Remark(
            _("In a real game the screen counts gold and walls, and this card says when to move an agent.")
            if count_on_screen
            else _("In a real game, this card tells you which gold, blocks and agents to move on the table."),
            ("hand",),
        )
        return
    if not position.number:
        yield Remark(_("You are Ana, and this is your nation. You race Bo and Cy."), ("leader",), ("seat-1",))
        yield Remark(
            _("These are the four agents. Be the first to have them all, and you win!"), AGENTS, AGENTS
        )
        yield Remark(_("Agents cost gold. This is your gold: you have none yet."), ("coin",), ("gold-1",))
        return
    yield Remark(_("These blocks are your wall. It keeps your gold safe."), ("wall",), ("wall-1",))
    for event in position.events:
        yield from _remarks_on(event, state)
    if state.turn.seat == LEARNER:
        yield from _remarks_in_turn(state, _turn_number(position))


def task(position: Position[State], retrying: bool) -> Task:
    state, turn = position.state, _turn_number(position)
    moves = [move for move in legal(state) if move.seat == LEARNER]
    if winning := tuple(move for move in moves if apply(state, move)[0].winner):
        return Task(_("Take the last agent, and you win!"), winning)
    if state.nation(LEARNER).one_from_winning and can_win(state, LEARNER) and not state.turn.volley:
        return Task(_("You can win in this turn. Can you see how?"))
    wanted = _TASKS_BY_TURN.get(turn, ("capture", "hire"))
    for kind in (*(("defend",) if turn == 2 and state.turn.done else ()), *wanted, "volley"):
        if suggested := tuple(move for move in moves if _is_kind(move, kind, state)):
            return Task(_(_TASKS[kind]), suggested)
    return Task(_("Now you choose. Any bright key will do."))


def reply(position: Position[State]) -> Move | None:
    """Skipping ahead is done in a rival's turn, so it never gets in the learner's way."""
    state, seat = position.state, position.state.turn.seat
    if state.winner or seat == LEARNER:
        return None
    planned = _between_turns(state, _turn_number(position))[_replies_so_far(position)]
    instead = (Move(seat, "funds"), Move(seat, "build"))
    return next(move for move in (Move.from_spelling(planned), *instead) if check(state, move) is None)


def _between_turns(state: State, turn: int) -> tuple[str, ...]:
    """Gives what follows the learner's turn of that number. The rivals never hire, so they never win."""
    own = state.nation(LEARNER)
    missing = [agent for agent in AGENTS if agent not in own.agents]
    # The last agent is one Funds away, for the learner to work out.
    price = max(PRICES[agent] for agent in missing) - state.house.funds * own.one_from_winning
    skip = (f"{LEARNER} set gold {max(own.gold, price)}", f"{LEARNER} set turn")
    prize = "treasurer" if "treasurer" in missing else missing[0]
    return {
        1: (f"{BO} funds", f"{BO} fire {LEARNER}", f"{CY} funds", f"{CY} fire {BO}"),
        2: (f"{BO} funds", f"{BO} fire {LEARNER}", f"{CY} fire {LEARNER}", f"{BO} set wall 0", *skip),
        3: (f"{BO} build", f"{BO} fire {LEARNER}", f"{CY} funds", f"{CY} fire {BO}"),
        4: (f"{BO} set wall 0", f"{BO} set gold 0", f"{BO} set agents {prize}", *skip),
    }.get(turn, skip)


def _remarks_on(event: Event, state: State) -> Iterator[Remark]:
    match event:
        case events.WallHit(_attacker, target, blocks) if blocks:
            text = _("That was a cannon! Each shot knocks 2 blocks off a wall.")
            yield Remark(text, ("cannon",), (f"wall-{target}",))
        case events.CompassPointed():
            yield _compass()
        case events.ShotStopped():
            yield Remark(_("Blocked! Your compass stopped that shot."), ("compass",), ("compass-1",))
        case events.AgentHired(agent=agent) | events.AgentCaptured(agent=agent):
            yield Remark(_(_POWERS[agent]), (agent,), ("seat-1", *(agent,) * (state.turn.seat == LEARNER)))


def _remarks_in_turn(state: State, turn: int) -> Iterator[Remark]:
    own, rival = state.nation(LEARNER), state.nation(BO)
    if state.turn.done:
        if turn == 1:
            yield Remark(_("In each turn you do two different things. You have one to go."), ("turn",))
        if turn == 2:
            yield _compass()
        return
    if turn == 3:
        text = _("Saving takes many turns, so we have skipped ahead. Look at all your gold!")
        yield Remark(text, ("coin",), ("gold-1",))
    if turn == 5 and rival.agents - own.agents:
        text = _("Later on, Bo has an agent, but no wall and no gold. One shot can capture that agent!")
        yield Remark(text, ("cannon",), ("seat-2",))
    if state.turn.after_guard:
        yield Remark(_("Guard has a price: in this turn you can do only one thing."), ("general",))
    if own.one_from_winning:
        text = _("You have saved up again, and need just one more agent. Look at its price!")
        missing = tuple(agent for agent in AGENTS if agent not in own.agents)
        yield Remark(text, missing, (*missing, "gold-1"))


def _compass() -> Remark:
    text = _("This is your compass. Point it at one player, and it stops their shots until your next turn.")
    return Remark(text, ("compass",), ("compass-1",))


def _is_kind(move: Move, kind: str, state: State) -> bool:
    match kind:
        case "power":
            return move.verb in AGENT_OF
        case "capture":
            return "take" in move.args
        case "plunder":
            return move == Move(LEARNER, "fire", (BO,)) and state.nation(BO).gold > 0
        case "volley":
            return state.turn.volley and move.verb == "fire"
    return move.verb == kind


@lru_cache(maxsize=256)
def _turn_number(position: Position[State]) -> int:
    """Counts the learner's turns so far, from 1."""
    happened = (event for each in position.line() for event in each.events)
    return 1 + sum(isinstance(event, events.TurnStarted) and event.seat == LEARNER for event in happened)


def _replies_so_far(position: Position[State]) -> int:
    """Counts the moves since the learner's turn ended, less any Withdraw of theirs."""
    count = 0
    while position.move and position.before and position.before.state.turn.seat != LEARNER:
        count += position.move.verb != "withdraw"
        position = position.before
    return count
