"""`boomtable backup`: every game, player and setting, in one file."""

import argparse
from pathlib import Path

from companion.cli.commands.stored import to_read
from companion.cli.output import say
from companion.core.language import ngettext
from companion.storage.transfer import write_backup


def run(args: argparse.Namespace) -> int:
    with to_read(args) as store:
        count = write_backup(store, Path(args.file))
    sentence = ngettext("Backed up {count} game to {file}.", "Backed up {count} games to {file}.", count)
    say(sentence.format(count=count, file=args.file))
    return 0
