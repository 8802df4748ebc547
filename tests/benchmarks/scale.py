"""What ten times the usual size costs: a 2,000-move game among 5,000, against 200 moves among 500.

Run it with `python -m tests.benchmarks.scale`. The two sizes take turns, so they share any noise.
"""

import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from companion.engine.table import Table
from companion.games import GAMES
from companion.records.reading import read_file
from companion.storage import rows
from companion.storage.files import DATABASE
from companion.storage.history import count_past_games, last_game_of_group, past_games
from companion.storage.model import PlayedMove, Progress, SavedGame, plain_seats
from companion.storage.settings import Preferences
from companion.storage.standings import standings
from companion.storage.store import Store
from companion.storage.transfer import write_backup
from tests.cli.terminal import PROGRAM, ROOT, read_until
from tests.storage.evenings import RACE, quiet_moves

SIZES = ((200, 500), (2000, 5000))
FRIENDS = ("Ana", "Bo", "Cy", "Dai", "Eve", "Fay", "Gil", "Hal")
PAGE = 8
TARGET = 1.5
BACKUP_TARGET = 5


def past_evenings(count):
    examples = [read_file(path, GAMES) for path in sorted(ROOT.glob("companion/games/*/examples/*.txt"))]
    for number in range(count):
        game, setup, end = examples[number % len(examples)][:3]
        names = tuple(FRIENDS[(number // len(examples) + seat) % len(FRIENDS)] for seat in setup.seats)
        progress = Progress(end.number, 1800.0, game.rules.winners(end.state))
        entries = tuple(map(PlayedMove, end.moves()))
        setup = setup._replace(players=names)
        saved = SavedGame(rows.new_id(), setup, plain_seats(len(names)), entries, progress, {})
        yield rows.from_game(saved)._replace(place=number + 1.0)


def fill(folder, moves, games):
    with closing(Store.open(folder, GAMES)) as store:
        store.database.commit_or_fail(past_evenings(games - 1))
        store.create(
            RACE.setup(FRIENDS[:4]), plain_seats(4), map(PlayedMove, quiet_moves(moves, 4)), Progress(moves)
        )


def timed(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def start_up(folder):
    """From launching the text table until it has shown the resumed game."""
    # An installed program has its bytecode.
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    command = [*PROGRAM, "play", "--data", folder, "--panel", "none"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as table:
        return timed(read_until, table, "Type a move")


def back_up(folder, target):
    """All that `boomtable backup` does once Python has started."""
    with closing(Store.read_only_copy(folder, GAMES)) as store:
        write_backup(store, target)


def sqlite_backup(folder, target):
    with closing(sqlite3.connect(folder / DATABASE)) as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)


def backup_times(folder):
    """SQLite's own, then Boomtable's, each to a new file."""
    with tempfile.TemporaryDirectory(dir=folder.parent) as drive:
        return [timed(way, folder, Path(drive, way.__name__)) for way in (sqlite_backup, back_up)]


def resumed(store):
    table = Table(store, GAMES, Preferences(store), time.monotonic, lambda: None)
    assert table.resume()
    return table


def move_and_undo(table):
    """The automatic backup runs meanwhile, as it does in play."""
    move = RACE.rules.legal(table.now.state)[0]
    return timed(table.play, PlayedMove(move)), timed(table.undo)


def open_history(store):
    assert count_past_games(store) > len(past_games(store, 0, PAGE))


def find_group(store):
    assert last_game_of_group(store, RACE.setup(FRIENDS[:4]), plain_seats(4))


def report(name, pairs, summary=statistics.median):
    usual, large = map(summary, zip(*pairs, strict=True))
    print(f"{name}: {large * 1000:.2f} ms / {usual * 1000:.2f} ms = {large / usual:.2f}×", flush=True)
    return large / usual


def p95(times):
    return statistics.quantiles(times, n=20)[-1]


def main():
    with tempfile.TemporaryDirectory() as parent, ExitStack() as stack:
        folders = [Path(parent, str(games)) for _moves, games in SIZES]
        for folder, size in zip(folders, SIZES, strict=True):
            fill(folder, *size)
        ratios = [report("start-up", [list(map(start_up, folders)) for _ in range(21)])]
        backup = report("backup, against SQLite’s own", [backup_times(folders[1]) for _ in range(21)])
        stores = [stack.enter_context(closing(Store.open(folder, GAMES))) for folder in folders]
        tables = list(map(resumed, stores))
        rounds = [list(map(move_and_undo, tables)) for _ in range(500)]
        for index, name in enumerate(("a move", "an undo")):
            pairs = [(usual[index], large[index]) for usual, large in rounds]
            ratios.append(report(name, pairs))
            report(f"{name}, 95th percentile", pairs, p95)
        for store in stores:
            store.database.automatic_backup.wait()
        readings = {
            "opening the history": open_history,
            "a group’s last game": find_group,
            "standings": standings,
        }
        for name, reading in readings.items():
            report(name, [[timed(reading, store) for store in stores] for _ in range(21)])
        print(f"The large database is {(folders[1] / DATABASE).stat().st_size / 1e6:.0f} MB.")
    return int(max(ratios) > TARGET or backup > BACKUP_TARGET)


if __name__ == "__main__":
    sys.exit(main())
