"""The benchmark's scripted styles are what their names say. No test asks who beats them."""

from collections import Counter

from companion.games.race import GAME
from tests.benchmarks.strength.matches import self_play
from tests.benchmarks.strength.styles import STYLES


def played(style, players=3):
    return [move for end in self_play(GAME, STYLES[style], players, 4) for move in end.moves()]


def share_of(verb, style):
    verbs = Counter(move.verb for move in played(style))
    return verbs[verb] / verbs.total()


def test_each_style_leans_its_own_way():
    assert share_of("fire", "raiders") > share_of("fire", "mixtures") > share_of("fire", "savers")
    assert share_of("tax", "savers") > share_of("tax", "turtles")
    assert share_of("build", "turtles") > share_of("build", "raiders")


def test_a_seed_gives_the_same_games():
    assert played("mixtures", 4) == played("mixtures", 4)
