"""The controls that make a nation match the table."""

from companion.core.language import _
from companion.core.move import Move
from companion.core.parts.corrections import Control, Remedy, Stepper, Switch
from companion.core.setup import Names
from companion.games.race.rules.state import AGENTS, MOST_GOLD_TO_SET, State, in_order
from companion.games.race.words import agent_title

_GOLD_LEAP = 5


def controls(state: State, seat: int, names: Names) -> list[Control]:
    nation = state.nation(seat)
    lower, higher = (Move(seat, "set wall", (nation.wall + step,)) for step in (-1, 1))
    return [
        Stepper("wall", _("Wall"), "wall", str(nation.wall), lower, higher),
        _gold(seat, nation.gold),
        _compass(state, seat, names),
        *(_agent(seat, nation.agents, agent) for agent in AGENTS),
        Switch("turn", _("Has the turn"), "turn", state.turn.seat == seat, Move(seat, "set turn")),
    ]


def remedy(state: State, refused: Move) -> Remedy | None:
    """Every number is on the board, so a wrong one is seen and corrected there."""
    return None


def _gold(seat: int, gold: int) -> Stepper:
    def stepped(step: int) -> Move:
        """Stops at the limit; from the limit it goes past, to be refused."""
        within = max(0, min(gold + step, MOST_GOLD_TO_SET))
        return Move(seat, "set gold", (within if (within - gold) * step > 0 else gold + step,))

    leaps = stepped(-_GOLD_LEAP), stepped(_GOLD_LEAP)
    return Stepper("gold", _("Gold"), "coin", str(gold), stepped(-1), stepped(1), leaps, _GOLD_LEAP)


def _compass(state: State, seat: int, names: Names) -> Stepper:
    """Turns round the table. Where it would point at its owner, it is put away."""

    def pointed(target: int) -> Move:
        return Move(seat, "set compass", ("none" if target == seat else target,))

    compass = state.nation(seat).compass
    value = _("put away") if compass is None else names[compass]
    if seat not in state.seats:
        return Stepper("compass", _("Compass"), "compass", value, pointed(seat), pointed(seat))
    now = compass or seat
    return Stepper(
        "compass", _("Compass"), "compass", value, pointed(state.right_of(now)), pointed(state.left_of(now))
    )


def _agent(seat: int, held: frozenset[str], agent: str) -> Switch:
    toggled = tuple(in_order(held ^ {agent})) or ("none",)
    return Switch(agent, agent_title(agent), agent, agent in held, Move(seat, "set agents", toggled))
