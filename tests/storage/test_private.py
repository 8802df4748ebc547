import pytest

from companion.storage.files import PRIVATE
from companion.storage.transfer import backup_bytes
from tests.cli.terminal import boomtable
from tests.storage.evenings import contents, full_disk, moves_of, opened, quiet_moves, start

CODE = "a-code-for-this-table-alone"


def test_a_private_value_outlives_a_restart_until_it_is_removed(tmp_path):
    with opened(tmp_path) as store:
        store.set_private("code", CODE)
        store.set_private("key", "1")
        store.set_private("key", None)
    with opened(tmp_path) as store:
        assert (store.private("code"), store.private("key"), store.settings()) == (CODE, None, {})
    assert (tmp_path / PRIVATE).stat().st_mode & 0o007 == 0


def test_no_backup_holds_it_and_no_restore_sets_it(tmp_path):
    with opened(tmp_path / "home") as store:
        store.set_private("code", CODE)
        game_id = start(store, moves=3)
        (tmp_path / "download").write_bytes(backup_bytes(store))
    assert boomtable("backup", tmp_path / "backup", "--data", tmp_path / "home").status == 0
    assert boomtable("restore", tmp_path / "download", "--data", tmp_path / "away").status == 0
    assert [path.name for path, data in contents(tmp_path).items() if CODE.encode() in data] == [PRIVATE]
    with opened(tmp_path / "away") as store:
        assert (store.private("code"), moves_of(store, game_id)) == (None, quiet_moves(3))


def test_on_a_full_disk_it_holds_and_is_saved_later(tmp_path):
    with opened(tmp_path) as store:
        with full_disk():
            store.set_private("code", CODE)
            meanwhile = store.private("code"), store.unsaved, store.catch_up()
        assert (meanwhile, store.catch_up()) == ((CODE, True, False), True)
    with opened(tmp_path) as store:
        assert store.private("code") == CODE


@pytest.mark.parametrize("garbage", [b"\xff{", b"[]", b'{"code": 7}'])
def test_a_garbled_file_holds_nothing(tmp_path, garbage):
    (tmp_path / PRIVATE).write_bytes(garbage)
    with opened(tmp_path) as store:
        assert store.private("code") is None
