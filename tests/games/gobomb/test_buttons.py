from companion.games.gobomb.buttons import actions
from tests.games.gobomb.playing import DECK, after


def pressed(state, seat, times, draft=None, now=0.0):
    for _ in range(times):
        draft = actions(state, seat, draft, now).press.draft
    return draft


def held(state, seat, draft):
    return str(actions(state, seat, draft, 0.0).hold.move)


def test_presses_step_round_the_cards_and_a_hold_plays_one():
    state = after().state
    assert actions(state, 2, None, 0.0).hold is None
    assert held(state, 2, pressed(state, 2, 2)) == "2 play left2"
    assert held(state, 2, pressed(state, 2, 7)) == "2 play left1"


def test_the_holder_reveals():
    state = after("2 play copy, 3 play copy").state
    assert held(state, 1, pressed(state, 1, 6)) == "1 reveal copy"


def test_the_highlight_does_not_give_a_hand_away():
    state = after("2 play left1, 1 reveal left1", 2, deck=DECK).state
    assert held(state, 2, pressed(state, 2, 1)) == "2 play left1"


def test_a_press_out_of_turn_means_nothing():
    assert not any(actions(after().state, 3, None, 0.0))
    assert not any(actions(after("3 leave", entry="count").state, 3, None, 0.0))
    assert not any(actions(after("1 holds 0", entry="count", explosions=1).state, 1, None, 0.0))


def test_each_press_ticks_the_count_down_as_far_as_zero():
    state = after(entry="count").state
    assert actions(state, 3, None, 0.0).hold is None
    assert held(state, 3, pressed(state, 3, 2)) == "3 holds 2"
    assert held(state, 3, pressed(state, 3, 9)) == "3 holds 0"
    assert [beat.left for beat in actions(state, 3, pressed(state, 3, 3), 0.0).press.beats] == [0]
    assert actions(state, 3, pressed(state, 3, 4), 0.0).press.beats == ()


def test_a_count_belongs_to_its_presser_until_two_seconds_of_quiet():
    state = after(entry="count").state
    count = pressed(state, 3, 2, now=10.0)
    assert [actions(state, seat, count, 10.0).not_before for seat in (1, 3)] == [12.0, 0.0]
    assert actions(state, 1, count, 12.0).hold is None
    assert held(state, 1, pressed(state, 1, 1, count, now=12.0)) == "1 holds 3"
