"""Files for a phone to keep: each needs a yes at the table, and none holds a live secret."""

import io
import zipfile

import pytest

from companion.clients.phones import room
from tests.cli.terminal import boomtable
from tests.slow.phones.table import SCORING, Served, eventually

KEY = "b" * 32


@pytest.fixture
def table(tmp_path, no_rate_limit):
    with Served(tmp_path / "data") as table:
        table.start("gobomb", 3, SCORING, explosions=1)
        yield table


@pytest.fixture
def finished(table):
    table.play("2 score 3", "3 score 1")
    return table


def path_for(phone):
    while not phone.own["file"]:
        phone.next()
    return phone.own["file"]["path"]


def download(table, what):
    phone = table.phone(page=True)
    assert phone.do("download", what=what) is None
    assert phone.own["file"] is None
    assert table.answer(True).startswith("A phone with no seat asks")
    status, headers, content = table.get(path_for(phone))
    assert (status, headers["Content-Disposition"].split(";")[0]) == (200, "attachment")
    return content


def test_the_record_is_that_of_export(finished, tmp_path):
    assert download(finished, "record").decode() == boomtable("export", "--data", tmp_path / "data").out


def test_the_history_has_the_list_and_each_record(finished):
    archive = zipfile.ZipFile(io.BytesIO(download(finished, "history")))
    assert archive.namelist() == ["history.csv", "records/0001-gobomb.txt"]
    assert archive.read("history.csv").startswith("\N{BYTE ORDER MARK}".encode())
    assert archive.read("records/0001-gobomb.txt").endswith(b"3 score 1\n")


def test_the_backup_restores_elsewhere_without_the_code(finished, tmp_path):
    (tmp_path / "backup").write_bytes(content := download(finished, "backup"))
    assert finished.code.encode() not in content
    assert boomtable("restore", tmp_path / "backup", "--data", tmp_path / "other").status == 0
    assert '"finished"' in boomtable("history", "--json", "--data", tmp_path / "other").out


def test_no_download_holds_a_hidden_total_a_tokens_value_or_a_seal(table):
    bo = table.phone(2, page=True)
    assert bo.do("enter", offer=bo.own["tokens"][0]["id"], number=17) is bo.do("move", "2 score 17") is None
    assert download(table, "record").endswith(b"1 reveal left1\n")
    history = zipfile.ZipFile(io.BytesIO(download(table, "history")))
    assert history.read("records/0001-gobomb.txt").endswith(b"1 reveal left1\n")
    table.start("gobomb", 3)
    assert table.phone(1).do("seal", "1 reveal right1") is None
    backup = download(table, "backup")
    assert b"1 reveal left1" in backup
    assert [secret for secret in (b"score 17", b'"17"', b"reveal right1") if secret in backup] == []


def test_the_question_names_who_asks_and_outlasts_a_move_and_a_lost_link(table, monkeypatch):
    phone = table.phone(2, page=True, key=KEY)
    phone.do("download", what="record")
    phone.close()
    table.play("3 score 1")
    assert table.answer(True).startswith("Bo’s phone asks")
    path = path_for(table.phone(page=True, key=KEY))
    assert [table.get(path)[0] for _ in range(2)] == [200, 200]
    assert table.phone(3, page=True).own["file"] is None


def test_the_link_ends_after_its_time(table, monkeypatch):
    monkeypatch.setattr(room, "LINK_SECONDS", 0.05)
    phone = table.phone(page=True)
    phone.do("download", what="record")
    table.answer(True)
    path = path_for(phone)
    eventually(lambda: table.get(path)[0] == 404)


def test_a_no_gives_nothing_and_the_table_is_not_asked_again_at_once(table):
    phone = table.phone(page=True)
    phone.do("download", what="backup")
    table.answer(False)
    assert phone.do("download", what="backup") == "taken"
    assert (phone.own["question"]["verdict"], phone.own["file"], table.view.question) == (
        "refused",
        None,
        None,
    )


def test_a_yes_to_another_question_gives_no_download(table):
    table.phone(2)
    phone = table.phone(page=True)
    assert phone.do("download", what="backup") is phone.do("claim", number=2) is None
    assert table.answer(True) == "A phone asks for Bo’s seat."
    phone.sync()
    assert (phone.view["seat"], phone.own["file"]) == (2, None)
