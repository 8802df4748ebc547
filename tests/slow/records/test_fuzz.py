"""Whatever goes in, what comes out is a game or a refusal with a line number."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from companion.core.names import BadName, clean_name
from companion.games import GAMES
from companion.records.reading import RecordError
from companion.records.writing import write_record
from tests.games.every_game import EVERY_GAME, random_game, random_setup
from tests.records.reader import RACE, read
from tests.records.test_pasted import PASTED

SEEDED = settings(max_examples=200, derandomize=True, database=None, deadline=None)
SCRAPS = [
    *(bytes([byte]) for byte in b"\0\t\n\r\x1b #:;,=-0{%\x81\xa0\xff"),
    *(word.encode() for word in ["players:", "rule:", "first:", "date:", "set", "none", "٣", "²", "\u2028"]),
    *(word.encode() for word in ["arrives:", "game", '"', "1.", "- ", " and ", "[20:15] ", "\u200b", "```"]),
    b"9" * 5000,
    b"g\0a\0m\0e",
    b"\xed\xa0\x80",
]


def check(data):
    """Whether it was read."""
    try:
        record = read(data)
    except RecordError as error:
        line, told = error.line, str(error)
    else:
        again = read(write_record(record.game, record.setup, record.position.moves()))
        assert (again.setup, again.position.state) == (record.setup, record.position.state)
        return True
    assert 1 <= line <= len(data) + 1
    assert len(told.encode().splitlines()) == 1
    assert len(told) < 500
    assert "\x1b" not in told
    return False


def damaged(data, dice):
    start = dice.randrange(len(data) + 1)
    end = start + dice.choice([0, 0, 1, 2, 8])
    patch = dice.choice(
        [b"", dice.choice(SCRAPS), dice.choice(data.split()), dice.choice(data.splitlines(True))]
    )
    return data[:start] + patch + data[end:]


@pytest.mark.parametrize("game", EVERY_GAME.values(), ids=list(EVERY_GAME))
def test_damaged_records(game):
    outcomes = set()
    for seed in range(30):
        dice = Random(seed)
        setup = random_setup(game, dice)
        data = write_record(game, setup, random_game(game, setup, dice, 8, corrections=0.3).moves()).encode()
        outcomes |= {check(damaged(data, dice)) for _ in range(30)}
    assert outcomes == {True, False}


def test_damaged_pasted_records():
    dice = Random(0)
    outcomes = {check(damaged(text.encode(), dice)) for text in PASTED.values() for _ in range(25)}
    assert outcomes == {True, False}


@SEEDED
@given(some.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", RACE.encode()]), some.binary())
def test_any_bytes(start, rest):
    check(start + rest)


@SEEDED
@given(
    some.sampled_from(["", "1 ", "1 fire ", "player: ", "first: ", "date: ", "rule: funds = "]), some.text()
)
def test_any_line(start, rest):
    check((RACE + start + rest).encode())


@SEEDED
@given(some.text(max_size=26))
def test_any_name_that_is_taken_survives_a_record(text):
    try:
        setup = GAMES["race"].setup((clean_name(text), "Bo"))
    except BadName:
        return
    assert read(write_record(GAMES["race"], setup, [])).setup == setup
