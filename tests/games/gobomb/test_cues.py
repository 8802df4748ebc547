from itertools import combinations_with_replacement

import pytest

from companion.core.parts.cues import TICK, WIN
from companion.games.gobomb import cues
from companion.games.gobomb.cues import EXPLOSION, HOP, LATE, LEAP, Counted
from companion.games.gobomb.state import USUAL_CARDS
from tests.games.gobomb.playing import after, veiled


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
        assert (
            sum(beat.seconds for beat in beats if beat.cue is not EXPLOSION and beat.effect != "breath") < 3
        )
        assert all(beat.seconds > 1 / 3 for beat in beats if beat.cue is TICK)


def test_ticks_that_were_pressed_are_not_played_again():
    position = after("2 holds 2", entry="count")
    assert heard(position) == [(HOP, 2), (TICK, 2), (TICK, 2)]
    assert heard(position, Counted(2, 2, 0.0)) == []
    assert heard(position, Counted(2, 3, 0.0)) == [(TICK, 2)]
    assert heard(position, Counted(3, 2, 0.0)) == heard(position)


def test_the_heartbeat_quickens_as_the_count_falls():
    glows = [cues.glow(after(f"set timer {timer}").state, None, 1) for timer in range(7, 0, -1)]
    assert {(glow.steady, glow.heartbeat) for glow in glows} == {((1,), 1)}
    assert [glow.urgency for glow in glows] == sorted({glow.urgency for glow in glows})


def test_the_seat_whose_input_counts_is_the_one_lit():
    assert [cues.glow(after().state, None, seat).steady for seat in (1, 2)] == [(1,), (2,)]


def test_totals_are_revealed_from_worst_to_best_and_the_winner_last():
    position = after("1 holds 0, 2 holds 0, 1 score 4, 3 score 9, 2 score 4", entry="count", explosions=2)
    assert [beat.seats for beat in cues.beats(position, None)] == [(), (3,), (2,), (1,)]
    assert heard(position) == [(WIN, 1)]


def test_while_scoring_those_with_a_total_to_enter_are_lit():
    assert cues.glow(after("1 holds 0, 1 score 4", entry="count", explosions=1).state, None, None).steady == (
        2,
    )


def up_to_the_breath(position):
    beats = cues.beats(position, None)
    return beats[: [beat.effect for beat in beats].index("breath") + 1]


@pytest.mark.parametrize("players", [2, 4, 6])
def test_the_breath_and_all_before_it_are_the_same_whatever_the_last_card_does(players):
    plays = "".join(f"{seat} play left2, " for seat in range(2, players))
    rounds = [
        after(f"set timer 3, {plays}{players} play {card}, 1 reveal left2", players) for card in USUAL_CARDS
    ]
    assert len({up_to_the_breath(position) for position in rounds}) == 1
    exploded = {cues.EXPLOSION in [beat.cue for beat in cues.beats(position, None)] for position in rounds}
    assert exploded == {True, False}


def test_each_card_has_a_higher_note_and_a_safe_round_holds_no_breath():
    beats = cues.beats(after("2 play left1, 3 play right1, 1 reveal left1"), None)
    assert [beat.effect for beat in beats if beat.effect] == [
        "card",
        "note-0",
        "note-1",
        "note-2",
        "note-3",
        "turn",
    ]
    assert [beat.rise for beat in beats if beat.cue is cues.HOP] == [2, 4, 5]


def test_the_fuse_burns_from_a_count_of_two_and_quickens_with_every_card():
    lines = [f"set timer {timer}{plays}" for timer in (2, 1) for plays in ("", ", 2 play copy")]
    fuses = [cues.glow(after(line).state, None, 1).fuse for line in ("set timer 3", *lines)]
    assert fuses == sorted(set(fuses))
    assert fuses[0] == 0 < fuses[-1] <= 1


def test_being_late_has_its_own_sound_and_boomy_leaps_after_the_row():
    assert heard(after("2 late", clock=8)) == [(LATE, 2)]
    position = after("2 late, 2 play burn2, 3 play burn1, 1 reveal right1", clock=8)
    assert heard(position)[-2:] == [(LEAP, 2, 3), (EXPLOSION, 2, 3)]


def test_a_hidden_fuse_sounds_the_same_up_to_the_end_of_the_breath_whether_it_explodes_or_not():
    script = "2 play burn2, 3 play left1, 1 reveal burn1"
    rounds = [veiled(after(f"fuse {length}, {script}", fuse="hidden")) for length in range(2, 7)]
    assert len({up_to_the_breath(position) for position in rounds}) == 1
    assert [(EXPLOSION, 2, 3) in heard(position) for position in rounds] == [True] * 3 + [False] * 2


def test_a_fuse_that_cannot_have_run_out_holds_no_breath():
    position = veiled(after("fuse 2, 2 play left1, 3 play left1, 1 reveal left1", fuse="hidden"))
    assert "breath" not in [beat.effect for beat in cues.beats(position, None)]


def test_dealt_tokens_are_turned_over_one_by_one_shrapnel_first():
    script = "1 holds 0, 2 holds 0, 1 score 6, 2 score 5, 3 score 1"
    position = after(script, entry="count", explosions=2, tokens="dealt")
    shown = [beat.event for beat in cues.beats(position, None) if beat.cue is cues.TOKEN]
    assert [(token.seat, token.place) for token in shown] == [(2, 1), (3, 0), (1, 0), (2, 0)]
    assert [sum(token.value for token in shown if token.seat == seat) for seat in (1, 2, 3)] == [6, 5, 1]


def test_every_call_is_among_the_sentences_that_are_spoken_ahead():
    script = "fuse 2, 2 late, 2 play burn2, 3 play left1, 1 reveal burn1"
    line = veiled(after(script, fuse="hidden", clock=8, explosions=1)).line()
    said = [call.sentence for position in line for call in cues.calls(position, False)]
    assert set(said) <= {*cues.sentences(), "{name}."}
    assert {
        "Too slow, {name}!",
        "That fuse was 2 long.",
        "{name} has no token, and cannot be beaten.",
    } <= set(said)
