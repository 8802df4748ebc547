"""The USB panel, alone and under `auto`, against a stand-in for hidapi."""

import json
import random
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware import hid
from hardware.choose import choose_panel, part_of
from hardware.panel import BUTTONS, Cause, Listing, MockPanel, Problem
from hardware.usb_panel import LAYOUTS_FILE, UsbPanel, read_layouts
from tests.hardware.fake_box import plug_in
from tests.hardware.fake_usb import FakeBuzz, FakeController, FakeEncoder
from tests.hardware.support import FakeClock, cause_of, eventually


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def start(hidapi, opened, clock, tmp_path):
    """Opens a panel on these controllers, and lets them wake."""

    def start(*controllers):
        for controller in controllers:
            hidapi.plug(controller)
        panel = opened(UsbPanel(tmp_path, clock))
        eventually(lambda: panel.status.problem or panel.status.buttons)
        awake(*(each for each in controllers if isinstance(each, FakeBuzz)))
        return panel

    def awake(*sets):
        eventually(lambda: all(each.written for each in sets))
        clock.now += 1

    start.awake = awake
    return start


def tap(controller, *what):
    controller.push(*what)
    controller.release(*what)


def downs(listener):
    return [event[1] for event in listener.events if event[0] == "down"]


def test_a_buzz_set_is_four_lit_buttons_with_keys(start, listener):
    status = start(buzz := FakeBuzz()).status
    assert (status.buttons, status.keys, status.dims, status.buzzer) == (
        (1, 2, 3, 4),
        (1, 2, 3, 4),
        False,
        False,
    )
    for colour in ("blue", "orange", "green", "yellow"):
        tap(buzz, 3, colour)
    assert listener.events == [("key", 3, key) for key in (1, 2, 3, 4)]


def test_the_bytes_are_those_of_the_kernels_driver(start, listener):
    panel = start(buzz := FakeBuzz())
    panel.set_light(2, 1)
    eventually(lambda: buzz.written[-1] == bytes.fromhex("00 00 00ff0000 0000"))
    for report in ("7f7f 2000f0", "7f7f 0020f0", "7f7f 0000f8"):
        buzz.send(bytes.fromhex(report))
    assert listener.events == [("down", 2), ("up", 2), ("key", 3, 2), ("key", 4, 1)]


def test_a_set_is_written_to_again_before_it_can_sleep(start, clock):
    panel = start(buzz := FakeBuzz())
    clock.now += 60
    panel.set_light(1, 0)
    eventually(lambda: buzz.written == [bytes(8)] * 2)


def test_a_set_that_is_slow_or_refuses_its_lamps_holds_nothing_up(start, listener):
    panel, go_on = start(buzz := FakeBuzz()), threading.Event()
    buzz.take = lambda report: go_on.wait(10) and -1
    for level in range(100):
        panel.set_light(1, level % 2)
    tap(buzz, 1)
    go_on.set()
    assert downs(listener) == [1]


def test_a_key_that_bounces_as_it_opens_or_two_under_one_thumb_add_nothing(start, listener, clock):
    start(buzz := FakeBuzz())
    buzz.push(1, "blue")
    clock.now += 0.3
    buzz.release(1, "blue")
    clock.now += 0.01
    tap(buzz, 1, "blue")
    buzz.switch(
        buzz.switch_of(2, "green"), buzz.switch_of(2, "orange"), buzz.switch_of(3, "green"), closed=True
    )
    assert listener.events == [("key", 1, 1), ("key", 3, 3)]


def test_a_jammed_button_on_a_silent_set_is_not_pressed_by_its_neighbour(start, listener):
    start(buzz := FakeBuzz())
    buzz.closed.add(0)
    tap(buzz, 2)
    tap(buzz, 2)
    assert downs(listener) == [2]


def test_two_sets_seat_six_and_each_keeps_its_numbers_over_a_replug(start, hidapi, listener):
    panel = start(first := FakeBuzz(), second := FakeBuzz())
    panel.set_light(1, 255)
    panel.set_light(6, 255)
    for handset in (1, 2, 3, 4):
        tap(second, handset)
    first.push(2)
    hidapi.unplug(first)
    eventually(lambda: panel.status.buttons == (5, 6))
    assert (cause_of(panel), listener.events[-2:]) == (Cause.USB_LOST, [("held", 2), ("up", 2)])
    start.awake(again := hidapi.plug(FakeBuzz(), "another port"))
    eventually(lambda: (again.lights[1], second.lights) == (255, {1: 0, 2: 255, 3: 0, 4: 0}))
    tap(again, 4)
    assert (downs(listener), panel.status.buttons, panel.status.problem) == ([5, 6, 2, 4], BUTTONS, None)


