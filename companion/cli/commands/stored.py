"""How the commands that work on stored data get at it."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager

from companion.cli.output import complain
from companion.core.failure import Failure
from companion.core.language import _, speak
from companion.storage.failures import AlreadyOpen
from companion.storage.store import Store
from companion.system.service import service_is_installed, stored_data_folder


@contextmanager
def to_read(args: argparse.Namespace) -> Iterator[Store]:
    """Works beside an open table, and writes nothing."""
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
