"""What a typical game costs the hands: piece movements, beside the bare box's."""

from statistics import mean

from companion.core.parts.view import pieces_of
from tests.benchmarks.speed.report import Row
from tests.benchmarks.speed.scenes import GO_BOMB, PLAYERS, RACE, whole_game

GAMES_PLAYED = 10


def movements(game, moves, count_on):
    """One for each kind of piece that a move shifts. Gold that changes hands is one, and a hire two."""
    position, count = game.opening(game.setup(PLAYERS)), 0
    for move in moves:
        before, position = position, position.after(game.rules, move)
        then, now = (pieces_of(game).layout(each.state, count_on == "screen") for each in (before, position))
        count += len({what for (seat, what), amount in now.items() if then.get((seat, what)) != amount})
    return count


def effort(_bench):
    """The piece movements of a four-player game, as a mean of ten."""
    for game, target in ((RACE, 0.2), (GO_BOMB, None)):
        games = [whole_game(game, seed) for seed in range(GAMES_PLAYED)]
        bare, screen = (
            mean(movements(game, moves, where) for moves in games) for where in ("table", "screen")
        )
        name = game.title.split(" to ")[0]
        yield Row(
            f"{name}: piece movements with `--count screen`, against the bare box",
            f"{screen:.0f}",
            f"{bare:.0f}",
            f"{screen / bare:.2f}×",
            f"≤ {target}×" if target else "",
            target and screen / bare <= target,
        )
