"""`boomtable import`: add records to the history. A refused one does not stop the rest."""

import argparse
from contextlib import ExitStack

from companion.cli.commands.stored import to_change
from companion.cli.output import complain, say
from companion.core.language import N_, _
from companion.records.reading import RecordError, read_file
from companion.storage.importing import Imported, import_record

_OUTCOMES = {
    Imported.ADDED: N_("{file}: added."),
    Imported.ALREADY_THERE: N_("{file}: already there."),
    Imported.CONTINUED: N_("{file}: its later moves were added to the game already there."),
}


def run(args: argparse.Namespace) -> int:
    status = 0
    store = None
    with ExitStack() as stack:
        for file in args.files:
            try:
                record = read_file(file, args.games)
            except RecordError as refusal:
                complain(str(refusal))
                status = 1
            else:
                store = store or stack.enter_context(to_change(args))
                say(_(_OUTCOMES[import_record(store, record)]).format(file=file))
    return status
