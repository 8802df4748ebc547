from companion.games.gobomb.story import story
from tests.games.gobomb.playing import NAMES, after


def test_a_points_game_tells_who_held_boomy_and_where_he_blew_up():
    end = after("2 holds 1, 3 holds 0, 3 holds 0, 3 score 9, 1 score 1", entry="count", explosions=2)
    told = story(end, NAMES)
    assert told.standings == ((2, "0 points, 0 tokens"), (1, "1 point, 2 tokens"), (3, "9 points, 2 tokens"))
    assert told.chart.holders == (1, 2, 3, 3)
    assert told.chart.marks == ((2, 3, "burst"), (3, 3, "burst"))
    assert [(honour.title, honour.seats) for honour in told.honours] == [
        ("Hot hands", (3,)),
        ("Close shave", (2,)),
    ]


def test_in_blow_up_the_last_one_out_comes_second():
    end = after("2 leave, 3 play burn2, 4 play burn2, 1 reveal left1", 4, mode="blow-up")
    assert story(end, NAMES).standings == (
        (1, "still in"),
        (4, "still in"),
        (3, "blown up"),
        (2, "left the game"),
    )


def test_the_fuse_makes_nobody_a_firebug():
    honour = story(after("2 play burn2, 3 play left1, 1 reveal left2"), NAMES).honours[-1]
    assert (honour.seats, honour.detail) == ((2,), "burned 2 time cards")


def test_a_game_abandoned_at_the_start_has_no_honours():
    assert story(after(), NAMES).honours == ()
