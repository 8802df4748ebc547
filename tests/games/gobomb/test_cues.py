from itertools import combinations_with_replacement

from companion.games.gobomb import cues
from companion.games.gobomb.cues import EXPLOSION, HOP
from companion.games.gobomb.drafts import Count
from companion.parts.cues import TICK, WIN
from tests.games.gobomb.playing import after


def heard(position, draft=None):
    return [(beat.cue, *beat.seats) for beat in cues.beats(position, draft) if beat.cue]


def test_the_fuse_ticks_then_boomy_hops_seat_by_seat_then_he_explodes():
    assert heard(after("set timer 2, 2 play burn2, 3 play right1, 1 reveal left2")) == [
        (TICK, 1),
        (HOP, 2),
        (HOP, 3),
        (TICK, 3),
        (HOP, 2),
        (EXPLOSION, 2, 3),
    ]


def test_the_last_blow_up_is_followed_by_the_win():
    position = after("2 play burn2, 1 reveal burn2", 2, mode="blow-up")
    assert heard(position)[-2:] == [(EXPLOSION, 1), (WIN, 2)]


def test_no_round_of_six_takes_three_seconds_or_ticks_three_times_a_second():
    for row in combinations_with_replacement(("left2", "right1", "burn1", "burn2", "copy"), 6):
        plays = ", ".join(f"{seat} play {card}" for seat, card in enumerate(row[1:], 2))
        beats = cues.beats(after(f"{plays}, 1 reveal {row[0]}", 6), None)
        assert sum(beat.seconds for beat in beats if beat.cue is not EXPLOSION) < 3
        assert all(beat.seconds > 1 / 3 for beat in beats if beat.cue is TICK)


def test_ticks_that_were_pressed_are_not_played_again():
    position = after("2 holds 2", entry="count")
    assert heard(position) == [(HOP, 2), (TICK, 2), (TICK, 2)]
    assert heard(position, Count(2, 2, 0.0)) == []
    assert heard(position, Count(2, 3, 0.0)) == [(TICK, 2)]
    assert heard(position, Count(3, 2, 0.0)) == heard(position)


def test_the_heartbeat_quickens_as_the_count_falls():
    glows = [cues.glow(after(f"set timer {timer}").state, None) for timer in range(7, 0, -1)]
    assert {(glow.steady, glow.heartbeat) for glow in glows} == {((2,), 1)}
    assert [glow.urgency for glow in glows] == sorted({glow.urgency for glow in glows})


def test_while_scoring_those_with_a_total_to_enter_are_lit():
    assert cues.glow(after("1 holds 0, 1 score 4", entry="count", explosions=1).state, None).steady == (2,)
