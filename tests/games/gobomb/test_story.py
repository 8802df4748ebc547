from companion.core.parts.guide import Mark
from companion.games.gobomb.story import story
from tests.games.gobomb.playing import after


def test_a_points_game_tells_who_held_boomy_and_where_he_blew_up():
    end = after("2 holds 1, 3 holds 0, 3 holds 0, 3 score 9, 1 score 1", entry="count", explosions=2)
    told = story(end)
    assert told.standings == ((2, "0 points, 0 tokens"), (1, "1 point, 2 tokens"), (3, "9 points, 2 tokens"))
    assert told.chart.holders == (1, 2, 3, 3)
    assert told.chart.marks == (Mark(2, 3, "burst"), Mark(3, 3, "burst"))
    assert [(honour.title, honour.seats) for honour in told.honours] == [
        ("Untouched", (2,)),
        ("Hot hands", (3,)),
        ("Close shave", (2,)),
    ]


def test_in_blow_up_the_last_one_out_comes_second():
    end = after("2 leave, 3 play burn2, 4 play burn2, 1 reveal left1", 4, mode="blow-up")
    assert story(end).standings == (
        (1, "still in"),
        (4, "still in"),
        (3, "blown up"),
        (2, "left the game"),
    )


def test_the_fuse_makes_nobody_a_firebug():
    honour = story(after("2 play burn2, 3 play left1, 1 reveal left2")).honours[-1]
    assert (honour.seats, honour.detail) == ((2,), "burned 2 off the timer")


def test_a_game_abandoned_at_the_start_has_no_honours():
    assert story(after()).honours == ()


def test_the_chart_follows_corrected_explosions_both_ways():
    end = after("1 holds 0, 2 holds 3, 2 set explosions 2, 1 set explosions 0", entry="count")
    assert story(end).chart.marks == (Mark(2, 2, "burst"),) * 2


def test_the_chart_has_each_late_card_and_each_fuse_that_has_exploded():
    script = "fuse 3, 2 late, 1 set boomy, 2 play burn2, 3 late, 3 play copy, 1 reveal left1, fuse 6"
    marks = story(after(script, fuse="hidden", clock=8)).chart.marks
    assert marks == (Mark(1, 3, "timer"), Mark(1, 3, "burst", "3"))


def test_a_tie_break_is_the_first_thing_told():
    end = after("1 holds 0, 2 holds 0, 1 score 3, 2 score 3, 3 score 4", entry="count", explosions=2)
    assert story(end).honours[0][1:3] == ("Tie-break", (1,))


def test_a_player_who_left_and_came_back_is_listed_once():
    standings = story(after("2 leave, 2 join, 3 leave, 2 leave", 4)).standings
    assert [seat for seat, _ending in standings] == [1, 4, 2, 3]
