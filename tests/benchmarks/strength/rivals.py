"""The scripted players that stand-ins are measured against."""

from companion.core.move import Move
from companion.games.race import rules as race
from companion.games.race.rules.state import PRICES


def random_player(game, chance):
    def play(position, seat):
        return chance.choice([move for move in game.rules.legal(position.state) if move.seat == seat])

    return play


def saver(position, seat):
    """Race: funds and build until the Treasurer is hired, then tax, and hire the cheapest agent in reach."""
    state = position.state
    nation = state.nation(seat)
    missing = sorted((agent for agent in PRICES if agent not in nation.agents), key=PRICES.get)
    agent = "treasurer" if "treasurer" in missing else missing[0]
    hiring = nation.gold + state.house.funds >= PRICES[agent]
    funds, hire = Move(seat, "funds"), Move(seat, "hire", (agent,))
    wishes = [*([] if hiring else [Move(seat, "tax")]), funds, hire, Move(seat, "build")]
    return next(move for move in wishes if race.check(state, move) is None)
