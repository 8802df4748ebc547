"""How strong the stand-ins are, and how long their games last: `make strength`.

Exits with 1 if a target is missed.
"""

import argparse
import statistics
import sys

from companion.bots import EASY, STRONG
from companion.core.parts.guide import guide_of
from companion.games import GAMES
from companion.games.gobomb.state import LIKELY_HAND
from tests.benchmarks.strength.matches import (
    level,
    mean_and_margin,
    random_player,
    self_play,
    share,
    shares,
    turns,
    wilson,
)
from tests.benchmarks.strength.styles import STYLES, any_style

RACE, GOBOMB = GAMES["race"], GAMES["gobomb"]
KNOWN_DECK = {"deck": LIKELY_HAND}
SELF_PLAY = ((RACE, EASY, 150), (RACE, STRONG, 16), (GOBOMB, EASY, 400), (GOBOMB, STRONG, 100))


def report(title, results, players, target=None):
    results = list(results)
    rate, low, high = wilson(results)
    missed = target is not None and rate < target
    print(
        f"{title}, {len(results)} games: {rate:.1%} ({low:.1%} to {high:.1%}), "
        f"{rate * players:.2f} times the fair share ({low * players:.2f} to {high * players:.2f})"
        + ("" if target is None else f"; target {target:.1%}{', MISSED' if missed else ''}"),
        flush=True,
    )
    return not missed


def against_styles(seconds, games):
    """There is no target, which would invite tuning. The easy level shows how hard each style is."""
    tables = [(name, style, 2, 30) for name, style in STYLES.items()] + [("any three", any_style, 4, 40)]
    for name, style, players, usual_games in tables:
        for hero in (STRONG, EASY):
            results = shares(RACE, level(RACE, hero, players, seconds), style, players, games or usual_games)
            report(f"Race, {hero} against {name}", results, players)
    return True


def against_random(seconds, games):
    strong = level(GOBOMB, STRONG, 4, seconds)
    results = shares(
        GOBOMB, strong, lambda chance: random_player(GOBOMB, chance), 4, games or 4000, KNOWN_DECK
    )
    return report("Go Bomb!, strong against three random", results, 4, 1.7 / 4)


def against_easy(seconds, games):
    met = []
    for game, players, usual_games in ((RACE, 2, 30), (RACE, 4, 40), (GOBOMB, 4, 2000)):
        strong, easy = level(game, STRONG, players, seconds), level(game, EASY, players)
        results = shares(game, strong, easy, players, games or usual_games)
        met.append(report(f"{game.title}, strong among {players - 1} easy", results, players, 1.3 / players))
    return all(met)


def lengths(seconds, games):
    for game, name, usual_games in SELF_PLAY:
        for players in game.players:
            for preset in guide_of(game).presets():
                ends = self_play(
                    game, level(game, name, players, seconds), players, games or usual_games, preset.rules
                )
                print(
                    f"{game.title}, {players} {name}, {preset.title}: {summary(game, list(ends), players)}",
                    flush=True,
                )
    return True


def summary(game, ends, players):
    counts = [turns(game, end) for end in ends]
    mean, margin = mean_and_margin(counts)
    wins = (statistics.fmean(share(game, end, seat) for end in ends) for seat in range(1, players + 1))
    different = len({tuple(sorted(map(str, end.moves()))) for end in ends})
    by_seat = " ".join(f"{rate:.0%}" for rate in wins)
    length = f"{mean:.0f} ± {margin:.1f} turns, at most {max(counts)}"
    return f"{len(ends)} games, {different} different, {length}; wins by seat {by_seat}"


PARTS = {
    "styles": (against_styles, 0.03),
    "random": (against_random, 0.1),
    "easy": (against_easy, 0.03),
    "lengths": (lengths, 0.01),
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.strength", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default all")
    parser.add_argument(
        "--seconds", type=float, help="thinking for each move; in Race it is counted in steps"
    )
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
