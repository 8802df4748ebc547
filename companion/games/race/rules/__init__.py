"""The rules of Race to the Boom.

>>> from companion.core.move import Move
>>> from companion.games.race import GAME
>>> state, happened = apply(start(GAME.setup(("Ana", "Bo"))), Move(1, "fire", (2,)))
>>> happened
(WallHit(attacker=1, target=2, blocks=2),)
>>> check(state, Move(1, "fire", (2,)))
AlreadyDone(verb='fire')
"""

from companion.core.forms import Form, NumberSlot, SeatSlot, WordSlot, WordsSlot
from companion.core.house_rules import ChoiceRule, HouseRule, NumberRule
from companion.core.setup import Setup
from companion.games.race.rules.checks import check as check
from companion.games.race.rules.checks import legal as legal
from companion.games.race.rules.effects import apply as apply
from companion.games.race.rules.state import AGENT_OF, AGENTS, MOST_FUNDS, House, Nation, State, Turn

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
)


def start(setup: Setup) -> State:
    chosen = setup.house_rules
    gold, funds = chosen["start-gold"], chosen["funds"]
    assert isinstance(gold, int)
    assert isinstance(funds, int)
    house = House(funds, chosen["free-pass"] == "yes", chosen["capture-to-win"] == "yes")
    return State((Nation(gold=gold),) * len(setup.players), tuple(setup.seats), Turn(setup.first), house)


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
