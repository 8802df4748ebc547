"""Runs the worked cases in cases/: ordinary records, whose comments say what must hold at that point.

`# expect KEY = JSON` checks a key of `replay --json`, where `2.gold` is seat 2's gold.
`# refuse MOVE` checks that the rules refuse the move, in words.
"""

import json
from pathlib import Path

import pytest

from companion.core.game import facts
from companion.core.rules import Move, Refused
from tests.records.reader import read, refusal

CASES = sorted((Path(__file__).parent / "cases").glob("*.txt"))


def check_expectation(above, claim):
    key, _, value = claim.partition(" = ")
    seat, _, name = key.rpartition(".")
    record = read(above)
    told = facts(record.game, record.setup, record.position)
    found = (told["players"][int(seat) - 1] if seat else told)[name]
    # As text, because in Python 1 == True.
    assert json.dumps(found) == json.dumps(json.loads(value))


def check_refusal(above, move):
    record = read(above)
    with pytest.raises(Refused):
        record.position.after(record.game.rules, Move.from_spelling(move))
    error = refusal(above + move)
    assert error.line == above.count("\n") + 1
    assert error.so_far.position.state == record.position.state


CHECKS = {"# expect ": check_expectation, "# refuse ": check_refusal}


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_case(path):
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    read("".join(lines))
    claims = [(index, mark) for index, line in enumerate(lines) for mark in CHECKS if line.startswith(mark)]
    assert claims
    for index, mark in claims:
        try:
            CHECKS[mark]("".join(lines[:index]), lines[index].removeprefix(mark).strip())
        except BaseException as failure:
            failure.add_note(f"{path.name}:{index + 1}: {lines[index]}")
            raise
