"""The clock's ticks and the pulsing lamp, and that nothing heard or seen tells a hidden fuse."""

from itertools import pairwise

import pytest

from companion.engine.commands import Pause
from companion.feedback.cue_player import CLOCK_PITCH, FAINT
from hardware.panel import Status
from tests.feedback.listening import Effects
from tests.feedback.test_announcer import Caller


def begin(evening, **rules):
    """Starts the clock of seat 2, and returns its deadline."""
    evening.start("gobomb", 3, **{"clock": 8, **rules})
    evening.wait(0.5)
    evening.choose(evening.game.wait.id)
    clock = evening.game.clock
    return clock.runs_from + clock.left


def run_to(evening, second):
    """Stops at each deadline, so that the history has exact times."""
    evening.clock.run(second - evening.clock.now, evening.buttons.player.tick)


def ticks(evening):
    return [each for each in evening.panel.history if each.what == "tone" and each.value >= CLOCK_PITCH // 2]


def pulses(evening, light=2):
    lamp = [each for each in evening.panel.history if (each.what, each.number) == ("light", light)]
    return [now.time for before, now in pairwise(lamp) if before.value <= FAINT and now.value == 255]


@pytest.mark.parametrize("dims", [True, False])
def test_ticks_quicken_and_rise_to_the_deadline_with_the_lamp_in_step(evening, dims):
    evening.panel.status = evening.panel.status._replace(dims=dims)
    deadline = begin(evening)
    run_to(evening, deadline)
    times, pitches = [tick.time for tick in ticks(evening)], [tick.value for tick in ticks(evening)]
    gaps = [later - earlier for earlier, later in pairwise([*times, deadline])]
    assert times[0] == pytest.approx(deadline - 8)
    assert gaps[1:] == sorted(gaps[1:], reverse=True)
    assert (gaps[1] > 0.7, gaps[-1]) == (True, pytest.approx(0.11))
    assert pitches == sorted(set(pitches))
    flashes = [time for time in pulses(evening) if times[0] < time < deadline - 0.01]
    assert len(flashes) > 10
    assert set(flashes) <= set(times)
    assert min(later - earlier for earlier, later in pairwise([*flashes, deadline])) > 1 / 3


def test_the_speaker_ticks_with_the_buzzer_and_being_late_has_its_own_sound(evening, effects):
    deadline = begin(evening)
    effects.clear()
    evening.wait(deadline - evening.clock.now + 0.1)
    assert (effects[-2:], evening.moves) == (["clock-3", "late"], ["2 late"])
    assert effects[:-1] == sorted(effects[:-1])
    assert len(effects) > 15


def test_presses_do_not_bend_the_rhythm(evening):
    deadline = begin(evening)
    for _ in range(12):
        evening.press(2)
        evening.wait(0.37)
    evening.panel.history.clear()
    run_to(evening, deadline)
    assert [deadline - tick.time for tick in ticks(evening)[-2:]] == pytest.approx([0.2321, 0.11], abs=1e-4)


def test_it_is_silent_in_the_menu_and_goes_on_at_the_same_pace(evening):
    run_to(evening, begin(evening) - 2)
    last = ticks(evening)[-1].value
    evening.send(Pause(True))
    evening.panel.history.clear()
    evening.wait(20, step=1)
    assert ticks(evening) == []
    evening.send(Pause(False))
    run_to(evening, evening.clock.now + 2)
    assert last <= ticks(evening)[0].value < ticks(evening)[-1].value


@pytest.mark.parametrize(
    ("setting", "heard", "seen"), [("mute", False, True), ("quiet", True, True), ("no_flashing", True, False)]
)
def test_it_can_be_followed_without_sound_or_without_flashing(evening, setting, heard, seen):
    evening.change(**{setting: True})
    deadline = begin(evening)
    evening.panel.history.clear()
    run_to(evening, deadline)
    assert (len(ticks(evening)) > 10, len(pulses(evening)) > 10) == (heard, seen)


def test_the_turn_clock_ticks_only_its_last_seconds_and_makes_no_move(evening):
    evening.change(turn_clock=15)
    evening.start("race", 2)
    evening.hold(1)
    clock = evening.game.clock
    deadline = clock.runs_from + clock.left
    evening.wait(1)
    evening.panel.history.clear()
    run_to(evening, deadline + 5)
    assert [ticks(evening)[end].time for end in (0, -1)] == pytest.approx([deadline - 5, deadline])
    assert evening.moves == ["1 funds"]


def test_two_fuses_give_the_same_lamps_notes_effects_and_words_until_one_explodes():
    records = []
    for fuse in (3, 6):
        caller = Caller("gobomb", f"fuse {fuse}", {"voice": "steps"}, fuse="hidden", clock=8)
        caller.buttons.player.speaker = speaker = Effects(caller.clock)
        caller.buttons.player.stop()
        for move in ("2 play left1", "3 play burn1", "1 reveal burn1"):
            caller.wait(3)
            caller.play(move)
        for _ in range(40):  # Someone who cannot wait must not hurry the ending either.
            caller.press(3)
            caller.wait(0.1)
        heard = [(each.time, *each[1:]) for each in caller.panel.history] + speaker.timed + caller.timed
        records.append((caller.game.locked[0], sorted(heard, key=lambda each: each[0])))
    (explosion, short), (_never, long) = records
    before = [[each for each in heard if each[0] < explosion - 0.001] for heard in (short, long)]
    assert len(before[0]) > 100
    assert before[0] == before[1]
    assert short != long


def test_the_clock_stops_for_a_lost_handset_but_not_for_a_seat_that_never_had_one(evening):
    evening.buttons.status_changed(Status("usb", True, (1,)))
    begin(evening)
    evening.buttons.status_changed(Status("usb", True, (1, 2)))
    evening.buttons.status_changed(Status("usb", True, (1,)))
    evening.wait(0.1)
    evening.panel.history.clear()
    evening.wait(20, step=1)
    assert (ticks(evening), evening.moves) == ([], [])
