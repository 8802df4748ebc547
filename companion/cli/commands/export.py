"""`boomtable export`: the game last played, as a record."""

import argparse
from contextlib import suppress

from companion.cli.commands.stored import to_read
from companion.cli.output import write_data
from companion.core.failure import Failure
from companion.core.language import _
from companion.storage.exporting import record_of


def run(args: argparse.Namespace) -> int:
    with to_read(args) as store:
        game_id = store.last_played()
        if game_id is None:
            raise Failure(_("There is no game in {folder} yet.").format(folder=store.database.folder))
        with suppress(KeyError):  # It does not replay, which a notice says. Its record is the way to see why.
            store.load(game_id)
        record = record_of(store.contents.games[game_id], store.games)
    write_data(record)
    return 0
