"""How strong the stand-ins are, and how long their games last: `make strength`.

Exits with 1 if a target is missed. Only the `mcts` part needs requirements-bench.txt.
"""

import argparse
import statistics
import sys
import time
from collections import Counter

from companion.bots import EASY, STRONG
from companion.games import GAMES
from companion.games.gobomb.rules.cards import LIKELY_HAND
from tests.benchmarks.strength.matches import level, mean_and_margin, self_play, share, shares, turns, wilson
from tests.benchmarks.strength.rivals import random_player, saver

RACE, GOBOMB = GAMES["race"], GAMES["gobomb"]
KNOWN_DECK = {"deck": LIKELY_HAND}
SELF_PLAY = ((RACE, EASY, 150), (RACE, STRONG, 24), (GOBOMB, EASY, 400), (GOBOMB, STRONG, 200))


def report(title, results, players, target):
    rate, low, high = wilson(list(results))
    print(
        f"{title}: {rate:.1%} ({low:.1%} to {high:.1%}), "
        f"{rate * players:.2f} times the fair share ({low * players:.2f} to {high * players:.2f}); "
        f"target {target:.1%}{'' if rate >= target else ', MISSED'}",
        flush=True,
    )
    return rate >= target


def against_mcts(seconds, games):
    from tests.benchmarks.strength.mcts import Mcts

    used, moves, bots = Counter(), Counter(), []

    def timed(name, maker):
        def make(chance):
            player = maker(chance)

            def play(position, seat):
                began = time.process_time()
                move = player(position, seat)
                used[name] += time.process_time() - began
                moves[name] += 1
                return move

            return play

        return make

    def mcts(chance):
        bots.append(Mcts(seconds, chance))
        return bots[-1]

    results = shares(RACE, timed(STRONG, level(RACE, STRONG, seconds)), timed("mcts", mcts), 2, games or 100)
    met = report("Race, strong against MCTS", results, 2, 0.9)
    print("  seconds used a move:", ", ".join(f"{name} {used[name] / moves[name]:.3f}" for name in used))
    print(f"  simulations a move: {sum(bot.simulations for bot in bots) / moves['mcts']:.1f}")
    return met


def against_the_saver(seconds, games):
    results = shares(RACE, level(RACE, STRONG, seconds), lambda chance: saver, 2, games or 100)
    return report("Race, strong against the saver", results, 2, 0.7)


def against_random(seconds, games):
    strong = level(GOBOMB, STRONG, seconds)
    results = shares(
        GOBOMB, strong, lambda chance: random_player(GOBOMB, chance), 4, games or 4000, KNOWN_DECK
    )
    return report("Go Bomb!, strong against three random", results, 4, 1.7 / 4)


def against_easy(seconds, games):
    met = []
    for game, players, usual_games in ((RACE, 2, 100), (RACE, 4, 60), (GOBOMB, 4, 2000)):
        results = shares(game, level(game, STRONG, seconds), level(game, EASY), players, games or usual_games)
        met.append(report(f"{game.title}, strong among {players - 1} easy", results, players, 1.3 / players))
    return all(met)


def lengths(seconds, games):
    for game, name, usual_games in SELF_PLAY:
        for players in game.players:
            for preset, house_rules in (("printed", None), ("quick", game.quick)):
                ends = self_play(game, level(game, name, seconds), players, games or usual_games, house_rules)
                print(
                    f"{game.title}, {players} {name}, {preset}: {summary(game, list(ends), players)}",
                    flush=True,
                )
    return True


def summary(game, ends, players):
    counts = [turns(game, end) for end in ends]
    mean, margin = mean_and_margin(counts)
    wins = (statistics.fmean(share(game, end, seat) for end in ends) for seat in range(1, players + 1))
    by_seat = " ".join(f"{rate:.0%}" for rate in wins)
    return (
        f"{len(ends)} games, {mean:.0f} ± {margin:.1f} turns, at most {max(counts)}; wins by seat {by_seat}"
    )


PARTS = {
    "mcts": (against_mcts, 0.1),
    "saver": (against_the_saver, 0.1),
    "random": (against_random, 0.1),
    "easy": (against_easy, 0.03),
    "lengths": (lengths, 0.01),
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.strength", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default all")
    parser.add_argument("--seconds", type=float, help="processor time for each move")
    parser.add_argument("--games", type=int, help="games in each match")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    met = []
    for part in args.parts or PARTS:
        measure, usual_seconds = PARTS[part]
        seconds = usual_seconds if args.seconds is None else args.seconds
        print(f"{part}, {seconds} s a move, with 95% intervals", flush=True)
        met.append(measure(seconds, args.games))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
