from argparse import Namespace

import pytest

from companion.cli import doctor
from companion.machine.health import Finding, Level


@pytest.mark.parametrize(("level", "status"), [(Level.NOTE, 0), (Level.WARNING, 0), (Level.FAILURE, 1)])
def test_only_a_table_that_could_not_run_is_a_failure(monkeypatch, capsys, level, status):
    findings = [
        Finding("Display", Level.OK, "DSI-1."),
        Finding("Touch", level, "None\x1b[2J.", "Plug it in."),
    ]
    monkeypatch.setattr(doctor, "check_machine", lambda *_, **__: findings)
    assert doctor.run(Namespace(data="data", panel="auto")) == status
    display, touch = capsys.readouterr().out.splitlines()
    assert display.split() == ["Display", "fine", "DSI-1."]
    assert touch.endswith("Plug it in.")
    assert "\x1b" not in touch


def test_this_machine_gets_a_line_for_each_subject(tmp_path, capsys):
    doctor.run(Namespace(data=str(tmp_path), panel="none"))
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == 7
    assert str(tmp_path) in lines[5]
