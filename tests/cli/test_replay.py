import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.terminal import ASCII_TERMINAL, PROGRAM, boomtable, launch
from tests.records.reader import RACE

ZOE = "game: race\nplayers: Zoë, 李\n1 funds\n"


def objects(out):
    return [json.loads(line) for line in out.splitlines()]


def test_json_has_the_keys_of_the_contract():
    nation = {"in": True, "wall": 4, "gold": 0, "agents": [], "compass": None, "standing": None}
    assert objects(boomtable("replay", "-", "--json", typed=ZOE).out) == [
        {
            "game": "race",
            "moves": 1,
            "over": False,
            "winners": [],
            "turn": 1,
            "legal": ["1 build", "1 fire 2"],
            "actions_left": 1,
            "players": [{**nation, "seat": 1, "name": "Zoë", "gold": 2}, {**nation, "seat": 2, "name": "李"}],
        }
    ]


def test_every_move_starts_from_the_opening():
    out = boomtable("replay", "-", "--json", "--every-move", typed=RACE + "1 funds\n1 build").out
    assert [(told["moves"], told["turn"]) for told in objects(out)] == [(0, 1), (1, 1), (2, 2)]


def test_without_json_it_is_in_words():
    out = boomtable("replay", "-", "--every-move", typed="game: straws\nplayers: Ana, Bo\nAna take 2").out
    assert out.endswith("-: Last Straw, after 1 move\n  Ana takes 2\n  Straws: 5\n  Bo to take\n")


@pytest.mark.parametrize(("flags", "printed"), [([], [0]), (["--every-move"], [0, 1, 0])])
def test_a_refusal_is_one_line_and_the_next_file_is_read(tmp_path, flags, printed):
    bad, good = tmp_path / "bad.txt", tmp_path / "good.txt"
    bad.write_text(RACE + "1 funds\n2 funds\n")
    good.write_text(RACE)
    status, out, err = boomtable("replay", bad, tmp_path / "missing.txt", good, "--json", *flags)
    assert status == 1
    assert [told["moves"] for told in objects(out)] == printed
    assert [line.partition(": ")[0] for line in err.splitlines()] == [
        f"{bad}:6",
        f"{tmp_path / 'missing.txt'}:0",
    ]


def test_a_file_name_cannot_steer_the_terminal():
    assert boomtable("replay", "a\nb\x1b[2J").err.startswith("a\\nb\\x1b[2J:0: ")


def test_json_is_utf8_and_sentences_are_plain_on_an_ascii_terminal():
    out, _ = launch("replay", "-", "--json", env=ASCII_TERMINAL).communicate(ZOE.encode())
    assert '"Zoë"' in out.decode()
    out, err = launch("replay", "-", env=ASCII_TERMINAL).communicate(ZOE.encode())
    assert (b"Zoe's turn" in out, err) == (True, b"")


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_ends_it_quietly(flags):
    reading, writing = os.pipe()
    os.close(reading)
    process = launch("replay", "-", *flags, stdout=writing)
    os.close(writing)
    assert (process.communicate(ZOE.encode())[1], process.returncode) == (b"", 1)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("wb") as full:
        process = launch("replay", "-", "--json", stdout=full)
        _, err = process.communicate(ZOE.encode())
    assert (len(err.splitlines()), process.returncode) == (1, 1)


def test_it_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *PROGRAM[1:], "replay", "-", "--json"]
    report = subprocess.run(command, input=ZOE.encode(), capture_output=True, check=True).stderr.decode()
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "argparse" in imported
    assert not imported & {
        "kivy",
        "sqlite3",
        "hardware",
        "difflib",
        "csv",
        "platformdirs",
        "companion.engine",
    }
