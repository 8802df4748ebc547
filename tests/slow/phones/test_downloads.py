import io
import zipfile

import pytest

from tests.cli.terminal import boomtable
from tests.slow.phones.table import SCORING, Served, eventually


@pytest.fixture
def table(tmp_path, no_rate_limit):
    with Served(tmp_path / "data") as table:
        table.asked = []
        table.phones.on_download = table.asked.append
        table.start("gobomb", 3, SCORING, explosions=1)
        table.play("2 score 3", "3 score 1")
        yield table


def download(table, what):
    phone = table.phone(page=True)
    assert phone.do("download", what=what) is None
    assert [message["type"] for message in phone.heard] == ["view", "notice"]
    eventually(lambda: table.asked).pop().answer(True)
    path = phone.until("download")["path"]
    status, headers, content = table.get(path)
    assert (status, headers["Content-Disposition"].split(";")[0]) == (200, "attachment")
    assert table.get(path)[0] == 404
    return content


def test_the_record_is_that_of_export(table, tmp_path):
    assert download(table, "record").decode() == boomtable("export", "--data", tmp_path / "data").out


def test_the_history_has_the_list_and_each_record(table):
    archive = zipfile.ZipFile(io.BytesIO(download(table, "history")))
    assert archive.namelist() == ["history.csv", "records/0001-gobomb.txt"]
    assert archive.read("records/0001-gobomb.txt").endswith(b"3 score 1\n")


def test_the_backup_restores_elsewhere_without_the_code(table, tmp_path):
    (tmp_path / "backup").write_bytes(content := download(table, "backup"))
    assert table.code.encode() not in content
    assert boomtable("restore", tmp_path / "backup", "--data", tmp_path / "other").status == 0
    assert '"finished"' in boomtable("history", "--json", "--data", tmp_path / "other").out


def test_a_no_gives_nothing_and_the_table_is_not_asked_again_at_once(table):
    phone = table.phone(page=True)
    phone.do("download", what="backup")
    assert phone.do("download", what="record") == "taken"
    table.asked.pop().answer(False)
    assert phone.next()["text"] == "The table did not allow that download."
    assert phone.do("download", what="backup") == "taken"
    assert table.asked == []


def test_with_no_screen_to_ask_there_is_no_download(table):
    table.phones.on_download = None
    assert table.phone(page=True).do("download", what="backup") == "illegal"
