"""The faults of a real evening, on the real program."""

import ctypes
import json
import os
import resource
import shutil
import subprocess
import sys
from contextlib import contextmanager
from datetime import datetime
from unittest.mock import Mock, patch

import pytest

from companion.storage.files import AUTOMATIC_BACKUP, DATABASE
from tests.cli.terminal import PROGRAM, ROOT, Ran, boomtable, launch, read_until
from tests.storage.evenings import contents, kept_aside, tamper

LIBC = ctypes.CDLL(None)
NOBODY = 65534
OPENING = "1 funds\n1 build\n2 funds\n"


def run(*argv, typed="", **options):
    ran = subprocess.run([*PROGRAM, *map(str, argv)], input=typed, capture_output=True, text=True, **options)
    return Ran(ran.returncode, ran.stdout, ran.stderr)


def exported_moves(folder):
    return boomtable("export", "--data", folder).out.partition("\n\n")[2]


def type_move(table, move, awaited="Moves:"):
    table.stdin.write(f"{move}\n".encode())
    table.stdin.flush()
    return read_until(table, awaited)


@contextmanager
def open_table(folder, *game, **options):
    with launch("play", *game, "--data", folder, "--panel", "none", **options) as table:
        read_until(table, "Type a move")
        yield table


@pytest.fixture
def folder(tmp_path):
    """A game three moves in."""
    boomtable("play", "race", "Ana", "Bo", "--data", tmp_path / "data", "--panel", "none", typed=OPENING)
    return tmp_path / "data"


@pytest.fixture(scope="module")
def without_privileges():
    """Options for a process that file modes can stop, which root's usually are not."""
    if os.geteuid():
        return {}
    try:
        subprocess.run([*PROGRAM, "--version"], check=True, capture_output=True, preexec_fn=obey_file_modes)
    except subprocess.SubprocessError:
        pytest.skip("root cannot give up its rights here")
    return {"preexec_fn": obey_file_modes}


def obey_file_modes():
    drop_capability, dac_override, dac_read_search = 24, 1, 2
    for capability in (dac_override, dac_read_search):
        assert LIBC.prctl(drop_capability, capability, 0, 0, 0) == 0


def set_modes(folder, mode):
    for path in folder.iterdir():
        path.chmod(mode & 0o666)
    folder.chmod(mode)


def test_killed_200_times_it_keeps_every_outcome_shown(tmp_path):
    command = [sys.executable, "-m", "tests.slow.storage.power_cuts", tmp_path, "200"]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert ran.stdout.startswith("200 kills")


@pytest.mark.parametrize(
    "harm", [lambda data: data[:9000], lambda data: b"garbage" * 999], ids=["cut", "garbage"]
)
def test_it_starts_on_a_damaged_file_and_says_so(folder, harm):
    damaged = harm((folder / DATABASE).read_bytes())
    (folder / DATABASE).write_bytes(damaged)
    ran = run("play", "--data", folder, "--panel", "none", typed="2 build\n")
    assert (ran.status, ran.err) == (0, "")
    assert "recovered" in ran.out
    assert (exported_moves(folder), kept_aside(folder)) == (OPENING + "2 build\n", [damaged])


def test_it_starts_on_a_bad_game_and_says_so(folder):
    tamper(folder, "UPDATE games SET moves = replace(moves, '2 funds', '2 build')")
    ran = run("play", "--data", folder, "--panel", "none", typed="2 build\n")
    assert "damaged, and all of it was recovered" in ran.out
    assert exported_moves(folder) == OPENING + "2 build\n"


