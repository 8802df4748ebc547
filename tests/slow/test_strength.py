"""What whole games among stand-ins must show."""

import pytest

from companion.bots import EASY, STRONG
from companion.games import GAMES
from tests.benchmarks import fuse
from tests.benchmarks.strength.__main__ import lengths
from tests.benchmarks.strength.matches import self_play, shares, stepping, turns

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@pytest.mark.parametrize(
    ("key", "thought", "games", "least"), [("race", 25, 6, 0.8), ("gobomb", 99, 100, 0.58)]
)
def test_easy_loses_to_strong(key, thought, games, least):
    game = GAMES[key]
    assert (
        sum(shares(game, stepping(game, STRONG, thought), stepping(game, EASY, 0), 2, games)) >= least * games
    )


@every_game
def test_a_quick_game_has_about_half_the_turns(game):
    def length(house_rules):
        return sum(turns(game, end) for end in self_play(game, stepping(game, EASY, 0), 3, 5, house_rules))

    assert 0.4 < length(game.quick) / length(None) < 0.65


@every_game
def test_strong_stand_ins_do_not_play_one_game_over_and_over(game):
    ends = self_play(game, stepping(game, STRONG, 20), 2, 6, game.quick)
    assert len({tuple(sorted(map(str, end.moves()))) for end in ends}) >= 4


def test_the_benchmarks_of_length_still_run(capsys, monkeypatch):
    monkeypatch.setattr("tests.benchmarks.strength.__main__.SELF_PLAY", [(GAMES["gobomb"], EASY, 2)])
    assert lengths(0, None)
    assert "6 easy, Live fuse: 2 games" in capsys.readouterr().out
    assert fuse.row(3, "hidden", 2).startswith("| 3 | hidden |")
