import json

import pytest

from companion.storage.exporting import backup_bytes
from companion.storage.files import PRIVATE
from tests.cli.terminal import boomtable
from tests.storage.evenings import (
    commit,
    contents,
    full_disk,
    moves_of,
    opened,
    quiet_moves,
    start,
)

CODE = "a-code-for-this-table-alone"


def test_a_private_value_outlives_a_restart_until_it_is_removed(tmp_path):
    with opened(tmp_path) as store:
        commit(store, private={"code": CODE})
        commit(store, private={"key": "1"})
        commit(store, private={"key": None})
    with opened(tmp_path) as store:
        assert (store.private("code"), store.private("key"), store.settings()) == (CODE, None, {})
    assert (tmp_path / PRIVATE).stat().st_mode & 0o007 == 0


def test_no_backup_holds_it_and_no_restore_sets_it(tmp_path):
    with opened(tmp_path / "home") as store:
        commit(store, private={"code": CODE})
        game_id = start(store, moves=3)
        (tmp_path / "download").write_bytes(backup_bytes(store, lambda saved: saved))
    assert boomtable("backup", tmp_path / "backup", "--data", tmp_path / "home").status == 0
    assert boomtable("restore", tmp_path / "download", "--data", tmp_path / "away").status == 0
    assert [path.name for path, data in contents(tmp_path).items() if CODE.encode() in data] == [PRIVATE]
    with opened(tmp_path / "away") as store:
        assert (store.private("code"), moves_of(store, game_id)) == (None, quiet_moves(3))


def test_on_a_full_disk_it_holds_and_is_saved_later(tmp_path):
    with opened(tmp_path) as store:
        with full_disk():
            commit(store, private={"code": CODE})
            meanwhile = store.private("code"), store.unsaved, store.catch_up()
        assert (meanwhile, store.catch_up()) == ((CODE, True, False), True)
    with opened(tmp_path) as store:
        assert store.private("code") == CODE


HARMS = {
    "lost": lambda path: path.unlink(),
    "not text": lambda path: path.write_bytes(b"\xff{"),
    "a list": lambda path: path.write_text("[]"),
    "a number": lambda path: path.write_text('{"phones code": 7}'),
    "a changed letter": lambda path: path.write_text(path.read_text().replace("table", "tabla")),
}


@pytest.mark.parametrize("harm", HARMS.values(), ids=HARMS)
def test_a_lost_code_is_told_once(tmp_path, harm):
    with opened(tmp_path) as store:
        commit(store, private={"phones code": CODE})
    harm(tmp_path / PRIVATE)
    with opened(tmp_path) as store:
        assert (store.private("phones code"), "were lost" in store.notices[0]) == (None, True)
    with opened(tmp_path) as store:
        assert store.notices == []


def test_a_lost_file_that_had_nothing_of_phones_is_not_told(tmp_path):
    with opened(tmp_path) as store:
        commit(store, private={"revisions": "7"})
    (tmp_path / PRIVATE).unlink()
    with opened(tmp_path) as store:
        assert store.notices == []


def test_the_values_of_the_first_release_are_migrated_once(tmp_path):
    keys = {"k": [None, "", 0, -2], "l": ["p", "ana", 0, 1]}
    (tmp_path / PRIVATE).write_text(json.dumps({"phones runs": "4", "phones keys": json.dumps(keys)}))
    for _run in range(2):
        with opened(tmp_path) as store:
            assert json.loads(store.private("phones keys")) == {
                "k": [None, "", 0, "-2"],
                "l": ["p", "ana", 0, "1"],
            }
            assert (store.private("revisions"), store.private("phones runs")) == ("5000000000", None)
            commit(store, private={"phones on": "yes"})
