import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware.fingers import Fingers, Grip
from hardware.panel import BUTTONS, let_go
from tests.hardware.support import FakeClock


class Players:
    def __init__(self, can_hold=False, clock=None):
        self.clock = clock or FakeClock()
        self.fingers = Fingers(self, self.clock)
        self.can_hold = can_hold
        self.ignored = set()
        self.did, self.ups = [], []

    def down(self, button):
        if button in self.ignored:
            return None
        hold = (lambda: self.did.append(f"hold {button}")) if self.can_hold else None
        return Grip(lambda: self.did.append(f"press {button}"), hold)

    def up(self, button):
        self.ups.append(button)

    def wait(self, ms):
        self.clock.run(ms / 1000, self.fingers.tick)

    def contact(self, *spans, button=1):
        """Milliseconds closed, open, closed… and then open."""
        for index, ms in enumerate(spans):
            self.fingers.edge(button, index % 2 == 0)
            self.wait(ms)
        self.fingers.edge(button, False)


def test_with_no_hold_a_press_acts_on_the_way_down():
    players = Players()
    players.fingers.edge(1, True)
    assert players.did == ["press 1"]
    assert players.fingers.tick() is None


def test_with_a_hold_a_press_acts_on_release():
    players = Players(can_hold=True)
    players.contact(590)
    assert players.did == []
    players.wait(20)
    assert (players.did, players.ups) == (["press 1"], [1])


def test_a_hold_acts_once_without_waiting_for_release():
    players = Players(can_hold=True)
    players.fingers.edge(1, True)
    players.wait(599)
    assert players.did == []
    players.wait(1)
    assert players.did == ["hold 1"]
    players.contact(5000)
    players.wait(1000)
    assert (players.did, players.ups) == (["hold 1"], [1])


@pytest.mark.parametrize("can_hold", [False, True])
@pytest.mark.parametrize("spans", [(1, 1, 1, 2, 80, 1, 2, 3, 1), (2, 30, 200), (300, 15, 2, 15, 2)])
def test_bounce_is_one_press(can_hold, spans):
    players = Players(can_hold)
    players.contact(*spans)
    players.wait(1000)
    assert (players.did, players.ups) == (["press 1"], [1])


@pytest.mark.parametrize("can_hold", [False, True])
@pytest.mark.parametrize("down_ms", [1, 30, 60, 100])
def test_two_presses_120_ms_apart_are_two(can_hold, down_ms):
    players = Players(can_hold)
    players.contact(down_ms, 120 - down_ms, down_ms)
    players.wait(1000)
    assert players.did == ["press 1", "press 1"]


@pytest.mark.parametrize("spans", [(300, 5, 400), (595, 10, 100), (700, 2, 2, 3, 1)])
def test_a_contact_that_flickers_in_or_after_a_hold_is_one_hold(spans):
    players = Players(can_hold=True)
    players.contact(*spans)
    players.wait(1000)
    assert players.did == ["hold 1"]


def test_a_late_timer_does_not_turn_a_hold_into_a_press():
    players = Players(can_hold=True)
    players.fingers.edge(1, True)
    players.clock.now += 0.7
    players.fingers.edge(1, False)
    players.wait(100)
    assert players.did == ["hold 1"]


def test_an_ignored_press_stays_ignored_when_the_turn_comes():
    players = Players(can_hold=True)
    players.ignored.add(1)
    players.fingers.edge(1, True)
    players.ignored.clear()
    players.contact(2000, 3, 2)
    players.wait(100)
    assert players.did == []


def test_a_button_down_at_start_up_is_stuck_and_means_nothing_until_let_go():
    players = Players(can_hold=True)
    players.fingers.held(2)
    assert players.fingers.stuck() == (2,)
    players.contact(3000, 2, 2, 100, 80, button=2)
    players.wait(100)
    assert (players.did, players.fingers.stuck()) == (["press 2"], ())


def test_a_button_stuck_all_evening_is_named_and_hinders_nobody():
    players = Players()
    players.fingers.edge(4, True)
    players.wait(9000)
    assert players.fingers.stuck() == ()
    players.wait(4 * 3600 * 1000)
    players.contact(80)
    players.wait(100)
    assert (players.did, players.fingers.stuck()) == (["press 4", "press 1"], (4,))
    assert [players.fingers.is_down(button) for button in (1, 4)] == [False, True]


@pytest.mark.parametrize("lose_box", [Fingers.reset, lambda fingers: let_go(fingers, [1])])
def test_losing_the_box_in_mid_press_makes_no_move(lose_box):
    players = Players(can_hold=True)
    players.fingers.edge(1, True)
    players.wait(200)
    lose_box(players.fingers)
    players.wait(1000)
    assert (players.did, players.fingers.is_down(1)) == ([], False)


PRESS = st.tuples(st.sampled_from([60, 200, 500, 700, 1500]), st.integers(40, 300), st.integers(0, 3))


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
    players, now = Players(can_hold=True), 0
    for at, button, down in sorted(edges):
        players.wait(at - now)
        players.fingers.edge(button, down)
        now = at
    players.wait(1000)
    for button, own in presses.items():
        meant = [f"{'hold' if down_ms > 600 else 'press'} {button}" for down_ms, _, _ in own]
        assert [deed for deed in players.did if deed.endswith(str(button))] == meant


def test_its_own_thread_finishes_a_press():
    done = threading.Event()
    players = Players(can_hold=True)
    players.up = lambda button: done.set()
    players.fingers.start()
    players.fingers.edge(1, True)
    players.fingers.edge(1, False)
    players.clock.now += 0.1
    assert done.wait(10)
    players.fingers.close()
    assert players.did == ["press 1"]
