"""The lesson: ten moves from the first gold to the bomb, with the saving and most rivals' turns skipped."""

from collections.abc import Iterator, Mapping

from companion.core.language import _
from companion.core.parts.guide import BO, LEARNER, LESSON_PLAYERS, Coaching
from companion.core.rules import Move, Position
from companion.core.setup import Value
from companion.games.race.rules import apply, events, legal
from companion.games.race.rules.state import AGENTS, PRICES, State

PLAYERS: tuple[str, ...] = (*LESSON_PLAYERS, "Dai")
"""Four, so that one of them is out of range."""
DAI = 4
FIRST = LEARNER
SECRET = ""
TURNS = 6


def title() -> str:
    return _("Learn to play")


def house_rules(box: Mapping[str, Value]) -> Mapping[str, Value]:
    return {}


def progress(position: Position[State]) -> float:
    return 1.0 if position.state.winner else (min(_turn_number(position), TURNS) - 1) / TURNS


def coach(position: Position[State], retrying: bool, count_on_screen: bool) -> Coaching:
    state = position.state
    if state.winner:
        counted = _("You win! In a real game the screen counts, and this card says when to move an agent.")
        moved = _("You win! In a real game this card says which gold, blocks and agents to move.")
        return Coaching(counted if count_on_screen else moved, ("trophy",), ("seat-1",))
    if state.turn.seat != LEARNER:
        return _commentary(position)
    moves = [move for move in legal(state) if move.seat == LEARNER]
    if winning := tuple(move for move in moves if apply(state, move)[0].winner):
        after_guard = _("That is Guard’s price: you have only one action. Make it count!")
        text = after_guard if state.turn.after_guard else _("Take the last agent, and you win!")
        return Coaching(text, ("treasurer",), ("gold-1",), winning)
    for wanted, coaching in _tasks(state, _turn_number(position)):
        if suggested := tuple(move for move in moves if wanted in str(move)):
            return coaching._replace(suggested=suggested)
    return Coaching(_("Now you choose. Any bright key will do."))


def _tasks(state: State, turn: int) -> Iterator[tuple[str, Coaching]]:
    """Yields what this turn should teach, each with part of the spelling of the moves that do it."""
    if turn == 1 and not state.turn.done:
        text = _("You are Ana. Be first to hold all four agents! They cost gold: hold your button for Funds.")
        yield "funds", Coaching(text, ("coin",), (*AGENTS, "gold-1"))
    elif turn == 1:
        text = _(
            "A turn is two different actions. Press to step to Build, then hold. A wall guards your gold."
        )
        yield "build", Coaching(text, ("wall",), ("wall-1",))
    elif turn == 2:
        text = _("Fire back! A cannon reaches only your neighbours, Bo and Dai. Cy is too far.")
        yield "fire", Coaching(text, ("cannon",), ("seat-2", "seat-4"))
        text = _("Who will fire next? Defend: your compass stops that player until your next turn.")
        yield "defend", Coaching(text, ("compass",), ("compass-1",))
    elif turn == 3:
        text = _(
            "You have hired the Strategist. Each agent has a power: play Volley, for two shots next turn."
        )
        yield "volley", Coaching(text, ("strategist",), ("seat-1",))
        text = _("You have saved 20 gold too. Hire the Engineer, who builds 4 blocks at once.")
        yield "hire", Coaching(text, ("engineer",), ("gold-1",))
    elif turn == 4:
        text = _("With no wall and no gold, Bo can lose an agent. Capture the General!")
        yield "take", Coaching(text, ("general",), ("seat-2",))
        text = _("Bo has no wall, so a shot takes gold instead. Fire at Bo!")
        yield f"fire {BO}", Coaching(text, ("cannon",), ("wall-2",))
    else:
        text = _("One agent to go! Play Guard: nobody can fire at you, but it ends your turn.")
        yield "guard", Coaching(text, ("general",), ("seat-1",))
    if state.turn.volley:
        yield "fire", Coaching(_("In a Volley turn you can only fire. Fire away!"), ("cannon",))


def _commentary(position: Position[State]) -> Coaching:
    for event in position.events:
        match event:
            case events.WallHit(target=target) if target == LEARNER:
                return Coaching(_("Boom! A shot knocks 2 blocks off a wall."), ("cannon",), ("wall-1",))
            case events.ShotStopped():
                return Coaching(_("Blocked! Your compass stopped that shot."), ("compass",), ("compass-1",))
    skips = _turn_number(position) > 2 or position.state.nation(LEARNER).agents
    return Coaching(_("Some turns later…") if skips else _("Play passes to the left."))


def reply(position: Position[State]) -> Move | None:
    """Skipping ahead is done in a rival's turn, so it never gets in the learner's way."""
    if position.state.winner or position.state.turn.seat == LEARNER:
        return None
    made = 0
    while position.move and position.before and position.before.state.turn.seat != LEARNER:
        made += position.move.verb != "withdraw"
        position = position.before
    script = *_between_turns(position.state, _turn_number(position)), f"{LEARNER} set turn"
    return Move.from_spelling(script[made])


def _between_turns(state: State, turn: int) -> tuple[str, ...]:
    """Gives what follows the learner's turn of that number. The rivals never hire, so they never win."""
    own = state.nation(LEARNER)
    if turn == 1:
        return (f"{BO} fire {LEARNER}",)
    if turn == 2:
        shot = (
            (f"{DAI} set turn", f"{DAI} fire {LEARNER}") if own.compass == DAI else (f"{BO} fire {LEARNER}",)
        )
        return *shot, f"{LEARNER} set agents strategist", f"{LEARNER} set gold {PRICES['engineer']}"
    if turn == 3:
        # A volley's first shot takes the gold, so that its second can capture.
        return f"{BO} set wall 0", f"{BO} set gold {2 if own.standing else 0}", f"{BO} set agents general"
    if turn == 4:
        return () if own.one_from_winning else (f"{LEARNER} set agents engineer general strategist",)
    return (f"{LEARNER} set gold {max(own.gold, PRICES['treasurer'])}",)


def _turn_number(position: Position[State]) -> int:
    """Counts the learner's turns so far, from 1."""
    happened = (event for each in position.line() for event in each.events)
    return 1 + sum(isinstance(event, events.TurnStarted) and event.seat == LEARNER for event in happened)
