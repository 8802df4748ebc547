"""Whole games with the real GPIO panel on gpiozero's mock pins."""

from importlib.resources import files
from itertools import pairwise

import pytest

from companion.feedback.patterns import TICK_PITCHES
from companion.games import GAMES
from companion.records.reading import read_record
from hardware.gpio import GpioPanel
from tests.engine.evening import Evening
from tests.hardware.mock_pins import WIRING, mock_pins

CLICK = 2400


@pytest.fixture
def evening(tmp_path):
    with mock_pins() as pins:
        with Evening(panel=GpioPanel(WIRING, tmp_path), box=pins) as evening:
            yield evening
        assert (evening.lit, pins.tone) == ([], 0)


def last_lit(evening, light):
    return max(index for index, level in enumerate(evening.levels(light)) if level == 255)


def test_go_bomb_is_played_to_its_end_by_buttons_alone(evening):
    evening.start("gobomb", 4, entry="count", mode="blow-up")
    for holder, timer in ((2, 5), (3, 4), (1, 3)):
        evening.seen.clear()
        for _ in range(timer):
            evening.press(holder)
            evening.wait(0.3)
        countdown = [tone for tone in evening.tones() if tone != CLICK]
        assert countdown == sorted(countdown) == list(TICK_PITCHES[timer - 1 :: -1])
        evening.hold(holder)
        evening.seen.clear()
        evening.wait(1.6)
        rumble = evening.tones()
        assert len(rumble) > 20
        assert max(rumble) < 700
        assert 0.3 < sum(high > low for low, high in pairwise(rumble)) / len(rumble) < 0.7
        assert [evening.seen[5][1][light] for light in range(1, 5)] == [255] * 4
        assert last_lit(evening, holder) > 2 * last_lit(evening, 4)
        evening.wait(3)
    assert evening.table.now.winners == (4,)
    assert evening.lit == [4]


def test_an_explosion_ends_on_the_shrapnel_seat(evening):
    evening.start("gobomb", 3, ["set timer 1", "2 play burn1", "3 play burn1"])
    evening.press(1)
    evening.hold(1)
    evening.wait(evening.table.now.ends - evening.clock.now - 0.02)
    assert evening.table.now.state.boomy == 2
    assert last_lit(evening, 1) < last_lit(evening, 2) < last_lit(evening, 3)


def test_the_example_race_is_played_by_buttons_wherever_a_button_can(evening):
    with (files("companion.games.race") / "examples/race.txt").open("rb") as source:
        record = read_record(source, GAMES)
    evening.table.start(record.setup)
    pressed = hits = 0
    for move in record.position.moves():
        press, hold, _ = evening.table.now.button_actions(move.seat, evening.clock.now)
        evening.seen.clear()
        if move in (press and press.move, hold and hold.move):
            (evening.press if press and press.move == move else evening.hold)(move.seat)
            pressed += 1
        else:
            evening.play(str(move))
        beats = evening.table.now.beats
        if beats and beats[0].cue and beats[0].cue.name == "cannon":
            attacker, target = beats[0].seats
            evening.wait(0.68)
            assert evening.levels(attacker)[5] == 255
            assert evening.levels(target)[5] == 0
            assert [level for level in dict.fromkeys(evening.levels(target)[5:]) if level] == [255, 25, 170]
            assert all(60 < tone < 200 for tone in evening.tones())
            assert evening.tones()
            hits += 1
        evening.wait(max(0.1, evening.table.now.ends - evening.clock.now + 0.05))
    assert evening.table.now.position.moves() == record.position.moves()
    assert pressed > 20
    assert hits > 3
    assert evening.lit == list(evening.table.now.winners)
