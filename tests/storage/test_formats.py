"""What any version wrote, this one opens whole."""

import json
import shutil
from contextlib import closing, contextmanager

import pytest

from companion.engine import notes
from companion.engine.commands import Resume
from companion.games import GAMES
from companion.storage import files, sqlite
from companion.storage.folder import FolderStore
from companion.storage.history import unfinished_games
from companion.storage.model import Seat
from companion.storage.recovery import NewerData, read
from companion.storage.store import Store
from tests.cli.terminal import boomtable
from tests.fixtures.freeze import FIXTURES, described, replayed
from tests.harness import Evening
from tests.storage.evenings import (
    contents,
    full_disk,
    kept_aside,
    opened,
    start,
    tamper,
)


@pytest.fixture(params=sorted(path.name for path in FIXTURES.glob("version-*")))
def frozen(request, tmp_path):
    return shutil.copytree(FIXTURES / request.param, tmp_path / "frozen")


@pytest.fixture
def first(tmp_path):
    return shutil.copytree(FIXTURES / "version-1", tmp_path / "first")


def expected(frozen, part="store"):
    return json.loads((frozen / "expected.json").read_bytes())[part]


def holds(found, wanted):
    """A later version may add keys."""
    if isinstance(wanted, dict):
        return all(key in found and holds(found[key], value) for key, value in wanted.items())
    if isinstance(wanted, list):
        return len(found) == len(wanted) and all(map(holds, found, wanted))
    return found == wanted


class TestFrozenData:
    def test_it_opens_whole_and_is_upgraded(self, frozen):
        with opened(frozen / "data") as store:
            assert holds(described(store), expected(frozen))
            assert (store.notices, store.unsaved) == ([], False)
        with opened(frozen / "data") as store:
            assert (holds(described(store), expected(frozen)), store.notices) == (True, [])
        assert read(frozen / "data" / files.DATABASE)[1:3] == (sqlite.FORMAT, True)

    def test_it_is_read_without_being_changed(self, frozen):
        before = contents(frozen)
        with closing(Store.read_only_copy(frozen / "data", GAMES)) as store:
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


@pytest.mark.parametrize("version", [1, 2])
def test_a_migration_keeps_the_old_backup_aside_and_starts_a_new_one(tmp_path, version):
    data = shutil.copytree(FIXTURES / f"version-{version}" / "data", tmp_path / "data")
    old = (data / files.AUTOMATIC_BACKUP).read_bytes()
    with opened(data) as store:
        assert [seat.guest for seat in store.load(store.current()).seats] == ["", "2"]
        assert all(row.scores for row in store.contents.history() if row.winners)
        game_id = start(store)
    assert kept_aside(data) == [old]
    (data / files.DATABASE).unlink()
    with opened(data) as store:
        assert store.current() == game_id


@pytest.mark.parametrize("bit", range(5))
def test_one_flipped_bit_in_the_format_s_number_is_not_a_newer_version(frozen, bit):
    with closing(Store.read_only_copy(frozen / "data", GAMES)) as store:
        whole = described(store)
    tamper(frozen / "data", f"PRAGMA user_version = {read(frozen / 'backup.db').format ^ 1 << bit}")
    with opened(frozen / "data") as store:
        assert (described(store), "damaged" in store.notices[0]) == (whole, True)


def test_the_next_format_is_refused(frozen):
    tamper(frozen / "data", f"PRAGMA user_version = {sqlite.FORMAT + 1}")
    with pytest.raises(NewerData):
        FolderStore(frozen / "data", GAMES)


