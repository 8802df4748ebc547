"""Go Bomb!'s hidden fuse against the printed timer: how long one lasts, and whether it favours a seat.

    python -m tests.benchmarks.fuse [--games 10000] [--players 3 4 5 6]

Easy stand-ins play with dealt tokens, and seat 1 starts with Boomy. It prints a Markdown table.
"""

import argparse
from collections import Counter
from random import Random

from companion.bots import EASY, play_out
from companion.games.gobomb import GAME
from companion.games.gobomb.state import LIKELY_HAND
from tests.benchmarks.strength.matches import share, stepping


def measure(players, fuse, games):
    """Returns how many fuses lasted each number of rounds, and each seat's share of the wins."""
    setup = GAME.setup(("",) * players, {"deck": LIKELY_HAND, "tokens": "dealt", "fuse": fuse})
    lasted, wins = Counter(), [0.0] * players
    for number in range(games):
        player = stepping(GAME, EASY, 0)(Random(number))
        end = play_out(GAME, GAME.opening(setup), [player] * players, secret=str(number))
        rounds = Counter(each.before.state.blasts for each in end.line()[1:] if each.move.verb == "reveal")
        lasted.update(rounds.values())
        wins = [won + share(GAME, end, seat) / games for seat, won in enumerate(wins, 1)]
    return lasted, wins


def row(players, fuse, games):
    lasted, wins = measure(players, fuse, games)
    mean = sum(rounds * times for rounds, times in lasted.items()) / lasted.total()
    seats = " · ".join(f"{100 * won:.1f}" for won in wins)
    edge = 100 * (max(wins) - 1 / players)
    return f"| {players} | {fuse} | {mean:.2f} | {lasted[1] / lasted.total():.0%} | {seats} | {edge:+.1f} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--players", type=int, nargs="+", default=[3, 4, 5, 6])
    chosen = parser.parse_args()
    print(
        "| Players | `fuse` | Rounds a fuse lasts | Only one | Wins by seat, % | Best seat over its share |"
    )
    print("|---|---|---|---|---|---|")
    for players in chosen.players:
        for fuse in ("open", "hidden"):
            print(row(players, fuse, chosen.games), flush=True)


if __name__ == "__main__":
    main()
