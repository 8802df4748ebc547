"""Whole games with the real drivers: GPIO on gpiozero's mock pins, and USB on a stand-in for hidapi."""

from importlib.resources import files
from itertools import pairwise

import pytest

from companion.engine.commands import NewGame
from companion.feedback.cue_player import TICK_PITCHES
from companion.games import GAMES
from companion.records.reading import read_record
from hardware.gpio import GpioPanel
from hardware.usb_panel import UsbPanel
from tests.hardware.fake_usb import FakeBuzz
from tests.hardware.mock_pins import WIRING
from tests.hardware.support import FakeClock, eventually
from tests.harness import Evening

CLICK = 2400
COLOURS = {1: "blue", 2: "orange", 3: "green", 4: "yellow"}


@pytest.fixture
def evening(pins, tmp_path):
    with Evening(panel=GpioPanel(WIRING, tmp_path), box=pins) as evening:
        yield evening
    assert (evening.lit, pins.tone) == ([], 0)


@pytest.fixture
def race():
    with (files("companion.games.race") / "examples/race.txt").open("rb") as source:
        return read_record(source, GAMES)


def last_lit(evening, light):
    return max(index for index, level in enumerate(evening.levels(light)) if level == 255)


def let_it_play(evening, step=0.01):
    evening.wait(max(0.1, evening.game.ends - evening.clock.now + 0.05), step)


def test_go_bomb_is_counted_to_its_end_by_buttons_alone(evening):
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
    assert (evening.game.winners, evening.lit) == ((4,), [4])


def test_an_explosion_ends_on_the_shrapnel_seat(evening):
    evening.start("gobomb", 3, ["set timer 1", "2 play burn1", "3 play burn1"])
    evening.by_button(1, "1 reveal left1")
    evening.wait(evening.game.ends - evening.clock.now - 0.02)
    assert evening.state.boomy == 2
    assert last_lit(evening, 1) < last_lit(evening, 2) < last_lit(evening, 3)


def test_a_cannon_lights_the_attacker_and_then_flickers_on_the_target(evening):
    evening.start("race", 3)
    evening.play("1 fire 3")
    evening.wait(0.68)
    assert (evening.levels(1)[5], evening.levels(3)[5]) == (255, 0)
    assert [level for level in dict.fromkeys(evening.levels(3)[5:]) if level] == [255, 25, 170]
    assert evening.tones()
    assert all(60 < tone < 200 for tone in evening.tones())


def test_the_example_race_is_played_on_handsets_mostly_at_one_press(race, hidapi, tmp_path):
    clock, buzz = FakeClock(), hidapi.plug(FakeBuzz())
    buzz.tone = 0
    with Evening(panel=UsbPanel(tmp_path, clock), box=buzz, clock=clock) as evening:
        eventually(lambda: buzz.written and evening.panel.status.keys)
        evening.send(NewGame(race.setup))
        evening.wait(1)
        by_key = 0
        for move in race.position.moves():
            if key := next((each.colour_key for each in evening.game.offers if each.move == move), 0):
                buzz.push(move.seat, COLOURS[key])
                buzz.release(move.seat, COLOURS[key])
                evening.settle()
                by_key += 1
            elif move.is_correction:
                evening.play(str(move))
            else:
                evening.by_button(move.seat, str(move))
            let_it_play(evening, step=0.1)
        assert (evening.moves, evening.refusals) == (list(map(str, race.position.moves())), [])
        assert by_key > len(evening.moves) / 2
        evening.wait(1)
        eventually(lambda: evening.lit == list(evening.game.winners))
    assert evening.lit == []
