"""A record that cannot be read is refused at the right line, with the cause."""

from io import BytesIO

import pytest

from companion.games import GAMES
from companion.records.reading import MOST_MOVES, RecordError, read_file, read_record
from companion.records.text import MOST_BYTES
from tests.records.reader import RACE, read, refusal

GOBOMB = RACE.replace("race", "gobomb")

REFUSALS = [
    ("", 1, "needs a “game:” line"),
    ("Friday\nplayers: Ana, Bo\n1 funds", 2, "needs a “game:” line"),
    ("Friday\ngmae: race\nplayers: Ana, Bo", 2, "Did you mean “game”?"),
    ("game: rcae\nplayers: Ana, Bo", 1, "Did you mean “race”?"),
    ("game:\nplayers: Ana, Bo", 1, "Nothing follows"),
    ("game: race\nplayer: Ana\n1 funds", 2, "2 to 4 players, not 1"),
    (RACE + "player: Dai\nplayer: Eve\nfirst: 1", 6, "2 to 4 players, not 5"),
    ("game: race\nplayers: 2\nplayer: Ana\nplayer: Bo", 2, "commas"),
    ("game: race\nplayers: Ana,, Bo", 2, "cannot be empty"),
    ("game: race\nplayer: Ana\nplayer Bo", 3, "colon after “player”"),
    ("game: race\nplayer: Ana\nplyer: Bo", 3, "Did you mean “player”?"),
    (RACE + "player:", 5, "cannot be empty"),
    (RACE + "player: " + "x" * 25, 5, "at most 24"),
    (RACE + "player: D\x1b[2Jai", 5, "control"),
    (RACE + "player: Dai\x85\n", 5, "control"),
    (RACE + "player: D\0ai", 5, "control"),
    (RACE + "game: race", 5, "already given on line 1"),
    (RACE + "first: 1\nFirst: 1", 6, "already given on line 5"),
    (RACE + "format: 1\nformat: 1", 6, "already given"),
    (RACE + "date: 2025-01-01\ndate: 2025-01-01", 6, "already given"),
    ("game: race\nplayers: Ana, Bo\nplayers: Cy, Dai", 3, "already given"),
    (RACE + "rule: funds = 3\nrule: FUNDS = 3", 6, "already given on line 5"),
    (RACE + "format: 2\nteams: yes", 5, "format “2”"),
    (RACE + "first: 4", 5, "from 1 to 3"),
    (RACE + "first: Anna", 5, "Did you mean “Ana”?"),
    (RACE + "player: ANA\nfirst: Ana", 6, "more than one seat"),
    (RACE + "date: 03/04/2025", 5, "could be in March or April. Write 2025-03-04 or 2025-04-03."),
    (RACE + "date: 2025-13-01", 5, "not a date"),
    (RACE + "date: yesterday", 5, "not a date"),
    (RACE + "date: 14 March", 5, "not a date"),
    (RACE + "date: 2025-03-01T20:15:00." + "1" * 900, 5, "not a date"),
    (RACE + "date: 2025-03-01T20:15:00." + "1" * 1_000_000, 5, "1,000 characters"),
    (RACE + "1 funds\n1 build" + "\u0301\u0316" * 20_000, 6, "1,000 characters"),
    (RACE + "date: 2025-02-30", 5, "not a date"),
    (RACE + "date: 2025-02-03\x1b10:00", 5, "not a date"),
    (RACE + "rule: funds", 5, "NAME = VALUE"),
    (RACE + "rule: strat-gold = 3", 5, "Did you mean “start-gold”?"),
    (RACE + "rule: funds = 11", 5, "from 1 to 10"),
    (RACE + "rule: free-pass = true", 5, "no, yes"),
    (GOBOMB + "rule: deck = left1 copy", 5, "exactly 5"),
    (GOBOMB + "rule: deck = left1 copy copy copy brun2", 5, "Did you mean “burn2”?"),
    (RACE + "1 funds\nplayer: Dai", 6, "above the first move"),
    (RACE + "1 funds\nAnd then we had tea\n1 build", 6, "“And”"),
    (RACE + "player: ana\n1 funds\nAna build", 7, "1 build; 4 build"),
    (RACE + "player: #1\n#1 funds", 6, "either a comment or a move"),
    (RACE.replace("\n", "\r\n") + "\r\n# note\r\n2 funds", 7, "Ana"),
    (RACE.encode() + b"player: D\x81", 1, "Save it as UTF-8"),
    (r"{\rtf1\ansi game: race\\" "\nplayers: Ana, Bo}", 1, "rich text. Save it as plain text"),
    ("game: race\nplayers: Zoë, Jos".encode() + b"\xe9", 1, "Save it as UTF-8"),
    ("game: race\nplayers: Анна, Борис\nАнна funds".encode("cp1251"), 1, "Save it as UTF-8"),  # noqa: RUF001
    (b"PK\x03\x04\x14\0", 1, "Save it as plain text"),
    ("- **Game:** rcae\n- **Players:** Ana, Bo", 1, "Did you mean “race”?"),
    ("game:,race,Remarks\nplayers:,Ana,Bo\n1,funds", 1, "“Remarks” is one cell too many"),
    ("game:,race,\nplayer:,Ana,late\nplayer:,Bo,\n1,funds", 2, "“late” is one cell too many"),
    ("playr: Ana\nplayer: Bo\ngame: race", 1, "Did you mean “player”?"),
    (RACE + "Location: home\n1 funds", 5, "Use one of: game, "),
    ("- game: race\n- player: Ana\n- plyer: Bo", 3, "Did you mean “player”?"),
    ("game: race\nPlayer 2: Bo\nPlayer 1: Ana", 2, "Player 1 must come next"),
    ("game: race\nPlayers:\n- Ana\n- Bo\n- Anna funds", 5, "Did you mean “Ana”?"),
    ("game: race\nPlayers:\n- Ana\n- Bo\n- Ana fnuds", 5, "Did you mean “funds”?"),
    ("playr: Ana\nplayer: Bo\nplayer: Cy\ngame: race\n3 funds", 1, "If this line is a title"),
    ("game: race\nplayers: Ana, Bo and Cy\n1 fire 3\n1 fire 3", 4, "Fire"),
    (RACE + "1. Ana funds\nRound 2\n2. Ana builds", 6, "“Round”"),
    (RACE + "1. set gold 3", 5, "“1.” may be a seat or a list’s number"),
    (RACE.encode("utf-16") + b"1", 1, "Save it as UTF-8"),
]


