"""What a long history costs. The sizes take turns, so they share any noise.

`make bench ARGS=scale` prints these rows alone.
"""

import io
import os
import shutil
import sqlite3
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

from companion.engine.commands import UNDO, Choose, Play, Resume
from companion.engine.engine import Engine
from companion.games import GAMES
from companion.records.reading import read_file, read_record
from companion.storage import rows
from companion.storage.backups import write_backup
from companion.storage.files import DATABASE
from companion.storage.folder import FolderStore
from companion.storage.history import TONIGHT, all_games, last_game_for, last_game_of_group
from companion.storage.importing import import_records
from companion.storage.model import PlayedMove, Progress, SavedGame, plain_seats
from companion.storage.rows import with_scores
from companion.storage.standings import standings
from companion.storage.store import Store
from tests.benchmarks.speed.report import Row, milliseconds, ratio_row
from tests.cli.terminal import PROGRAM, ROOT, read_until
from tests.storage.evenings import RACE, create, quiet_moves

FEW, SOME, MANY = 50, 500, 5000
FRIENDS = ("Ana", "Bo", "Cy", "Dai", "Eve", "Fay", "Gil", "Hal")
FIRST_EVENING = datetime(2016, 1, 1, 20, tzinfo=UTC)
RECORDS = 500


def past_evenings(games):
    """The examples, played by a turning group of friends, five to an evening."""
    kinds = []
    for path in sorted(ROOT.glob("companion/games/*/examples/*.txt")):
        game, setup, end = read_file(path, GAMES)[:3]
        progress = Progress(end.number, 1800.0, game.rules.winners(end.state))
        saved = SavedGame(
            "", setup, plain_seats(len(setup.players)), tuple(map(PlayedMove, end.moves())), progress, {}
        )
        kinds.append((with_scores(rows.from_game(saved), GAMES), saved.seats))
    for number in range(games):
        row, seats = kinds[number % len(kinds)]
        names = (FRIENDS[(number // len(kinds) + seat) % len(FRIENDS)] for seat in range(len(seats)))
        date = FIRST_EVENING + timedelta(days=number // 5, minutes=number % 5 * 40)
        spelled = rows.spell_seats(zip(names, seats, strict=True))
        yield row._replace(id=rows.new_id(), seats=spelled, date=date.isoformat(), place=number + 1.0)


def filled(parent, games):
    """A folder with that many past games, and one of 100 moves on the table."""
    folder = Path(parent, f"scale-{games}")
    with closing(FolderStore(folder, GAMES)) as store:
        store.write_or_fail(past_evenings(games))
        create(store, RACE.setup(FRIENDS[:4]), None, map(PlayedMove, quiet_moves(100, 4)), Progress(100))
    return folder


def timed(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def medians(samples):
    """Of each size, the larger first, as a row wants them."""
    return [statistics.median(times) for times in zip(*samples, strict=True)][::-1]


def launch(folder):
    """From launching the text table until it has shown the resumed game."""
    # An installed program has its bytecode.
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    command = [*PROGRAM, "play", "--data", folder, "--panel", "none"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as table:
        return timed(read_until, table, "Type a move")


def back_up(folder, target):
    """All that `boomtable backup` does once Python has started."""
    write_backup(Store.read_only_copy(folder, GAMES), target)


def sqlite_backup(folder, target):
    with closing(sqlite3.connect(folder / DATABASE)) as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)


def backup_times(folder):
    with tempfile.TemporaryDirectory(dir=folder.parent) as drive:
        return [timed(way, folder, Path(drive, way.__name__)) for way in (sqlite_backup, back_up)]


def move_and_undo(engine):
    """Each is saved and checkpointed, and the automatic backup runs meanwhile, as in play."""
    move = RACE.rules.legal(engine.state.live.state)[0]
    assert engine.request(Play(move, engine.state.revision)) is None
    assert engine.request(Choose(UNDO, engine.state.revision)) is None


def each_import(folder, days):
    """Returns what a command with one record takes, and what each further record adds to it."""

    def command(records):
        moves = "".join(f"{move}\n" for move in quiet_moves(40))
        dates = (FIRST_EVENING + timedelta(days=next(days) / 7, seconds=1) for _ in range(records))
        texts = (f"game: race\nplayers: Ana, Bo\ndate: {date.isoformat()}\n{moves}" for date in dates)
        with closing(FolderStore(copy, GAMES)) as store:
            import_records(store, (read_record(io.BytesIO(text.encode()), GAMES) for text in texts))

    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        copy = shutil.copytree(folder, Path(scratch, "data"))
        one, many = timed(command, 1), timed(command, 1 + RECORDS)
    return one, (many - one) / RECORDS


def open_lobby(store):
    """The group has never played together, which is the worst case."""
    assert last_game_for(store, RACE.players)
    assert not last_game_of_group(store, RACE.setup(("Ana", "Zoë")), plain_seats(2))


def every_period(store):
    assert [bool(standings(store, since=since)) for since in (TONIGHT, "2016-01-01", None)] == [
        False,
        True,
        True,
    ]


def history(folder):
    store = Store.read_only_copy(folder, GAMES)
    assert all_games(store)


def scale(bench):
    """What 5,000 past games cost, against none, 50 or 500."""
    none, few, some, many = (filled(bench.folder, games) for games in (0, FEW, SOME, MANY))
    samples = bench.times(11)
    times = medians([launch(none), launch(many)] for _ in samples)
    yield ratio_row("Launch of the text table with 5,000 games, against none", *times, 1.15)
    times = medians(backup_times(many) for _ in samples)
    yield ratio_row("`backup` of 5,000 games, against SQLite’s own", *times, 5)
    times = medians([timed(history, some), timed(history, many)] for _ in samples)
    yield ratio_row("`history` of 5,000 games, against 500", *times, 10)
    days = count()
    imports = [[each_import(folder, days) for folder in (few, many)] for _ in bench.times(5)]
    times = medians([small[1], large[1]] for small, large in imports)
    yield ratio_row("Each imported record with 5,000 games, against 50", *times, 1.2)
    times = medians([small[0], large[0]] for small, large in imports)
    yield Row("The rest of an `import` with 5,000 games, against 50", *map(milliseconds, times))
    with ExitStack() as stack:
        engines = [Engine(FolderStore(folder, GAMES)) for folder in (few, some, many)]
        for engine in engines:
            stack.callback(engine.close)
            engine.request(Resume())
            engine.store.catch_up()
        times = medians([timed(move_and_undo, engine) for engine in engines[::2]] for _ in bench.times(300))
        yield ratio_row("A move and its undo with 5,000 games, against 50", *times, 1.2)
        stores = [engine.store for engine in engines[1:]]
        times = medians([timed(every_period, store) for store in stores] for _ in samples)
        yield ratio_row("Standings of each period with 5,000 games, against 500", *times, 10)
        times = medians([timed(open_lobby, store) for store in stores] for _ in samples)
        yield Row("A lobby’s look at 5,000 games, against 500", *map(milliseconds, times))
