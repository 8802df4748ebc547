from companion.core.parts.guide import Source
from companion.games.race import GAME, guide
from tests.games import manual
from tests.games.race.play import PLAYERS


def test_every_ruling_is_marked():
    points = [point for topic in manual.printed_topics(GAME) for point in topic.points]
    assert sum(point.source is Source.RULING for point in points) == 14


def test_the_set_up_follows_the_players_and_the_house_rules():
    def pieces(players, house=None, on_screen=False):
        spread = guide.spread(GAME.setup(PLAYERS[:players], house), on_screen)
        return spread.middle[-1].amount, [piece.art + piece.amount for piece in spread.each]

    assert pieces(2) == ("×2", ["leader", "wall×4"])
    assert pieces(4, GAME.quick) == ("×4", ["leader", "wall×4", "coin×25", "compass"])
    assert pieces(4, GAME.quick, on_screen=True) == ("×4", ["leader", "compass"])


def test_the_manual_has_the_same_rules_as_the_screen():
    assert manual.rules_section(GAME) in manual.page(GAME)