def test_an_encoder_takes_the_seats_that_handsets_leave(start, listener):
    panel = start(encoder := FakeEncoder(), FakeBuzz())
    for switch in (1, 2, 3):
        tap(encoder, switch)
    assert (downs(listener), panel.status.keys) == ([5, 6], (1, 2, 3, 4))
    assert (panel.status.pins[4], panel.status.pins[5]) == ("Buzz!", "Generic USB Joystick")


def test_axis_noise_is_not_heard_of(start, listener):
    start(encoder := FakeEncoder())
    listener.statuses.clear()
    for axis in range(0, 256, 5):
        encoder.send(encoder.report(axis))
    assert (listener.events, listener.statuses) == ([], [])


@pytest.mark.parametrize("gap", [0.01, 1.0])
def test_rubbish_is_hardly_ever_a_press_and_the_next_real_one_counts(gap):
    reader, chance, now, presses = hid.ReportReader(hid.BUZZ_FORMATS, 0), random.Random(0), 1.0, 0
    for _ in range(2000):
        change = reader.read(chance.randbytes(chance.choice([1, 5, 5, 5, 6])), now := now + gap)
        presses += bool(change and change.pressed)
    # About one in a thousand reports of random bytes is, on its own, just what a finger would send.
    assert presses <= (0 if gap < hid.DISTRUST_SECONDS else 4)
    reader.read(FakeBuzz().report(), now)
    assert reader.read(bytes.fromhex("7f7f010000"), now + 1).pressed == {0}


def test_rubbish_in_mid_press_ends_it_with_no_hold(start, listener):
    start(buzz := FakeBuzz())
    buzz.push(1)
    buzz.send(b"\xff\xff")
    assert listener.events == [("down", 1), ("held", 1)]


ITEMS = ["0509", "7501", "9508", "8102", "8501", "a4", "b4", "97ffffffff", "77ffffffff", "ff"]


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.sampled_from(ITEMS)),
    st.binary(min_size=1),
)
def test_any_descriptor_and_report_can_be_read(items, report):
    formats = hid.report_formats(bytes.fromhex("".join(items)))
    assert all(
        max(bits.values(), default=0) <= 8 * length <= 8 * hid.LONGEST_REPORT
        for length, bits in formats.values()
    )
    hid.ReportReader(formats, 0).read(report, 1)


def teach(panel, clock, *presses, keep=True):
    panel.begin_teaching()
    eventually(lambda: all(controller.opened for controller, _ in presses) and panel.status.connected)
    clock.now += 1
    for controller, switch in presses:
        controller.send(controller.report(axis=3))
        tap(controller, switch)
    panel.end_teaching(keep=keep)


def test_gamepads_are_left_alone_until_taught_and_then_remembered_by_port(start, hidapi, clock, listener):
    panel = start(left := FakeController(), right := FakeController())
    assert (panel.status.untaught, left.opened) == (("Some Pad",) * 2, False)
    teach(panel, clock, (right, 7), (right, 7), (left, 7), (left, 10))
    assert (downs(listener), panel.status.buttons, panel.status.untaught) == ([1, 1, 2, 3], (1, 2, 3), ())
    panel.close()
    listener.events.clear()
    start()
    left.send(b"\x02\xff\xff\xff\xff")
    for pad, switch in [(left, 10), (left, 1), (right, 10), (right, 7)]:
        tap(pad, switch)
    assert downs(listener) == [3, 1]


def test_teaching_can_split_two_sets_evenly_and_keys_follow(start, clock, listener):
    panel = start(first := FakeBuzz(), second := FakeBuzz())
    teach(panel, clock, *((each, handset) for each in (second, first) for handset in (1, 2, 4)))
    panel.set_light(6, 255)
    tap(first, 4, "green")
    eventually(lambda: first.lights[4] == 255)
    assert listener.events[-1] == ("key", 6, 3)


def test_teaching_that_is_cancelled_changes_nothing(start, clock, listener, tmp_path):
    panel = start(buzz := FakeBuzz(), pad := FakeController())
    teach(panel, clock, (pad, 1), (buzz, 4), keep=False)
    tap(buzz, 4)
    eventually(lambda: not pad.opened)
    assert (downs(listener), panel.status.problem, list(tmp_path.iterdir())) == ([1, 2, 4], None, [])


