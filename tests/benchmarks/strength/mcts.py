"""OpenSpiel's MCTS bot, playing two-player Race by our own rules."""

import time

import numpy
import pyspiel
from open_spiel.python.algorithms.mcts import MCTSBot, RandomRolloutEvaluator

from companion.core.move import Move
from companion.games.race import rules
from companion.games.race.rules.state import AGENT_OF, AGENTS

UCT_C = 2.0
"""With one rollout a leaf and the solver on, as in OpenSpiel's own example."""
LONGEST = 2000
"""A rollout that is still going after this many moves is a draw."""

MOVES = [
    move
    for seat, other in ((1, 2), (2, 1))
    for move in (
        *(Move(seat, verb) for verb in ("funds", "build", "pass", "withdraw", *AGENT_OF)),
        Move(seat, "fire", (other,)),
        *(Move(seat, "fire", (other, "take", agent)) for agent in AGENTS),
        *(Move(seat, "hire", (agent,)) for agent in AGENTS),
    )
]
ACTIONS = {move: action for action, move in enumerate(MOVES)}


class RaceGame(pyspiel.Game):
    def __init__(self):
        kind = pyspiel.GameType(
            short_name="race_to_the_boom",
            long_name="Race to the Boom",
            dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
            chance_mode=pyspiel.GameType.ChanceMode.DETERMINISTIC,
            information=pyspiel.GameType.Information.PERFECT_INFORMATION,
            utility=pyspiel.GameType.Utility.ZERO_SUM,
            reward_model=pyspiel.GameType.RewardModel.TERMINAL,
            max_num_players=2,
            min_num_players=2,
            provides_information_state_string=False,
            provides_information_state_tensor=False,
            provides_observation_string=False,
            provides_observation_tensor=False,
        )
        size = pyspiel.GameInfo(
            num_distinct_actions=len(MOVES),
            max_chance_outcomes=0,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=LONGEST,
        )
        super().__init__(kind, size, {})


class RaceState:
    """What the bot asks of a state. A `pyspiel.State` would cost it a trip through C++ on every call."""

    def __init__(self, state, length=0):
        self.state = state
        self.length = length

    def clone(self):
        return RaceState(self.state, self.length)

    def current_player(self):
        return pyspiel.PlayerId.TERMINAL if self.is_terminal() else self.state.turn.seat - 1

    def legal_actions(self, player=None):
        return [ACTIONS[move] for move in rules.legal(self.state) if move.seat == self.state.turn.seat]

    def apply_action(self, action):
        self.state, _events = rules.apply(self.state, MOVES[action])
        self.length += 1

    def is_chance_node(self):
        return False

    def is_terminal(self):
        return self.state.winner is not None or self.length >= LONGEST

    def returns(self):
        return {1: [1.0, -1.0], 2: [-1.0, 1.0], None: [0.0, 0.0]}[self.state.winner]


class Mcts:
    """The bot counts simulations, not seconds, so each move gets as many as the time that it is owed buys."""

    def __init__(self, seconds, chance):
        dice = numpy.random.RandomState(chance.getrandbits(32))
        self._bot = MCTSBot(RaceGame(), UCT_C, 2, RandomRolloutEvaluator(1, dice), random_state=dice)
        self._seconds = seconds
        self.simulations = 0
        self._owed = 0.0
        self._cost = 0.02

    def __call__(self, position, seat):
        self._owed += self._seconds
        self._bot.max_simulations = max(2, round(self._owed / self._cost))
        began = time.process_time()
        root = self._bot.mcts_search(RaceState(position.state))
        took = time.process_time() - began
        self._owed -= took
        self.simulations += root.explore_count
        self._cost = max(took / root.explore_count, self._cost / 2)
        return MOVES[root.best_child().action]
