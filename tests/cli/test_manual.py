"""The manual's examples of the command line do what it says."""

import re
import shlex

import pytest

from tests.cli.terminal import ROOT, Seated, boomtable
from tests.games.every_game import EVERY_GAME
from tests.records.reader import read

TEXT_TABLE, RECORDS, CONTRACT = (
    (ROOT / "docs" / page).read_text("utf-8")
    for page in ("play/text-table.md", "reference/records.md", "reference/contract.md")
)


def blocks(page):
    return re.findall(r"```\n(.*?)```", page, re.DOTALL)


def first_cells(page, heading):
    """What is in code in the first column of a table."""
    rows = page.partition(f"| {heading} |")[2].partition("\n\n")[0].splitlines()[2:]
    return [code for row in rows for code in re.findall("`(.*?)`", row.split(" | ")[0])]


def test_a_move_prints_what_is_shown(tmp_path):
    assert Seated(tmp_path).play("race Ana Bo", "fire Bo").endswith(blocks(TEXT_TABLE)[0])


def test_the_pipe_plays_its_moves(tmp_path):
    _printf, typed, _pipe, _boomtable, *call = shlex.split(blocks(TEXT_TABLE)[1])
    assert boomtable(*call, "--data", tmp_path, typed=typed.replace("\\n", "\n")).status == 0
    assert Seated(tmp_path).moves() == ["1 funds", "1 fire 2"]


def test_the_words_are_those_of_the_help_and_each_is_understood(tmp_path):
    lines = first_cells(TEXT_TABLE, "Word")
    out = Seated(tmp_path).play("straws Ana Bo", *lines)
    assert {line.split()[0] for line in lines} == set(re.findall(r"^  (\w+): ", out, re.MULTILINE)) - {
        "Straws"
    }
    assert "is not known here" not in out


def test_the_record_is_read():
    record = read(blocks(RECORDS)[0])
    assert [str(move) for move in record.position.moves()] == ["2 funds", "2 fire 3"]


@pytest.mark.parametrize("key", ["race", "gobomb"])
def test_every_move_and_house_rule_is_listed(key):
    rules = EVERY_GAME[key].rules
    assert [rule.name for rule in rules.HOUSE_RULES if f"| `{rule.name}` |" not in RECORDS] == []
    assert [form.verb for form in rules.FORMS if not re.search(rf"`(S )?{form.verb}\b", RECORDS)] == []


def test_the_contract_has_the_commands_and_flags_of_the_help():
    listed = "\n".join([*first_cells(CONTRACT, "Command"), *first_cells(CONTRACT, "Flag")])
    commands = re.findall(r"^    ([a-z-]+)(?:  |$)", boomtable("--help").out, re.MULTILINE)
    assert set(commands) == set(re.findall(r"boomtable ([a-z][a-z-]+)", listed))
    helps = boomtable("--help").out + "".join(boomtable(command, "--help").out for command in commands)
    assert set(re.findall(r"--[a-z-]+", helps)) == set(re.findall(r"--[a-z-]+", listed))
