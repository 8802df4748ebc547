"""What a typical game costs the hands: piece movements, beside the bare box's."""

from statistics import mean

from companion.engine.commands import Play
from tests.benchmarks.speed.report import Row
from tests.benchmarks.speed.scenes import GO_BOMB, PLAYERS, RACE, whole_game
from tests.engine.evening import Evening

GAMES_PLAYED = 10


def movements(game, moves, count_on):
    """One for each handful or piece that the card has moved. A hire is two: the gold and the agent."""
    with Evening() as table:
        table.change(count_on=count_on)
        table.table.pieces.printed = True
        table.table.start(game.setup(PLAYERS))
        count = 0
        for move in moves:
            table.aim(Play, move)
            count += sum(1 + (": pay " in step.text) for step in table.view.game.card.steps)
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