@pytest.mark.parametrize(("record", "line", "why"), REFUSALS, ids=lambda value: ascii(value)[-40:])
def test_the_refusal_names_the_line_and_the_cause(record, line, why):
    error = refusal(record)
    assert error.line == line
    assert why in error.why


def test_the_game_up_to_a_refused_move_is_kept():
    assert refusal(RACE + "1 funds\n1 funds\n1 build").so_far.position.number == 1


def test_comments_are_still_comments_beside_a_name_like_one():
    assert read(RACE + "player: #1\n#1 is new here\n# 1 funds\n1 fire #1").position.number == 1


def test_a_record_may_reach_both_limits():
    record = RACE + "1 set gold 1\n" * MOST_MOVES
    assert read(record.ljust(MOST_BYTES, "#")).position.number == MOST_MOVES


def test_one_move_too_many_is_refused_before_any_is_played():
    error = refusal(RACE + "1 set gold 1\n" * (MOST_MOVES + 1))
    assert (error.line, error.so_far) == (4 + MOST_MOVES + 1, None)
    assert "20,000 moves" in error.why


def test_a_large_file_is_not_read_whole():
    source = BytesIO(RACE.encode().ljust(4 * MOST_BYTES, b"#"))
    with pytest.raises(RecordError, match=r":5: .* 1 MiB"):
        read_record(source, GAMES)
    assert source.tell() == MOST_BYTES + 1


@pytest.mark.parametrize("name", ["missing.txt", "."])
def test_a_file_that_cannot_be_opened_is_named(tmp_path, name):
    with pytest.raises(RecordError) as caught:
        read_file(tmp_path / name, GAMES)
    assert str(caught.value).startswith(f"{tmp_path / name}:0: The file cannot be read")
