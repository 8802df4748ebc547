"""The checks of Go Bomb! that take many games."""

from companion.games.gobomb import lessons, rules
from tests.games.gobomb.test_hidden_fuse import compare
from tests.games.gobomb.test_lessons import BOXES, FIRST, opening


def test_the_first_lesson_can_be_won_with_every_box_that_there_could_be():
    for box in BOXES:
        start = opening(FIRST, box)
        assert lessons.winning_moves(start.after(rules, FIRST.reply(start)).state), box


def test_nothing_tells_two_fuses_apart_until_one_explodes():
    assert sum(map(compare, range(2, 22))) >= 20
