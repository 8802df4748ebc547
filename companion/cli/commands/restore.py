"""`boomtable restore`: add what a backup holds to what is here."""

import argparse
from pathlib import Path

from companion.cli.commands.stored import to_change
from companion.cli.output import say
from companion.core.language import ngettext
from companion.storage.transfer import read_backup, restore


def run(args: argparse.Namespace) -> int:
    backup = read_backup(Path(args.file), args.games)
    with to_change(args) as store:
        added, there = restore(store, backup)
    say(ngettext("Restored {count} game.", "Restored {count} games.", added).format(count=added))
    if there:
        sentence = ngettext("{count} game was already here.", "{count} games were already here.", there)
        say(sentence.format(count=there))
    return 0
