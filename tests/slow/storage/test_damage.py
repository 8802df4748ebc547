import random
import shutil
from contextlib import closing
from unittest.mock import patch

import pytest

from companion.games import GAMES
from companion.storage import automatic_backup
from companion.storage.automatic_backup import COMMITS_BETWEEN_BACKUPS
from companion.storage.files import AUTOMATIC_BACKUP, DATABASE, OLDER_BACKUPS, AlreadyOpen
from companion.storage.folder import READ_AT_START, FolderStore
from companion.storage.history import all_games, past_games
from companion.storage.model import PlayedMove, Progress, plain_seats
from companion.storage.players import add_player
from companion.storage.sqlite import FORMAT
from companion.storage.store import Store
from tests.cli.terminal import boomtable
from tests.storage.evenings import (
    RACE,
    commit,
    contents,
    create,
    everything,
    full_disk,
    kept_aside,
    moves_of,
    opened,
    play,
    quiet_moves,
    start,
    tamper,
    won_by,
)

PAGE = 4096
EVERY_BACKUP = (AUTOMATIC_BACKUP, *OLDER_BACKUPS)


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    folder = tmp_path_factory.mktemp("season")
    dice = random.Random(0)
    with patch("tests.storage.evenings.new_id", lambda: dice.randbytes(8).hex()), opened(folder) as store:
        add_player(store, "Ana", 1, 2)
        commit(store, settings={"mute": True})
        won_by(store, 2)
        for length in range(20, 60):
            create(
                store,
                RACE.setup(("Ana", "Bo")),
                plain_seats(2),
                map(PlayedMove, quiet_moves(length)),
                Progress(9),
            )
        return folder, everything(store)


@pytest.fixture
def folder(season, tmp_path):
    return shutil.copytree(season[0], tmp_path / "data")


def remove_backups(folder):
    for name in EVERY_BACKUP:
        (folder / name).unlink(missing_ok=True)


def with_a_stale_backup(folder, first, later):
    """The backup has the `first` moves only."""
    with opened(folder) as store:
        game_id = start(store, moves=first)
    stale = (folder / AUTOMATIC_BACKUP).read_bytes()
    with opened(folder) as store:
        play(store, game_id, *quiet_moves(first + later)[first:])
    (folder / AUTOMATIC_BACKUP).write_bytes(stale)
    return game_id


