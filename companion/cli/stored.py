"""`export`, `import`, `backup` and `restore`, and how a command gets at the stored data."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from companion.cli.output import complain, say, write_data
from companion.core import Failure
from companion.core.language import N_, _, ngettext, speak
from companion.records.reading import Record, RecordError, read_file
from companion.storage.backups import read_backup, restore, write_backup
from companion.storage.exporting import record_of
from companion.storage.files import AlreadyOpen
from companion.storage.importing import Imported, import_records
from companion.storage.store import Store
from companion.system.service import service_is_installed, stored_data_folder

_OUTCOMES = {
    Imported.ADDED: N_("{file}: added."),
    Imported.ALREADY_THERE: N_("{file}: already there."),
    Imported.CONTINUED: N_("{file}: its later moves were added to the game already there."),
}


def run(args: argparse.Namespace) -> int | None:
    return {"export": _export, "import": _import, "backup": _backup, "restore": _restore}[args.command](args)


def _export(args: argparse.Namespace) -> None:
    with to_read(args) as store:
        game_id = store.last_played()
        if game_id is None:
            raise Failure(_("There is no game in {folder} yet.").format(folder=store.database.folder))
        with suppress(KeyError):  # It does not replay, which a notice says. Its record is the way to see why.
            store.load(game_id)
        record = record_of(store.contents.games[game_id], store.games)
    write_data(record)


def _import(args: argparse.Namespace) -> int:
    """A refused record does not stop the rest."""
    accepted: list[str] = []

    def read_all() -> Iterator[Record]:
        for file in args.files:
            try:
                yield read_file(file, args.games)
                accepted.append(file)
            except RecordError as refusal:
                complain(str(refusal))

    records = read_all()
    if first := next(records, None):
        with to_change(args) as store:
            outcomes = import_records(store, chain([first], records))
        say(
            *(
                _(_OUTCOMES[outcome]).format(file=file)
                for file, outcome in zip(accepted, outcomes, strict=True)
            )
        )
    return int(len(accepted) < len(args.files))


def _backup(args: argparse.Namespace) -> None:
    with to_read(args) as store:
        count, earlier = write_backup(store, Path(args.file))
    sentence = ngettext("Backed up {count} game to {file}.", "Backed up {count} games to {file}.", count)
    say(sentence.format(count=count, file=args.file))
    if earlier:
        say(
            _("The earlier backup has games that this one lacks, so it is kept as {file}.").format(
                file=earlier
            )
        )


def _restore(args: argparse.Namespace) -> None:
    backup = read_backup(Path(args.file), args.games)
    with to_change(args) as store:
        added, there = restore(store, backup)
    say(ngettext("Restored {count} game.", "Restored {count} games.", added).format(count=added))
    if there:
        sentence = ngettext("{count} game was already here.", "{count} games were already here.", there)
        say(sentence.format(count=there))


@contextmanager
def to_read(args: argparse.Namespace) -> Iterator[Store]:
    """Gives a copy of the data. It works beside an open table, and writes nothing."""
    yield from _using(Store.read_only_copy(stored_data_folder(args.data), args.games))


@contextmanager
def to_change(args: argparse.Namespace) -> Iterator[Store]:
    try:
        store = Store.open(stored_data_folder(args.data), args.games)
    except AlreadyOpen as refusal:
        if args.data or not service_is_installed():
            raise
        advice = _("To close the table on the screen: {command}").format(
            command="sudo systemctl stop boomtable"
        )
        raise Failure(f"{refusal} {advice}") from None
    yield from _using(store)


def speak_as_set(store: Store) -> None:
    if isinstance(language := store.settings().get("language"), str):
        speak(language)


def _using(store: Store) -> Iterator[Store]:
    try:
        speak_as_set(store)
        yield store
    finally:
        store.close()
        for notice in store.notices:
            complain(notice)
