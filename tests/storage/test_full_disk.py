import shutil
from contextlib import closing

from companion.games import GAMES
from companion.storage.files import DATABASE
from companion.storage.history import all_games
from companion.storage.model import Progress
from companion.storage.players import add_player, saved_players
from companion.storage.store import Store
from tests.storage.evenings import full_disk, moves_of, opened, play, quiet_moves, start, won_by


def on_disk(folder):
    return closing(Store.read_only_copy(folder, GAMES))


def test_play_goes_on_and_saving_catches_up(tmp_path):
    with opened(tmp_path) as store:
        doomed, game_id = start(store), start(store, moves=2)
        with full_disk():
            play(store, game_id, *quiet_moves(7)[2:])
            store.save(game_id, Progress(5))
            store.delete(doomed)
            rematch = won_by(store, 1)
            store.set_setting("mute", True)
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


def test_closing_makes_a_last_try(tmp_path):
    with opened(tmp_path) as store, full_disk():
        game_id = start(store, moves=3)
    with on_disk(tmp_path) as disk:
        assert moves_of(disk, game_id) == quiet_moves(3)


def test_the_first_start_on_a_full_disk(tmp_path):
    with full_disk():
        store = Store.open(tmp_path, GAMES)
        game_id = start(store, moves=3)
    with closing(store):
        assert store.unsaved
        assert store.catch_up()
    with on_disk(tmp_path) as disk:
        assert (moves_of(disk, game_id), disk.notices) == (quiet_moves(3), [])


def test_a_full_disk_after_a_power_cut_still_has_the_moves_in_the_log(tmp_path):
    with opened(tmp_path / "running") as store:
        game_id = start(store, moves=4)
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