def test_damage_after_a_kill_spares_the_moves_in_the_log(folder):
    with open_table(folder) as table:
        type_move(table, "2 build")
        table.kill()
    os.truncate(folder / DATABASE, 4096)
    assert run("play", "--data", folder, "--panel", "none", typed="1 funds\n").status == 0
    assert exported_moves(folder) == OPENING + "2 build\n1 funds\n"


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_disk_that_fills_up_is_warned_of_until_saving_catches_up(folder):
    with open_table(folder) as table:
        roomy = resource.prlimit(table.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        assert "Bo builds" in type_move(table, "2 build", "Not saved")
        assert "Ana raises funds" in type_move(table, "1 funds", "Not saved")
        assert exported_moves(folder) == OPENING
        resource.prlimit(table.pid, resource.RLIMIT_FSIZE, roomy)
        read_until(table, "saved again")
        table.kill()
    assert exported_moves(folder) == OPENING + "2 build\n1 funds\n"


def test_on_a_read_only_disk_it_resumes_warns_and_catches_up(folder, without_privileges):
    set_modes(folder, 0o555)
    with open_table(folder, **without_privileges) as table:
        assert "Bo builds" in type_move(table, "2 build", "Not saved")
        set_modes(folder, 0o777)
        read_until(table, "saved again")
    assert (exported_moves(folder), kept_aside(folder)) == (OPENING + "2 build\n", [])


def test_export_needs_no_right_to_write_whether_the_table_is_closed_open_or_killed(
    folder, without_privileges
):
    def export():
        set_modes(folder, 0o555)
        before = contents(folder)
        ran = run("export", "--data", folder, **without_privileges)
        assert (ran.err, contents(folder)) == ("", before)
        set_modes(folder, 0o755)
        return ran.out

    assert export().endswith(OPENING)
    with open_table(folder) as table:
        type_move(table, "2 build")
        type_move(table, "2 build", "turn")  # refused, but only once that move's checkpoint is done
        assert export().endswith("2 build\n")
        table.kill()
    assert export().endswith("2 build\n")


def test_data_that_cannot_be_read_is_not_taken_for_none(folder, without_privileges):
    set_modes(folder, 0o111)
    ran = run("history", "--data", folder, **without_privileges)
    set_modes(folder, 0o755)
    assert (ran.status, "cannot be read" in ran.err) == (1, True)


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
def test_root_leaves_no_file_of_its_own_in_the_service_s_folder(folder):
    (folder / DATABASE).write_text("garbage")
    (folder / AUTOMATIC_BACKUP).write_text("garbage")
    for path in (folder, *folder.iterdir()):
        os.chown(path, NOBODY, NOBODY)
    assert boomtable("import", "-", "--data", folder, typed="game: race\nplayers: Cy, Dai").status == 0
    with open_table(folder, "race", "Ana", "Bo") as table:
        table.kill()
    assert {path.stat().st_uid for path in folder.rglob("*")} == {NOBODY}


def test_a_second_copy_is_refused_and_the_first_plays_on(folder):
    with open_table(folder) as table:
        second = run("play", "--data", folder, "--panel", "none", typed="2 fire 1\n")
        type_move(table, "2 build")
    assert (second.status, second.out, second.err.count("\n")) == (1, "", 1)
    assert "already running" in second.err
    assert exported_moves(folder) == OPENING + "2 build\n"


def test_a_clock_that_jumps_back_reorders_nothing(folder):
    for path in folder.iterdir():
        os.utime(path, (4e9, 4e9))
    with patch("companion.engine.engine.datetime", Mock(now=lambda: datetime(1980, 1, 2))):
        boomtable("play", "race", "Cy", "Dai", "--data", folder, "--panel", "none", typed="1 build\n")
    games = [json.loads(line) for line in boomtable("history", "--json", "--data", folder).out.splitlines()]
    assert [game["players"][0] for game in games] == ["Cy", "Ana"]
    assert games[0]["date"].startswith("1980")
    assert "Cy and Dai" in boomtable("play", "--data", folder, "--panel", "none").out
    assert exported_moves(folder) == "1 build\n"


@pytest.mark.parametrize("killed", [False, True])
def test_newer_data_is_refused_and_left_untouched(folder, tmp_path, killed):
    backup = shutil.copy(folder / AUTOMATIC_BACKUP, tmp_path)
    newer = f"import os, sqlite3; db = sqlite3.connect({str(folder / DATABASE)!r})"
    newer += f"; db.execute('PRAGMA user_version = 999'); {'os._exit(0)' if killed else 'db.close()'}"
    subprocess.run([sys.executable, "-c", newer], check=True)
    before = contents(folder)
    refusals = [run("play", "--data", folder, "--panel", "none")]
    for command in (["export"], ["history"], ["backup", tmp_path / "new"], ["restore", backup]):
        refusals.append(boomtable(*command, "--data", folder))
    assert {(ran.status, "newer Boomtable" in ran.err) for ran in refusals} == {(1, True)}
    assert contents(folder) == before
