import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware.gestures import Gestures
from hardware.panel import BUTTONS, let_go
from tests.hardware.support import FakeClock


class Players:
    def __init__(self, clock=None):
        self.clock = clock or FakeClock()
        self.gestures = Gestures(self, self.clock)
        self.did, self.downs, self.ups = [], [], []

    def down(self, button):
        self.downs.append(button)

    def press(self, button):
        self.did.append(f"press {button}")

    def hold(self, button):
        self.did.append(f"hold {button}")

    def up(self, button):
        self.ups.append(button)

    def colour_key(self, button, key):
        self.did.append(f"key {button} {key}")

    def wait(self, ms):
        self.clock.run(ms / 1000, self.gestures.tick)

    def contact(self, *spans, button=1):
        """Milliseconds closed, open, closed… and then open."""
        for index, ms in enumerate(spans):
            self.gestures.edge(button, index % 2 == 0)
            self.wait(ms)
        self.gestures.edge(button, False)


def test_a_press_goes_down_at_once_and_acts_on_release():
    players = Players()
    players.contact(590)
    assert (players.downs, players.did) == ([1], [])
    players.wait(20)
    assert (players.did, players.ups) == (["press 1"], [1])


def test_a_hold_acts_once_without_waiting_for_release():
    players = Players()
    players.gestures.edge(1, True)
    players.wait(599)
    assert players.did == []
    players.wait(1)
    assert players.did == ["hold 1"]
    players.contact(5000)
    players.wait(1000)
    assert (players.did, players.ups) == (["hold 1"], [1])


@pytest.mark.parametrize("spans", [(1, 1, 1, 2, 80, 1, 2, 3, 1), (2, 30, 200), (300, 15, 2, 15, 2)])
def test_bounce_is_one_press(spans):
    players = Players()
    players.contact(*spans)
    players.wait(1000)
    assert (players.did, players.ups) == (["press 1"], [1])


@pytest.mark.parametrize("down_ms", [1, 30, 60, 100])
def test_two_presses_120_ms_apart_are_two(down_ms):
    players = Players()
    players.contact(down_ms, 120 - down_ms, down_ms)
    players.wait(1000)
    assert players.did == ["press 1", "press 1"]


@pytest.mark.parametrize("spans", [(300, 5, 400), (595, 10, 100), (700, 2, 2, 3, 1)])
def test_a_contact_that_flickers_in_or_after_a_hold_is_one_hold(spans):
    players = Players()
    players.contact(*spans)
    players.wait(1000)
    assert players.did == ["hold 1"]


def test_a_late_timer_does_not_turn_a_hold_into_a_press():
    players = Players()
    players.gestures.edge(1, True)
    players.clock.now += 0.7
    players.gestures.edge(1, False)
    players.wait(100)
    assert players.did == ["hold 1"]


def test_a_jammed_button_that_rattles_holds_once_and_works_again_when_freed():
    players = Players()
    players.contact(60_000, 300, 5000, 80, 5000, 1000, 100)
    players.wait(100)
    assert (players.did, players.downs, players.ups) == (["hold 1", "press 1"], [1, 1], [1, 1])


def test_a_deferred_hold_waits_and_is_a_press_if_it_ends_first():
    players = Players()
    for button in (1, 2):
        players.gestures.edge(button, True)
        players.gestures.defer_hold(button, True)
    players.wait(900)
    assert players.did == []
    players.gestures.defer_hold(1, False)
    players.gestures.edge(2, False)
    players.wait(100)
    assert players.did == ["hold 1", "press 2"]


def test_a_key_that_bounces_or_takes_its_neighbour_along_is_one_key():
    players = Players()
    for button, key, ms in [(1, 3, 2), (1, 3, 0), (2, 1, 60), (1, 4, 60), (1, 3, 100), (1, 3, 0)]:
        players.gestures.key(button, key)
        players.wait(ms)
    assert players.did == ["key 1 3", "key 2 1", "key 1 3"]


def test_a_button_down_at_start_up_is_stuck_and_means_nothing_until_let_go():
    players = Players()
    players.gestures.held(2)
    assert players.gestures.stuck() == (2,)
    players.contact(3000, 2, 2, 100, 80, button=2)
    players.wait(100)
    assert (players.did, players.gestures.stuck()) == (["press 2"], ())


def test_a_button_stuck_all_evening_is_named_and_hinders_nobody():
    players = Players()
    players.gestures.edge(4, True)
    players.wait(9000)
    assert players.gestures.stuck() == ()
    players.wait(4 * 3600 * 1000)
    players.contact(80)
    players.wait(100)
    assert (players.did, players.gestures.stuck()) == (["hold 4", "press 1"], (4,))
    assert [players.gestures.is_down(button) for button in (1, 4)] == [False, True]


@pytest.mark.parametrize("lose_box", [Gestures.reset, lambda gestures: let_go(gestures, [1])])
def test_losing_the_box_in_mid_press_makes_no_move(lose_box):
    players = Players()
    players.gestures.edge(1, True)
    players.wait(200)
    lose_box(players.gestures)
    players.wait(1000)
    assert (players.did, players.gestures.is_down(1), players.ups) == ([], False, [1])


PRESS = st.tuples(st.sampled_from([60, 200, 500, 700, 1500]), st.integers(70, 300), st.integers(0, 3))


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.fixed_dictionaries({button: st.lists(PRESS, max_size=4) for button in BUTTONS}))
def test_everyone_mashing_bouncy_buttons_each_does_just_what_they_meant(presses):
    edges = []
    for button, own in presses.items():
        at = 0
        for down_ms, rest_ms, bounces in own:
            for start, down in ((at, True), (at + down_ms, False)):
                edges += [(start + 2 * n, button, down == (n % 2 == 0)) for n in range(2 * bounces + 1)]
            at += down_ms + rest_ms
    players, now = Players(), 0
    for at, button, down in sorted(edges):
        players.wait(at - now)
        players.gestures.edge(button, down)
        now = at
    players.wait(1000)
    for button, own in presses.items():
        meant = [f"{'hold' if down_ms > 600 else 'press'} {button}" for down_ms, _, _ in own]
        assert [deed for deed in players.did if deed.endswith(str(button))] == meant


def test_its_own_thread_finishes_a_press():
    done = threading.Event()
    players = Players()
    players.up = lambda button: done.set()
    players.gestures.start()
    players.gestures.edge(1, True)
    players.gestures.edge(1, False)
    players.clock.now += 0.1
    assert done.wait(10)
    players.gestures.close()
    assert players.did == ["press 1"]