def test_an_upgrade_that_the_disk_refuses_leaves_the_old_file_whole(first):
    with full_disk(), opened(first / "data") as store:
        refused = store.unsaved
    found = read(first / "data" / files.DATABASE)
    assert (refused, found.format, found.is_sound) == (True, 1, True)
    with opened(first / "data") as store:
        assert holds(described(store), expected(first))


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE moves SET move = '2 hire general' WHERE number = 3",
        "UPDATE moves SET move = x'ff00' WHERE number = 3",
        "UPDATE moves SET game_id = 'x' || game_id WHERE number = 3",
        "UPDATE seats SET name = 'Anq' WHERE name = 'Ana'",
        "DELETE FROM games WHERE winners != ''",
        "UPDATE games SET house_rules = '[' WHERE winners != ''",
    ],
)
def test_format_1_has_no_checksums_and_is_checked_against_its_backup(first, sql):
    tamper(first / "data", sql)
    with opened(first / "data") as store:
        assert holds(described(store), expected(first))
        assert "damaged" in store.notices[0]


def test_a_format_1_backup_with_a_garbled_move_is_refused(first, tmp_path):
    tamper(first, "UPDATE moves SET move = 'oops' WHERE number = 3", file="backup.db")
    assert "damaged" in boomtable("restore", first / "backup.db", "--data", tmp_path / "new").err


def test_the_upgrade_puts_an_old_import_in_its_place(first):
    for file in (files.DATABASE, files.AUTOMATIC_BACKUP):
        sql = "UPDATE games SET date = '2024-05-01', played = 99 WHERE id = 'ee7275edf4cfb364'"
        tamper(first / "data", sql, file=file)
    with opened(first / "data") as store:
        years = [(game["setup"]["date"] or "")[:4] for game in described(store)["games"]]
        assert (list(filter(None, years)), store.notices) == (["2026", "2025", "2025", "2025", "2024"], [])


@contextmanager
def resumed(frozen, tmp_path, game=lambda _summary: True):
    """The table, on the latest unfinished game that is such."""
    with Evening(shutil.copytree(FIXTURES / frozen, tmp_path / "data")) as table:
        assert table.send(Resume(next(filter(game, unfinished_games(table.store))).id)) is None
        assert table.store.notices == []
        yield table


def finish_the_round(table):
    """Returns the card that the table turned over."""
    holder, before = table.state.boomy, len(table.moves)
    while table.live.turn != holder and not any("reveal" in move for move in table.moves[before:]):
        table.play(f"{table.live.turn} play left1")
    table.wait(8)
    return next(move for move in table.moves[before:] if "reveal" in move)


def test_format_1_opens_with_its_seats_and_a_stand_in_s_seal(tmp_path):
    with resumed("sealed/version-1", tmp_path) as table:
        assert table.live.seats == (Seat(2, 3, 4), Seat(1, 1, None, "easy"), Seat(4, 5, 6, guest="6"))
        assert finish_the_round(table) == "2 reveal left2"


def test_format_2_opens_with_its_phones_seats_a_seal_and_tokens_values(tmp_path):
    keys = json.loads(json.loads((FIXTURES / "sealed/version-2/private.json").read_bytes())["phones keys"])
    with resumed("sealed/version-2", tmp_path) as table:
        phones = [table.phone(key=key) for key in keys]
        assert [phone.own.seat for phone in phones] == [1, 2, 3]
        assert [[token.value for token in notes.tokens(table.live, seat)] for seat in (2, 3)] == [[6], [7]]
        assert finish_the_round(table) == "2 reveal copy"


@pytest.mark.parametrize(("key", "player"), [("live-fuse", "Eve"), ("noted-token", "Gil")])
def test_format_3_opens_with_its_secrets(tmp_path, key, player):
    with resumed("version-3/data", tmp_path, lambda game: player in game.setup.players) as table:
        holder = table.state.boomy
        assert table.phone(key=key).own.seat == holder
        if key == "live-fuse":
            verbs = {entry.move.verb for entry in table.live.entries}
            assert (table.live.setup.arrives, verbs >= {"join", "late", "fuse"}) == ((2,), True)
        else:
            assert [token.value for token in notes.tokens(table.live, holder)] == [6]
        assert finish_the_round(table) == f"{holder} reveal copy"
