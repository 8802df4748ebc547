import sqlite3
from argparse import Namespace
from contextlib import closing

import pytest

from companion.cli import machine
from companion.storage.files import DATABASE
from companion.storage.folder import FolderStore
from companion.system.computer import Finding, Level


@pytest.mark.parametrize(("level", "status"), [(Level.NOTE, 0), (Level.WARNING, 0), (Level.FAILURE, 1)])
def test_only_a_table_that_could_not_run_is_a_failure(monkeypatch, tmp_path, capsys, level, status):
    findings = [
        Finding("Display", Level.OK, "DSI-1."),
        Finding("Touch", level, "None\x1b[2J.", "Plug it in."),
    ]
    monkeypatch.setattr(machine, "check_machine", lambda *_, **__: findings)
    assert machine.doctor(Namespace(data=str(tmp_path), panel="auto", games={})) == status
    display, touch, _saved_games = capsys.readouterr().out.splitlines()
    assert display.split() == ["Display", "fine", "DSI-1."]
    assert touch.endswith("Plug it in.")
    assert "\x1b" not in touch


def test_this_machine_gets_a_line_for_each_subject(tmp_path, capsys):
    machine.doctor(Namespace(data=str(tmp_path), panel="none", games={}))
    lines = capsys.readouterr().out.splitlines()
    report = {line.partition("  ")[0]: line for line in lines}
    assert report.keys() >= {"Display", "Touch", "GPIO", "Sound", "Service", "Hotspot", "Saved games"}
    assert str(tmp_path) in report["Data"]


def test_a_damaged_database_is_reported_and_left_as_it_is(tmp_path):
    (tmp_path / DATABASE).write_bytes(b"rubbish" * 1000)
    assert machine.check_saved_games(tmp_path, {})[0].level is Level.WARNING
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"rubbish" * 1000]


def test_data_from_a_newer_version_would_stop_the_table(tmp_path):
    with closing(FolderStore(tmp_path, {})):
        assert machine.check_saved_games(tmp_path, {})[0].level is Level.OK
    with closing(sqlite3.connect(tmp_path / DATABASE)) as database:
        database.execute("PRAGMA user_version = 999")
    assert machine.check_saved_games(tmp_path, {})[0].level is Level.FAILURE
