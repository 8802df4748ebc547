import shutil
from contextlib import closing
from unittest.mock import patch

from companion.games import GAMES
from companion.storage.files import DATABASE
from companion.storage.folder import FolderStore
from companion.storage.history import all_games
from companion.storage.players import add_player, saved_players
from companion.storage.store import Store
from tests.cli.terminal import boomtable
from tests.storage.evenings import (
    commit,
    full_disk,
    moves_of,
    opened,
    play,
    quiet_moves,
    start,
    undo_to,
    won_by,
)


def on_disk(folder):
    return closing(Store.read_only_copy(folder, GAMES))


def test_play_goes_on_and_saving_catches_up(tmp_path):
    with opened(tmp_path) as store:
        doomed, game_id = start(store), start(store, moves=2)
        with full_disk():
            play(store, game_id, *quiet_moves(7)[2:])
            undo_to(store, game_id, 5)
            commit(store, deleted=doomed)
            rematch = won_by(store, 1)
            commit(store, settings={"mute": True})
            ana = add_player(store, "Ana", 0, 0)
            meanwhile = store.unsaved, store.catch_up(), moves_of(store, game_id)
        assert meanwhile == (True, False, quiet_moves(7))
        assert store.catch_up()
        assert (store.unsaved, store.notices) == (False, [])
        with on_disk(tmp_path) as disk:
            assert [(game.id, game.progress.cursor) for game in all_games(disk)] == [
                (rematch, 1),
                (game_id, 5),
            ]
            assert (disk.settings(), saved_players(disk)) == ({"mute": True}, [ana])


def test_a_command_beside_a_table_that_cannot_save_says_so(tmp_path):
    folder = tmp_path / "data"
    commands = [["export"], ["history"], ["backup", tmp_path / "backup"]]
    with opened(folder) as store:
        game_id = start(store, moves=2)
        with full_disk():
            play(store, game_id, "2 funds")
        assert all("may be missing" in boomtable(*words, "--data", folder).err for words in commands)
        assert "cannot save" in boomtable("doctor", "--panel", "none", "--data", folder).out
        store.catch_up()
        assert [boomtable(*words, "--data", folder).err for words in commands] == [""] * 3


def test_memory_holds_each_unsaved_game_once(tmp_path):
    with opened(tmp_path) as store, full_disk():
        start(store, moves=40)
        assert len(store._missed) == len(["the game", "the state"])


def test_closing_makes_a_last_try(tmp_path):
    with opened(tmp_path) as store, full_disk():
        game_id = start(store, moves=3)
    with on_disk(tmp_path) as disk:
        assert moves_of(disk, game_id) == quiet_moves(3)


def test_the_first_start_on_a_full_disk(tmp_path):
    with full_disk():
        store = FolderStore(tmp_path, GAMES)
        game_id = start(store, moves=3)
    with closing(store):
        assert store.unsaved
        assert store.catch_up()
    with on_disk(tmp_path) as disk:
        assert (moves_of(disk, game_id), disk.notices) == (quiet_moves(3), [])


def test_a_full_disk_after_a_power_cut_still_has_the_moves_in_the_log(tmp_path):
    with opened(tmp_path / "running") as store:
        game_id = start(store, moves=3)
        with patch.object(store, "checkpoint"):
            play(store, game_id, quiet_moves(4)[3])
        (tmp_path / "cut").mkdir()
        for name in (DATABASE, f"{DATABASE}-wal"):
            shutil.copy(tmp_path / "running" / name, tmp_path / "cut")
    with full_disk(), opened(tmp_path / "cut") as store:
        seen = moves_of(store, game_id), store.unsaved, store.notices
    assert seen == (quiet_moves(4), True, [])


def test_a_folder_that_comes_late_keeps_its_games_and_gains_the_new(tmp_path):
    with opened(tmp_path / "drive" / "data") as store:
        old = start(store, moves=2)
    (tmp_path / "mount").touch()
    with opened(tmp_path / "mount" / "data") as store:
        new = start(store, moves=3)
        assert not store.catch_up()
        (tmp_path / "mount").unlink()
        (tmp_path / "drive").rename(tmp_path / "mount")
        assert store.catch_up()
        assert [game.id for game in all_games(store)] == [new, old]
