import pytest

from companion.games import GAMES
from companion.records.errors import Ambiguous, Unreadable
from companion.records.notation import read_move


def move(text, players=("Ana", "Bo", "Cy"), game="race", default_seat=None):
    return str(read_move(text, GAMES[game], GAMES[game].setup(players), default_seat))


@pytest.mark.parametrize(
    ("players", "typed", "meant"),
    [
        (("Ana", "Ana Maria"), "Ana Maria fire Ana", "2 fire 1"),
        (("Ana", "Ana Maria"), "Ana fire Ana Maria take general", "1 fire 2 take general"),
        (("2", "1"), "2 fire 1", "2 fire 1"),
        (("Ana", "2 Fast"), "2 fast funds", "2 funds"),
        (("fire", "take"), "fire fire take take general", "1 fire 2 take general"),
        (("Player 2", "Player 1"), "player 1 funds", "2 funds"),
        (("Ana", "Strauß"), "STRAUSS funds", "2 funds"),
        (("Ana", "none"), "1 set compass none", "1 set compass none"),
        (("2 take general", "Bo"), "1 fire 2 take general", "1 fire 2 take general"),
    ],
)
def test_a_name_stands_for_its_seat_and_digits_always_do(players, typed, meant):
    assert move(typed, players) == meant


@pytest.mark.parametrize(
    ("players", "typed"),
    [
        (("Ana", "ANA"), "ana funds"),
        (("Ana", "Bo", "Bo"), "1 fire Bo"),
        (("Ana", "none"), "Ana set compass none"),
        (("Ana", "Bo", "Bo take general"), "Ana fire Bo take general"),
    ],
)
def test_two_readings_are_refused(players, typed):
    with pytest.raises(Ambiguous):
        move(typed, players)


def test_the_seat_may_be_left_out_where_there_is_a_default():
    assert move("fire cy", default_seat=2) == "2 fire 3"
    assert move("1 withdraw", default_seat=2) == "1 withdraw"
    assert move("set timer 3", game="gobomb", default_seat=2) == "set timer 3"


def test_an_illegal_move_is_still_readable():
    assert move("1 fire 1") == "1 fire 1"
    assert move("1 set wall 70") == "1 set wall 70"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("1 fnuds", "Did you mean “funds”"),
        ("1 hire genral", "Did you mean “general”"),
        ("1 fire 2 tkae general", "Did you mean “take”"),
        ("1 set agents general enginer", "Did you mean “engineer”"),
        ("Anna funds", "Did you mean “Ana”"),
        ("1 hire xyz", "Use one of: engineer, "),
        ("funds", "Say who moves"),
        ("1 fire", "Add: SEAT"),
        ("4 funds", "from 1 to 3"),
        ("1 fire 0", "from 1 to 3"),
        ("1 funds # and a note", "end before “#”"),
        ("1 set gold -1", "not a whole number"),
        ("1 set gold ²", "not a whole number"),
        pytest.param("1 set gold " + "9" * 900, "not a whole number", id="900 digits"),
    ],
)
def test_an_unreadable_move_says_what_is_wrong(typed, why):
    with pytest.raises(Unreadable, match=why):
        move(typed)


def test_a_correction_of_the_whole_table_has_no_seat():
    with pytest.raises(Unreadable, match="takes no seat"):
        move("1 set timer 3", game="gobomb")
