"""What needs no X server: `replay`, the rules' own speed, and the inputs that a game takes."""

import statistics
import time

from companion.engine.commands import GO_ON
from companion.games import GAMES
from tests.benchmarks import replay as replaying
from tests.benchmarks.speed.report import Row, ratio_row
from tests.benchmarks.speed.scenes import PLAYERS, whole_game

REPLAYS = 21
SAMPLE_GAMES = 41
MOST_TAPS = 3


def replay(bench):
    """`boomtable replay` of a short record, against a Python that imports four modules."""
    for title, record in replaying.SHORT.items():
        pairs = [
            (replaying.seconds(replaying.REPLAY, record), replaying.seconds(replaying.BASELINE))
            for _ in bench.times(REPLAYS)
        ]
        medians = map(statistics.median, zip(*pairs, strict=True))
        yield ratio_row(
            f"`replay` of a short {title} record, median of {len(pairs)}", *medians, replaying.TARGET
        )


def rules(bench):
    """Moves checked and applied in a second of processor time."""
    for game in GAMES.values():
        games = [whole_game(game, seed) for seed in bench.times(SAMPLE_GAMES)] * 5
        opening, start = game.opening(game.setup(PLAYERS)), time.process_time()
        for moves in games:
            position = opening
            for move in moves:
                position = position.after(game.rules, move)
        rate = sum(map(len, games)) / (time.process_time() - start)
        yield Row(f"{game.title}: the rules’ moves a second", f"{round(rate, -3):,.0f}")


def taps(bench):
    """The taps that a four-player game of median length takes until its scoring, counted by making them."""
    # This opens a window of its own, which no other measure should share a process with.
    from tests.slow.screen.driver import Driver

    for game in GAMES.values():
        games = sorted((whole_game(game, seed) for seed in bench.times(SAMPLE_GAMES)), key=len)
        moves = [move for move in games[len(games) // 2] if move.verb != "score"]
        with Driver() as ui:
            ui.start(game.key, len(PLAYERS))
            count = sum(_tap_in(ui, move) for move in moves)
            assert ui.moves == list(map(str, moves))
        yield Row(f"{game.title}: a typical game", f"{count} taps", f"{len(moves)} moves")


def _tap_in(ui, move):
    """Returns how many taps it took: on the key that goes on, the move's own, and any second question's."""
    number, count = len(ui.moves), 0
    while len(ui.moves) == number:
        keys = ui.screen.board.offer_keys()
        ui.tap(next(key for key in keys if key.leads_to(move) or (key.offer and key.offer.id == GO_ON)))
        count += 1
        assert count <= MOST_TAPS, move
    return count
