"""A fault in the rules must not be taken for damage."""

from unittest.mock import patch

import pytest

from companion.storage.history import MOST_REPLAYED, unfinished_games
from tests.cli.terminal import boomtable
from tests.storage.evenings import RACE, contents, failing_rule, moves_of, opened, quiet_moves, start, won_by


def test_a_game_that_does_not_replay_is_marked_left_alone_and_comes_back(tmp_path):
    folder = tmp_path / "data"
    with opened(folder) as store:
        start(store, moves=2)
        game_id = start(store, moves=6)
    before, record = contents(folder), boomtable("export", "--data", folder).out
    with failing_rule():
        with opened(folder) as store:
            with pytest.raises(KeyError):
                store.load(game_id)
            assert f"does not replay ({game_id} #3: ZeroDivisionError())" in store.notices[0]
            assert [game.does_not_replay for game in unfinished_games(store)] == [True, False]
        assert "does not replay" in boomtable("play", "--panel", "none", "--data", folder).out
        assert "| Does not replay\n" in boomtable("history", "--data", folder).out
        assert "1 game does not replay" in boomtable("doctor", "--panel", "none", "--data", folder).out
        assert boomtable("export", "--data", folder)[:2] == (0, record)
        assert boomtable("backup", tmp_path / "backup", "--data", folder).status == 0
        assert boomtable("restore", tmp_path / "backup", "--data", tmp_path / "away").status == 0
    assert before.items() <= contents(folder).items()
    for place in (folder, tmp_path / "away"):
        with opened(place) as store:
            assert (store.current(), moves_of(store, game_id), store.notices) == (game_id, quiet_moves(6), [])


def test_a_wrong_winner_from_the_rules_is_not_stored_by_opening(tmp_path):
    with opened(tmp_path) as store:
        game_id = won_by(store, 2)
    before = contents(tmp_path)
    with patch.object(RACE.rules, "winners", lambda _state: (1,)), opened(tmp_path) as store:
        assert store.load(game_id).progress.winners == (1,)
    assert contents(tmp_path) == before


def test_the_doctor_tries_every_game(tmp_path):
    with opened(tmp_path) as store:
        start(store, moves=3)
        for _game in range(MOST_REPLAYED):
            start(store)
    with failing_rule():
        assert "1 game does not replay" in boomtable("doctor", "--panel", "none", "--data", tmp_path).out
