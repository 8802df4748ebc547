import pytest

from companion.core.parts.guide import Source
from companion.games.race import GAME, guide, rules, story
from tests.games import manual
from tests.games.race.play import DEFENCELESS, NAMES, PLAYERS, after, moves

ALL = "set agents engineer treasurer general strategist"
STRATEGIST = "1 set agents strategist; 1 volley"


def allows(line, move):
    return rules.check(after(line).state, *moves(move)) is None


def starter(line):
    return story.next_starter(after(line, 3), NAMES)[0]


# A few words of each ruling, and a check that the game is played by it.
RULINGS = {
    "captured counts the same": lambda: (
        after(
            f"{DEFENCELESS}; 1 set agents engineer treasurer strategist; 1 fire 2 take general"
        ).state.winner
    ),
    "always more gold": lambda: after("1 set gold 999; 1 funds").state.nation(1).gold == 1001,
    "Build on a full wall": lambda: after("1 set wall 6; 1 build").state.nation(1).wall == 6,
    "pass only when": lambda: not allows("", "1 pass") and allows(f"{STRATEGIST}; 1 set turn", "1 pass"),
    "A wall of 1": lambda: after("2 set wall 1; 2 set gold 5; 1 fire 2").state.nation(2)[:2] == (0, 4),
    "gone before the shot": lambda: not allows(f"{DEFENCELESS}; 2 set gold 1", "1 fire 2 take general"),
    "too far away": lambda: allows("", "1 defend 3"),
    "already hold": lambda: not allows("1 set agents general; 1 set gold 25", "1 hire general"),
    "one of your two actions": lambda: (
        after("1 set agents engineer; 1 fortify; 1 funds").state.turn.seat == 2
    ),
    "stays short": lambda: (
        after("1 set agents general; 1 guard; 1 withdraw; 1 set turn; 1 funds").state.turn.seat == 2
    ),
    "your second action": lambda: allows(STRATEGIST, "1 funds"),
    "from the moment it stands": lambda: (
        allows(STRATEGIST, "1 withdraw") and not allows(f"{STRATEGIST}; 1 set turn; 1 fire 2", "1 withdraw")
    ),
    "as that game ended": lambda: (
        starter(f"2 set agents general; 3 set agents general engineer; 3 set agents none; 1 {ALL}") == 3
    ),
    "the winner’s left": lambda: starter(f"2 {ALL}") == 3,
}


def test_the_rulings_are_marked_and_nothing_else_is():
    for topic in manual.printed_topics(GAME):
        for point in topic.points:
            assert (point.source is Source.RULING) == any(words in point.text for words in RULINGS), point


@pytest.mark.parametrize("words", RULINGS)
def test_a_ruling_is_in_the_reference_and_is_played_by(words):
    assert words in manual.rules_section(GAME)
    assert RULINGS[words]()


def test_the_set_up_follows_the_players_and_the_house_rules():
    def pieces(players, house=None, on_screen=False):
        spread = guide.spread(GAME.setup(PLAYERS[:players], house), on_screen)
        return spread.middle[-1].amount, [piece.art + piece.amount for piece in spread.each]

    assert pieces(2) == ("×2", ["leader", "wall×4"])
    assert pieces(4, GAME.quick) == ("×4", ["leader", "wall×4", "coin×25", "compass"])
    assert pieces(4, GAME.quick, on_screen=True) == ("×4", ["leader", "compass"])


def test_the_manual_has_the_same_rules_as_the_screen():
    assert manual.rules_section(GAME) in manual.page(GAME)
