"""What any version wrote, this one opens whole."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.games import GAMES
from companion.store import files, schema
from companion.store.failures import NewerData
from companion.store.store import Store
from tests.cli.terminal import boomtable
from tests.fixtures.freeze import FIXTURES, described, replayed
from tests.store.evenings import contents, full_disk, kept_aside, opened, start

NEXT_VERSION = ("ALTER TABLE games ADD COLUMN place TEXT", "CREATE TABLE leagues (name TEXT)")


@pytest.fixture(params=range(1, len(schema.MIGRATIONS) + 1), ids="version-{}".format)
def frozen(request, tmp_path):
    return shutil.copytree(FIXTURES / f"version-{request.param}", tmp_path / "frozen")


@pytest.fixture(params=["today", "after another migration"])
def _any_later_version(request, monkeypatch):
    if request.param != "today":
        monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, NEXT_VERSION])


def expected(frozen, part="store"):
    return json.loads((frozen / "expected.json").read_bytes())[part]


def holds(found, wanted):
    """A later version may add keys."""
    if isinstance(wanted, dict):
        return all(key in found and holds(found[key], value) for key, value in wanted.items())
    if isinstance(wanted, list):
        return len(found) == len(wanted) and all(map(holds, found, wanted))
    return found == wanted


@pytest.mark.usefixtures("_any_later_version")
class TestFrozenData:
    def test_it_opens_whole_with_the_tables_of_a_new_store(self, frozen):
        with opened(frozen / "data") as store:
            assert holds(described(store), expected(frozen))
            store.database.read(files.check)
            assert (store.notices, store.unsaved) == ([], False)

    def test_it_is_read_without_being_changed(self, frozen):
        before = contents(frozen)
        with closing(Store.snapshot(frozen / "data", GAMES)) as store:
            assert holds(described(store), expected(frozen))
        assert contents(frozen) == before

    def test_it_opens_on_a_full_disk(self, frozen):
        with full_disk(), opened(frozen / "data") as store:
            found = described(store)
        assert holds(found, expected(frozen))

    def test_its_backup_restores_whole(self, frozen, tmp_path):
        assert boomtable("restore", frozen / "backup.db", "--data", tmp_path / "new").status == 0
        with opened(tmp_path / "new") as store:
            assert holds(described(store), expected(frozen))

    def test_its_automatic_backup_still_mends(self, frozen):
        (frozen / "data" / files.DATABASE).write_text("garbage")
        with opened(frozen / "data") as store:
            assert holds(described(store)["games"][1:], expected(frozen)["games"][1:])


def test_frozen_records_replay_to_the_same_positions(frozen):
    found = {record.name: replayed(record) for record in (frozen / "records").iterdir()}
    assert holds(found, expected(frozen, "records"))


def test_a_migration_keeps_the_old_backup_aside_and_starts_a_new_one(frozen, monkeypatch):
    old = (frozen / "data" / files.AUTOMATIC_BACKUP).read_bytes()
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, NEXT_VERSION])
    with opened(frozen / "data") as store:
        game_id = start(store)
    assert kept_aside(frozen / "data") == [old]
    (frozen / "data" / files.DATABASE).unlink()
    with opened(frozen / "data") as store:
        assert store.current() == game_id


def test_an_empty_migration_keeps_older_versions_away(frozen, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ()])
        Store.open(frozen / "data", GAMES).close()
    with pytest.raises(NewerData):
        Store.open(frozen / "data", GAMES)


def test_a_migration_that_fails_half_way_changes_nothing(monkeypatch):
    with closing(files.blank()) as connection:
        before = connection.serialize()
        monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, NEXT_VERSION, ("DROP TABLE nowhere",)])
        with pytest.raises(sqlite3.OperationalError):
            schema.migrate(connection, len(schema.MIGRATIONS) - 2)
        assert connection.serialize() == before