def test_what_cannot_be_saved_is_still_used_tonight(start, clock, tmp_path):
    panel = start(pad := FakeController())
    (tmp_path / f"{LAYOUTS_FILE}.new").mkdir()
    with pytest.raises(IsADirectoryError):
        teach(panel, clock, (pad, 2))
    assert panel.status.buttons == (1,)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[1]",
        "{}",
        "[" * 9999,
        '[{"model": "x"}]',
        json.dumps([{"model": "x", "port": "", "buttons": {"1": 7}}]),
    ],
    ids=range(6),
)
def test_a_damaged_file_is_as_none(text, tmp_path):
    (tmp_path / LAYOUTS_FILE).write_text(text)
    assert read_layouts(tmp_path) == []


def test_keyboards_are_no_controllers_and_a_name_is_plain_text(hidapi):
    keyboard, pad = hidapi.plug(FakeController()), hidapi.plug(FakeController())
    keyboard.usage, pad.name = 6, "\x1b[2J" + "x" * 200
    assert [each.name for each in hid.find_controllers()] == ["[2J" + "x" * 37]


def test_the_real_library_is_installed_and_lists():
    assert isinstance(hid.hidapi().enumerate(), list)


def test_a_search_is_repeated_only_when_something_was_plugged(monkeypatch):
    stamps, searches = iter([1, 1, 1, 1, 2, 2, 2]), []
    monkeypatch.setattr("hardware.panel.last_plugging", lambda folder: next(stamps))
    listing = Listing(lambda: searches.append(0) or [len(searches)])
    assert [listing()[0] for _ in range(7)] == [1, 2, 2, 2, 3, 4, 4]


@pytest.fixture
def auto(hidapi, usb, opened, tmp_path, monkeypatch):
    monkeypatch.setattr(hid, "WAKING_SECONDS", 0)
    return lambda: opened(choose_panel("auto", tmp_path)[0])


def test_auto_takes_handsets_in_mid_game_and_shows_their_loss(auto, hidapi, listener):
    panel = auto()
    panel.set_light(2, 255)
    buzz = hidapi.plug(FakeBuzz())
    eventually(lambda: buzz.lights[2] == 255 and panel.status.kind == "usb")
    part_of(panel, MockPanel).push(1)
    tap(buzz, 2, "blue")
    hidapi.unplug(buzz)
    eventually(lambda: panel.status.missing)
    assert (listener.events, panel.status.problem) == ([("key", 2, 1)], Problem(Cause.USB_LOST, "Buzz!"))


@pytest.mark.parametrize(("wiring", "buttons"), [("[buzzer]", (1, 2, 3, 4)), ("", BUTTONS)])
def test_handsets_combine_with_the_pins(wiring, buttons, auto, hidapi, pins, listener, tmp_path):
    (tmp_path / "panel.toml").write_text(wiring)
    panel, buzz = auto(), hidapi.plug(FakeBuzz())
    eventually(lambda: buzz.written and panel.status.kind == "usb")
    panel.set_tone(440)
    tap(buzz, 1)
    assert (panel.status.buttons, panel.status.buzzer, pins.tone, downs(listener)) == (
        buttons,
        True,
        440,
        [1],
    )
    hidapi.unplug(buzz)
    eventually(lambda: cause_of(panel) is Cause.USB_LOST)
    assert (panel.status.missing, pins.tone) == (wiring == "[buzzer]", 440)


def test_handsets_combine_with_a_serial_box(auto, hidapi, usb, new_box, listener):
    panel, buzz, box = auto(), hidapi.plug(FakeBuzz()), plug_in(usb, new_box())
    eventually(lambda: buzz.written and len(panel.status.parts) == 2)
    panel.set_tone(440)
    tap(buzz, 1)
    box.push(6)
    eventually(lambda: (box.tone, downs(listener)) == (440, [1, 6]))


def test_auto_says_when_it_is_shut_out_of_a_set_until_it_is_let_in(auto, hidapi, monkeypatch):
    monkeypatch.setattr(hid, "is_forbidden", lambda controller: True)
    buzz = FakeBuzz()
    buzz.refuses = True
    hidapi.plug(buzz, "/dev/it")
    panel = auto()
    eventually(lambda: panel.status.problem == Problem(Cause.USB_FORBIDDEN, "Buzz!", "/dev/it"))
    assert panel.status.kind == "mock"
    buzz.refuses = False
    eventually(lambda: (panel.status.kind, panel.status.problem) == ("usb", None))
