"""A position in Race to the Boom, and the game's fixed numbers."""

from typing import NamedTuple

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
    """`fortified` and `guarded` are debts, which the nation's next turn takes over as it starts."""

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


class Turn(NamedTuple):
    """`done` holds the verbs of the actions taken so far."""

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

    funds: int
    free_pass: bool
    capture_to_win: bool


class State(NamedTuple):
    """`nations` has every seat, from seat 1; `seats` lists those still in the game."""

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
    """As they stand on the screen.

    >>> in_order(frozenset({"general", "treasurer"}))
    ['treasurer', 'general']
    """
    return [agent for agent in AGENTS if agent in agents]
