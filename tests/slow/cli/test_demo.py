import json
import re

import pytest

from companion.cli import table
from companion.cli.examples import play_examples
from companion.cli.main import parse_arguments
from tests.cli.terminal import boomtable
from tests.games.every_game import EVERY_GAME
from tests.harness import Evening


@pytest.mark.parametrize(("call", "game"), [((), "race"), (("gobomb",), "gobomb")])
def test_a_record_is_one_finished_game(call, game):
    record = boomtable("demo", *call, "--record")
    position = json.loads(boomtable("replay", "-", "--json", typed=record.out).out)
    assert (record.status, position["game"], position["over"]) == (0, game, True)


def test_with_no_display_each_game_is_told_once_and_nothing_is_written(monkeypatch, tmp_path):
    monkeypatch.setattr(table, "has_display", lambda: False)
    monkeypatch.chdir(tmp_path)
    ran = boomtable("demo", "--data", tmp_path / "data", "--panel", "mock")
    assert (ran.status, ran.err, len(re.findall(r"Cue: .*\bwin\n", ran.out))) == (0, "", 2)
    assert ran.out.index("Race to the Boom") < ran.out.index("Go Bomb!")
    assert not list(tmp_path.iterdir())


def test_with_a_display_the_screen_is_given_a_table_of_stand_ins(monkeypatch):
    with Evening() as evening:
        monkeypatch.setattr(table, "has_display", lambda: True)
        monkeypatch.setattr(table, "show", lambda args, first: evening.send(first))
        assert boomtable("demo", "gobomb").status == 0
        assert (evening.game.key, evening.game.stand_ins) == ("gobomb", (1, 2, 3, 4))


def test_a_game_without_stand_ins_has_no_demo():
    assert boomtable("demo", "straws") == (1, "", "That game has no stand-ins.\n")


def test_the_examples_play_to_their_winners_and_store_nothing(tmp_path, capsys):
    play_examples(parse_arguments(["--data", str(tmp_path / "data"), "--panel", "none"], EVERY_GAME))
    out = capsys.readouterr().out
    assert all(text in out for text in ("cannon hit", "countdown", "explosion", "Cue: win", "Won by Ana"))
    assert not (tmp_path / "data").exists()
