"""`boomtable export`: the game last played, as a record."""

import argparse

from companion.cli.commands.stored import to_read
from companion.cli.output import write_data
from companion.core.failure import Failure
from companion.core.language import _
from companion.core.record.writing import write_record


def run(args: argparse.Namespace) -> int:
    with to_read(args) as store:
        game_id = store.last_played()
        if game_id is None:
            raise Failure(_("There is no game in {folder} yet.").format(folder=store.database.folder))
        try:
            saved = store.load(game_id)
        except KeyError:
            raise Failure(_("The game last played cannot be opened.")) from None
    write_data(write_record(saved.setup, (entry.move for entry in saved.entries[: saved.progress.cursor])))
    return 0