HARMS = {
    "empty": lambda data: b"",
    "cut in the header": lambda data: data[:50],
    "cut in half": lambda data: data[: len(data) // 2],
    "a page short": lambda data: data[:-PAGE],
    "garbage": lambda data: random.Random(1).randbytes(len(data)),
    "zeroed after the first page": lambda data: data[:PAGE].ljust(len(data), b"\0"),
    "another program's": lambda data: data[:68] + b"Else" + data[72:],
}


@pytest.mark.parametrize("harm", HARMS.values(), ids=HARMS)
def test_a_damaged_file_is_kept_aside_and_everything_is_restored(season, folder, harm):
    damaged = harm((folder / DATABASE).read_bytes())
    (folder / DATABASE).write_bytes(damaged)
    with opened(folder) as store:
        assert everything(store) == season[1]
        assert "recovered" in store.notices[0]
        assert not store.unsaved
    assert damaged in kept_aside(folder)
    with opened(folder) as store:
        assert (everything(store), store.notices) == (season[1], [])


def test_a_missing_file_comes_back_from_the_backup(season, folder):
    (folder / DATABASE).unlink()
    with opened(folder) as store:
        assert everything(store) == season[1]
        assert len(store.notices) == 1


def test_whichever_page_is_lost_no_game_is(season, tmp_path):
    data = (season[0] / DATABASE).read_bytes()
    for offset in range(0, len(data), PAGE):
        folder = shutil.copytree(season[0], tmp_path / str(offset))
        (folder / DATABASE).write_bytes(data[:offset] + b"\xa5" * PAGE + data[offset + PAGE :])
        with opened(folder) as store:
            assert everything(store) == season[1]
            play(store, store.current(), "1 set gold 7")
            assert not store.unsaved


@pytest.mark.parametrize("seed", range(12))
def test_stray_bytes_never_stop_play(folder, seed):
    dice = random.Random(seed)
    for file in (DATABASE, AUTOMATIC_BACKUP)[: 1 + seed % 2]:
        data = bytearray((folder / file).read_bytes())
        for _ in range(dice.choice([3, 30, 300])):
            data[dice.randrange(100, len(data))] = dice.randrange(256)
        (folder / file).write_bytes(data)
    with opened(folder) as store:
        everything(store)
        for summary in all_games(store):
            commit(store, abandoned=summary.id)
        store.automatic_backup.wait()
        game_id = start(store, moves=3)
    with opened(folder) as store:
        assert moves_of(store, game_id) == quiet_moves(3)


def test_damage_that_spoils_no_row_is_found_too(season, folder):
    data = (folder / DATABASE).read_bytes()
    (folder / DATABASE).write_bytes(data[:36] + (7).to_bytes(4) + data[40:])  # the count of free pages
    with opened(folder) as store:
        assert (everything(store), "all of it was recovered" in store.notices[0]) == (season[1], True)


def test_damage_under_an_open_table_loses_nothing(season, folder):
    with opened(folder) as store:
        tamper(folder, "DROP TABLE games")
        game_id = start(store, moves=2)
        assert (store.unsaved, "all of it was recovered" in store.notices[0]) == (False, True)
    with opened(folder) as store:
        assert (len(all_games(store)), moves_of(store, game_id), store.notices) == (42, quiet_moves(2), [])


def test_without_a_backup_what_is_still_in_the_file_is_saved(folder):
    remove_backups(folder)
    (folder / DATABASE).write_bytes((folder / DATABASE).read_bytes()[:-PAGE])
    with opened(folder) as store:
        assert len(all_games(store)) > 30
        assert store.settings() == {"mute": True}
        assert "recovered from it" in store.notices[0]


def test_with_both_files_garbage_play_starts_afresh(folder):
    remove_backups(folder)
    (folder / DATABASE).write_text("one")
    (folder / AUTOMATIC_BACKUP).write_text("two")
    with opened(folder) as store:
        assert "no game could be recovered" in store.notices[0]
        start(store)
    assert sorted(kept_aside(folder)) == [b"one", b"two"]


def test_moves_newer_than_the_backup_are_taken_from_the_damaged_file(tmp_path):
    game_id = with_a_stale_backup(tmp_path, 4, 5)
    tamper(tmp_path, "DROP TABLE settings")
    with opened(tmp_path) as store:
        assert store.settings() == {}
        assert moves_of(store, game_id) == quiet_moves(9)


def test_an_older_copy_of_the_database_is_brought_up_to_date(tmp_path):
    with opened(tmp_path / "running") as store:
        game_id = start(store, moves=3)
    old = (tmp_path / "running" / DATABASE).read_bytes()
    with opened(tmp_path / "running") as store:
        play(store, game_id, *quiet_moves(8)[3:])
    (tmp_path / "running" / DATABASE).write_bytes(old)
    with opened(tmp_path / "running") as store:
        assert moves_of(store, game_id) == quiet_moves(8)
        assert "older than its automatic backup" in store.notices[0]


@pytest.mark.parametrize("is_kin", [True, False])
def test_a_sound_database_that_was_copied_in_stands(tmp_path, is_kin):
    here, there = tmp_path / "here", tmp_path / "there"
    with opened(here) as store:
        start(store, moves=2)
    if is_kin:
        shutil.copytree(here, there)
    with opened(there) as store:
        play(store, store.current() or start(store, moves=2), "2 fire 1")
        theirs = everything(store)
    with opened(here) as store:
        play(store, store.current(), *quiet_moves(9)[2:])
    overruled = (here / AUTOMATIC_BACKUP).read_bytes()
    shutil.copy(there / DATABASE, here)
    assert "damaged" not in boomtable("doctor", "--panel", "none", "--data", here).out
    with opened(here) as store:
        assert (everything(store), "has other play in it" in store.notices[0]) == (theirs, True)
    assert kept_aside(here) == [overruled]
    (here / DATABASE).write_text("garbage")
    with opened(here) as store:
        assert everything(store) == theirs


REMOVALS = {
    "the folder": shutil.rmtree,
    "the database": lambda folder: (folder / DATABASE).unlink(),
    "its log": lambda folder: (folder / f"{DATABASE}-wal").unlink(),
    "its contents": lambda folder: (folder / DATABASE).write_bytes(b""),
}


@pytest.mark.parametrize("plays_on", [True, False])
@pytest.mark.parametrize("removal", REMOVALS)
def test_files_removed_under_an_open_table_are_written_again(season, folder, tmp_path, removal, plays_on):
    with opened(folder) as store:
        commit(store, private={"phones code": "1234"})
        store.automatic_backup.wait()
        REMOVALS[removal](folder)
        if plays_on:
            play(store, store.current(), "1 set gold 7")
        else:
            store.catch_up()
        assert (store.unsaved, bool(store.notices)) == (False, removal != "its log")
        with pytest.raises(AlreadyOpen):
            FolderStore(folder, GAMES)
        store.automatic_backup.wait()
        held, after_a_cut = everything(store), shutil.copytree(folder, tmp_path / "cut")
    with opened(after_a_cut) as store:
        assert (everything(store), store.private("phones code"), store.notices) == (held, "1234", [])
        assert len(held[0]) == len(season[1][0])


def test_a_folder_that_cannot_be_made_again_is_not_saved(folder):
    with opened(folder) as store:
        shutil.rmtree(folder)
        folder.touch()
        play(store, store.current(), "1 set gold 7")
        assert store.unsaved
        folder.unlink()
        assert store.catch_up()


@pytest.mark.parametrize("harm", [None, b"", bytes(9999)], ids=["missing", "empty", "zeroed"])
def test_a_log_that_is_lost_in_a_power_cut_had_no_moves(tmp_path, harm):
    with opened(tmp_path / "running") as store:
        game_id = start(store, moves=8)
        store.automatic_backup.wait()
        log = shutil.copytree(tmp_path / "running", tmp_path / "cut") / f"{DATABASE}-wal"
    log.unlink() if harm is None else log.write_bytes(harm)
    with opened(tmp_path / "cut") as store:
        assert (moves_of(store, game_id), store.notices) == (quiet_moves(8), [])


@pytest.mark.parametrize("read_at_start", [0, READ_AT_START])
def test_a_log_that_is_lost_before_its_checkpoint_is_told_once(tmp_path, monkeypatch, read_at_start):
    monkeypatch.setattr("companion.storage.folder.READ_AT_START", read_at_start)
    with opened(tmp_path / "running") as store:
        game_id = start(store, moves=2)
        store.automatic_backup.wait()
        with patch.object(store, "checkpoint"):
            play(store, game_id, "2 funds")
        (shutil.copytree(tmp_path / "running", tmp_path / "cut") / f"{DATABASE}-wal").unlink()
    for told in (True, False):
        with opened(tmp_path / "cut") as store:
            assert (moves_of(store, game_id), "missing" in str(store.notices)) == (quiet_moves(2), told)


@pytest.mark.parametrize("bit", [0, 1, 2, 3, 4, 9, 30, 31])
def test_one_flipped_bit_in_the_format_s_number_is_damage(season, folder, bit):
    data = (folder / DATABASE).read_bytes()
    (folder / DATABASE).write_bytes(data[:60] + (FORMAT ^ 1 << bit).to_bytes(4) + data[64:])
    with opened(folder) as store:
        assert (everything(store), "all of it was recovered" in store.notices[0]) == (season[1], True)


class TestALargeHistory:
    """Its past games are read after the start."""

    @pytest.fixture(autouse=True)
    def _large(self, monkeypatch):
        monkeypatch.setattr("companion.storage.folder.READ_AT_START", 0)

    def test_play_begins_without_them_and_loses_none(self, season, folder):
        with opened(folder) as store:
            play(store, store.current(), "1 set gold 7")
            new = start(store, moves=2)
            assert (len(store.head.games), store.settings()) == (2, {"mute": True})
            held = everything(store)
        assert (held[0][0].id, held[0][2:]) == (new, season[1][0][1:])
        with closing(Store.read_only_copy(folder, GAMES)) as store:
            assert (everything(store), store.notices) == (held, [])

    def test_one_of_them_can_be_deleted_or_taken_up_at_once(self, season, folder):
        for change in ({"deleted": season[1][0][5].id}, {"current": season[1][0][6].id}):
            with opened(folder) as store:
                commit(store, **change)
        with opened(folder) as store:
            assert (len(all_games(store)), store.current(), store.notices) == (40, season[1][0][6].id, [])

    def test_damage_to_one_is_found_and_mended_a_moment_later(self, season, folder):
        tamper(folder, "UPDATE games SET seats = replace(seats, 'Ana', 'Anq') WHERE winners != ''")
        with opened(folder) as store:
            play(store, store.current(), "1 set gold 7")
            assert store.notices == []
            assert store.catch_up()
            assert "recovered" in store.notices[0]
            held = everything(store)
        assert (held[0][1:], str(held[0][0].entries[-1].move)) == (season[1][0][1:], "1 set gold 7")
        with opened(folder) as store:
            assert (everything(store), store.notices) == (held, [])

    def test_they_outlive_their_folder(self, season, folder):
        with opened(folder) as store:
            shutil.rmtree(folder)
            play(store, store.current(), "1 set gold 7")
        with opened(folder) as store:
            assert everything(store)[0][1:] == season[1][0][1:]


def test_the_backup_follows_a_game_in_progress(tmp_path):
    with opened(tmp_path / "running") as store:
        game_id = start(store, moves=COMMITS_BETWEEN_BACKUPS)
        store.automatic_backup.wait()
        (tmp_path / "after").mkdir()
        shutil.copy(tmp_path / "running" / AUTOMATIC_BACKUP, tmp_path / "after")
    with opened(tmp_path / "after") as store:
        assert moves_of(store, game_id) == quiet_moves(COMMITS_BETWEEN_BACKUPS)


def test_a_damaged_backup_is_made_anew(season, folder):
    (folder / AUTOMATIC_BACKUP).write_text("garbage")
    with opened(folder) as store:
        assert store.notices == []
    assert kept_aside(folder) == [b"garbage"]
    (folder / DATABASE).write_text("garbage")
    with opened(folder) as store:
        assert everything(store) == season[1]


def test_a_deleted_game_stays_deleted(tmp_path):
    with opened(tmp_path) as store:
        kept, deleted = start(store), start(store)
        commit(store, deleted=deleted)
    (tmp_path / DATABASE).write_text("garbage")
    with opened(tmp_path) as store:
        assert [summary.id for summary in all_games(store)] == [kept]


def test_an_older_generation_steps_in_when_both_newer_files_are_lost(tmp_path, monkeypatch):
    monkeypatch.setattr(automatic_backup, "COMMITS_BETWEEN_GENERATIONS", gap := 30)
    with opened(tmp_path) as store:
        game_id = start(store, moves=2)
        for number in range(2 * gap + 2 * COMMITS_BETWEEN_BACKUPS):
            commit(store, settings={"count": number})
            store.automatic_backup.wait()
    counts = []
    for name in (DATABASE, *EVERY_BACKUP[:-1]):
        (tmp_path / name).write_text("garbage")
        with closing(Store.read_only_copy(tmp_path, GAMES)) as store:
            assert (moves_of(store, game_id), bool(store.notices)) == (quiet_moves(2), True)
            counts.append(store.settings()["count"])
    assert counts[0] == number > counts[1] >= counts[2] + gap


BAD_GAMES = [
    "UPDATE games SET moves = replace(substr(moves, 1, 20), '1 build', '1 bxild') || substr(moves, 21)",
    "UPDATE games SET seats = replace(seats, 'Ana', 'Anq')",
    "UPDATE games SET seats = x'ff00'",
    "UPDATE games SET house_rules = '['",
    "UPDATE games SET game = 'r@ce'",
    "UPDATE games SET winners = '1'",
]


@pytest.mark.parametrize("later", [0, 4], ids=["fresh backup", "stale backup"])
@pytest.mark.parametrize("sql", BAD_GAMES)
def test_a_bad_game_is_mended_from_the_backup(tmp_path, sql, later):
    game_id = with_a_stale_backup(tmp_path, 6, later)
    tamper(tmp_path, sql)
    with opened(tmp_path) as store:
        assert (moves_of(store, game_id), store.current()) == (quiet_moves(6 + later), game_id)
        assert "all of it was recovered" in store.notices[0]
    with opened(tmp_path) as store:
        assert (store.load(game_id).setup.players, store.notices) == (("Ana", "Bo"), [])


def test_a_row_that_is_gone_is_missed(tmp_path):
    game_id = with_a_stale_backup(tmp_path, 6, 0)
    tamper(tmp_path, "DELETE FROM games")
    with opened(tmp_path) as store:
        assert (moves_of(store, game_id), bool(store.notices)) == (quiet_moves(6), True)


def test_a_bad_move_that_the_backup_lacks_takes_the_game_back_and_says_so(tmp_path):
    game_id = with_a_stale_backup(tmp_path, 2, 8)
    tamper(tmp_path, "UPDATE games SET moves = replace(moves, '2 build', '2 funds')")
    damaged = (tmp_path / DATABASE).read_bytes()
    with opened(tmp_path) as store:
        assert moves_of(store, game_id) == quiet_moves(2)
        assert "check its last moves" in store.notices[0]
    assert damaged in kept_aside(tmp_path)


def test_a_game_past_mending_is_kept_aside_and_the_others_stay(tmp_path):
    with opened(tmp_path) as store:
        good, bad = won_by(store, 1), won_by(store, 2)
    remove_backups(tmp_path)
    tamper(tmp_path, "UPDATE games SET house_rules = '?' WHERE id = ?", bad)
    with opened(tmp_path) as store:
        assert [summary.id for summary in past_games(store)] == [good]
        assert "1 saved game was too damaged to open." in store.notices
    assert bad.encode() in kept_aside(tmp_path)[0]


@pytest.mark.parametrize("file", [DATABASE, AUTOMATIC_BACKUP])
def test_the_doctor_warns_of_one_changed_letter(folder, file):
    tamper(folder, "UPDATE players SET name = 'Anq'", file=file)
    assert "The database is damaged." in boomtable("doctor", "--panel", "none", "--data", folder).out
    with opened(folder):
        pass
    assert "They can be read." in boomtable("doctor", "--panel", "none", "--data", folder).out


def test_damage_on_a_full_disk_is_mended_in_memory_and_written_later(season, folder):
    (folder / DATABASE).write_text("garbage")
    with full_disk():
        store = FolderStore(folder, GAMES)
        seen = everything(store), store.unsaved
        game_id = start(store, moves=2)
    with closing(store):
        assert seen == (season[1], True)
        assert store.catch_up()
    assert kept_aside(folder) == [b"garbage"]
    with opened(folder) as store:
        assert (len(all_games(store)), moves_of(store, game_id)) == (42, quiet_moves(2))


def test_a_reader_sees_through_damage_and_changes_nothing(season, folder):
    (folder / DATABASE).write_text("garbage")
    before = contents(folder)
    with closing(Store.read_only_copy(folder, GAMES)) as store:
        assert everything(store) == season[1]
    assert contents(folder) == before
