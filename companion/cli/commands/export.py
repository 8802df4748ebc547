"""`boomtable export`: the game last played, as a record."""

import argparse

from companion.cli.commands.stored import to_read
from companion.cli.output import write_data
from companion.core.failure import Failure
from companion.core.language import _
from companion.core.record.writing import write_record
from companion.store.model import HUMAN
from companion.store.rows import to_game


def run(args: argparse.Namespace) -> int:
    with to_read(args) as store:
        game_id = store.last_played()
        if game_id is None:
            raise Failure(_("There is no game in {folder} yet.").format(folder=store.database.folder))
        try:
            saved = store.load(game_id)
        except KeyError:  # it does not replay, which a notice says, and its record is the way to look into it
            saved = to_game(store.contents.games[game_id])
    moves = (played.move for played in saved.entries[: saved.progress.cursor])
    stand_ins = {
        number: seat.controller for number, seat in enumerate(saved.seats, 1) if seat.controller != HUMAN
    }
    write_data(write_record(saved.setup, moves, stand_ins))
    return 0
