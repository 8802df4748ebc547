"""What needs no X server: `replay`, the rules' own speed, and the inputs that a game takes."""

import statistics
import time

from companion.core.move import Move
from companion.games import GAMES
from tests.benchmarks import replay as replaying
from tests.benchmarks.speed.report import Row, ratio_row
from tests.benchmarks.speed.scenes import GO_BOMB, PLAYERS, whole_game

REPLAYS = 21
SAMPLE_GAMES = 41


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
    """The taps that a four-player game of median length takes, counted by making them."""
    # This opens a window of its own, which no other measure should share a process with.
    from tests.slow.screen.driver import Driver

    for game in GAMES.values():
        games = sorted((whole_game(game, seed) for seed in bench.times(SAMPLE_GAMES)), key=len)
        moves = games[len(games) // 2]
        ways = [(game.title, {}, moves)]
        if game is GO_BOMB:
            ways.append((f"{game.title}, counting only", {"entry": "count"}, _as_counts(moves)))
        for title, house_rules, moves in ways:
            with Driver() as ui:
                ui.start(game.key, len(PLAYERS), **house_rules)
                count = sum(_tap_in(ui, move) for move in moves)
                assert ui.moves == list(map(str, moves))
            yield Row(f"{title}: a typical game", f"{count} taps", f"{len(moves)} moves")


def _tap_in(ui, move):
    """Returns how many taps it took."""
    number, board = len(ui.moves), ui.screen.board
    if getattr(board, "in_aftermath", False):
        ui.tap(board.aftermath)
        return 1 + _tap_in(ui, move)
    if move.verb == "holds":
        targets = [board.table.panels[move.seat], str(move)]
    elif move.verb == "score":
        keys = _token_keys(move.args[0], ui.table.now.state.player(move.seat).tokens)
        targets = [*map(_key_finder(ui, board.ids.tray), keys), str(move)]
    else:
        targets = [str(move._replace(args=move.args[:1]))]
    for target in targets:
        ui.tap(target)
    if len(ui.moves) > number:
        return len(targets)
    ui.tap(str(move))  # the answer to the question of a capture
    return len(targets) + 1


def _token_keys(total, tokens):
    """The keys for a total that is spread evenly over a player's tokens."""
    values = [(total + index) // tokens for index in range(tokens)]
    return [key for value in values for key in (*["10+"] * (value // 10), str(value % 10))]


def _key_finder(ui, within):
    return lambda text: ui.find(text, within)


def _as_counts(moves):
    """The same game of Go Bomb!, with each round as the one move that says how it ended."""
    position, counts = GO_BOMB.opening(GO_BOMB.setup(PLAYERS)), []
    for move in moves:
        before, position = position.state, position.after(GO_BOMB.rules, move)
        if move.verb == "reveal":
            timer = 0 if position.state.explosions > before.explosions else position.state.timer
            counts.append(Move(position.state.boomy, "holds", (timer,)))
        elif move.verb == "score":
            counts.append(move)
    return counts
