"""Stored games to test with, and ways to harm them."""

import resource
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

from companion.core.rules import Move
from companion.storage.files import ASIDE, DATABASE
from companion.storage.folder import FolderStore
from companion.storage.history import all_games
from companion.storage.model import Changes, PlayedMove, Progress, SavedGame, plain_seats
from companion.storage.players import saved_players
from companion.storage.rows import new_id
from companion.storage.standings import standings
from tests.games.every_game import EVERY_GAME

ROOT = Path(__file__).parents[2]
RACE = EVERY_GAME["race"]


def opened(folder):
    return closing(FolderStore(folder, EVERY_GAME))


def quiet_moves(count, players=2):
    """A Race in which nobody ever hires."""
    return [Move(number // 2 % players + 1, ("funds", "build")[number % 2]) for number in range(count)]


def commit(store, **changes):
    """As the engine does."""
    store.commit(Changes(**changes))
    store.checkpoint()


def create(store, setup, seats=None, entries=(), progress=Progress(), notes=None):  # noqa: B008
    seats = tuple(seats or plain_seats(len(setup.players)))
    saved = SavedGame(new_id(), setup, seats, tuple(entries), progress, notes or {})
    commit(store, game=saved, current=saved.id)
    return saved.id


def amend(store, game_id, **fields):
    commit(store, game=store.load(game_id)._replace(**fields))


def undo_to(store, game_id, cursor):
    amend(store, game_id, progress=Progress(cursor, store.load(game_id).progress.elapsed))


def start(store, *names, moves=0, date=None, seats=None):
    names = names or ("Ana", "Bo")
    game_id = create(store, RACE.setup(names)._replace(date=date), seats)
    play(store, game_id, *quiet_moves(moves, len(names)))
    return game_id


def play(store, game_id, *moves):
    """One commit a move, as the table makes them."""
    saved, position = store.load_with_end(game_id)
    position = position.line()[saved.progress.cursor]
    for move in moves:
        position = position.after(RACE.rules, Move.from_spelling(str(move)))
        progress = Progress(position.number, 10.0 * position.number, RACE.rules.winners(position.state))
        entries = (*saved.entries[: position.number - 1], PlayedMove(position.move))
        commit(store, game=(saved := saved._replace(entries=entries, progress=progress)))


def won_by(store, winner, *names, **options):
    game_id = start(store, *names, **options)
    play(store, game_id, f"{winner} set agents engineer general strategist treasurer")
    return game_id


def moves_of(store, game_id):
    return [entry.move for entry in store.load(game_id).entries]


def everything(store):
    games = [store.load(summary.id) for summary in all_games(store)]
    return games, store.current(), store.settings(), saved_players(store), standings(store)


def tamper(folder, sql, *values, file=DATABASE):
    with closing(sqlite3.connect(folder / file, isolation_level=None)) as connection:
        connection.execute(sql, values)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def kept_aside(folder):
    return list(contents(folder / ASIDE).values())


@contextmanager
def failing_rule():
    """Race's rules raise on any move of seat 2."""
    apply = RACE.rules.apply

    def broken(state, move):
        if move.seat == 2:
            raise ZeroDivisionError
        return apply(state, move)

    with patch.object(RACE.rules, "apply", broken):
        yield


@contextmanager
def full_disk():
    """No file of this process can be written to."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
