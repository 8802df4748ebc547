"""Finished games for the screens that tell of them."""

from functools import cache
from importlib.resources import files
from random import Random

from companion.engine.commands import NewGame
from companion.games import GAMES
from companion.records.reading import read_file
from companion.storage.model import PlayedMove, Progress, plain_seats
from tests.games.every_game import random_game
from tests.storage.evenings import commit, create


@cache
def example(key):
    return read_file(files(GAMES[key].package) / "examples" / f"{key}.txt", GAMES)


def lay(ui, setup, moves, seats=None):
    assert ui.send(NewGame(setup, seats, tuple(moves))) is None
    ui.rest()


def finish(ui, key, *, but=0, seats=None):
    """Lay the game's example on the table, with the driver's names, short of its last `but` moves."""
    record = example(key)
    moves = record.position.moves()
    setup = record.setup._replace(players=tuple(ui.names[: len(record.setup.players)]), date=None)
    lay(ui, setup, moves[: len(moves) - but], seats)
    return moves[len(moves) - but :]


def finish_at_random(ui, key, players, seed=1, **house_rules):
    game = GAMES[key]
    setup = game.setup(tuple(ui.names[:players]), house_rules)
    lay(ui, setup, random_game(game, setup, Random(seed), 500).moves())


def store_past(ui, key, names, *, day=1, abandoned_after=None):
    """Put the game's example in the history, played by these four. Returns its id."""
    record, store = example(key), ui.engine.store
    setup = record.setup._replace(players=tuple(names), date=f"2025-03-{day:02}T20:00:00")
    entries = [PlayedMove(move) for move in record.position.moves()[:abandoned_after]]
    winners = () if abandoned_after else record.game.rules.winners(record.position.state)
    game_id = create(
        store, setup, plain_seats(4), entries, Progress(len(entries), 14.0 * len(entries), winners)
    )
    commit(store, abandoned=game_id if abandoned_after else None, current=None)
    return game_id


def store_a_season(ui, games=8):
    """Both games in turn, with the driver's six names moving one seat along each time."""
    return [
        store_past(ui, ("race", "gobomb")[index % 2], (ui.names * 3)[index % 5 :][:4], day=index % 28 + 1)
        for index in range(games)
    ]
