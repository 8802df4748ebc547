"""The host's side of the protocol on a fake clock, and its parser under fuzzing."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware.panel import BUTTONS, Cause, Problem
from hardware.serial_protocol import Conversation, LineReader, Message, Outbox
from tests.hardware.support import FakeClock, Listener, cause_of

fuzz = settings(max_examples=150, deadline=None, derandomize=True, database=None)
WORDS = [
    b"BOX 1 6",
    b"BOX",
    b"DOWN",
    b"UP",
    b"HELD",
    b"KEY",
    b"PONG",
    b" ",
    b" 1",
    b" 7",
    b"0",
    b"\r",
    b"\n",
    b"\n",
]
BABBLE = st.lists(st.sampled_from([*WORDS, b"9" * 70]) | st.binary(max_size=4), max_size=40)


class Host(Conversation):
    def __init__(self):
        self.clock, self.sent = FakeClock(), []
        super().__init__(self.clock, "port")
        self.listener = Listener()
        self.begin("port", self.send)

    def send(self, subject, value=None):
        self.sent.append(subject if value is None else f"{subject} {value}")

    def wait(self, seconds):
        """What is sent meanwhile."""
        self.sent.clear()
        self.clock.run(seconds, self.tick)
        return self.sent


@pytest.fixture
def host():
    host = Host()
    host.hear(b"BOX 1 6\n")
    return host


def test_it_greets_each_second_until_answered_and_sends_no_lights_before():
    host = Host()
    host.set_light(1, 255)
    assert host.sent == []
    assert host.wait(2.5) == ["HELLO 1"] * 3
    assert cause_of(host) is Cause.NO_ANSWER


def test_it_pings_twice_a_second_and_any_line_keeps_the_box(host):
    for line in (b"PONG\n", b"DOWN 1\r\n", b"UP 1\n"):
        assert host.wait(1.5) == ["PING"] * (4 if line == b"UP 1\n" else 3)  # one more, to prove the hold
        host.hear(line)
    assert host.status.connected


def test_two_seconds_of_silence_or_babble_lose_the_box(host):
    host.wait(1.99)
    host.hear(b"PONGO\n")
    assert host.status.connected
    assert host.wait(0.01)[-2:] == ["TONE 0", "HELLO 1"]
    host.wait(60)
    host.report(Problem(Cause.NO_BOX))
    assert [status.connected for status in host.listener.statuses] == [True, False]
    assert cause_of(host) is Cause.BOX_LOST


def test_every_box_line_brings_all_the_lights_again(host):
    host.set_light(2, 80)
    host.set_tone(440)
    host.sent.clear()
    host.hear(b"BOX 1 3\n")
    host.set_light(4, 255)
    assert host.sent == ["LED 1 0", "LED 2 80", "LED 3 0", "TONE 440"]


def test_a_flood_of_box_lines_is_not_answered_with_a_larger_one(host):
    host.sent.clear()
    host.hear(b"BOX 1 6\n" * 500)
    assert len(host.sent) == 7


def test_a_box_that_restarts_in_mid_press_ends_it_with_no_gesture(host):
    host.hear(b"DOWN 1\nBOX 1 6\nHELD 2\n")
    assert host.listener.events == [("down", 1), ("held", 1), ("up", 1), ("held", 2)]


def test_presses_from_before_the_answer_are_stale():
    host = Host()
    host.hear(b"DOWN 1\nUP 1\nDOWN 2\nBOX 1 6\nUP 2\n")
    assert host.listener.events == []


def test_presses_that_waited_while_the_host_slept_are_stale(host):
    host.clock.now += 60
    host.hear(b"DOWN 1\nUP 1\n")
    assert host.listener.events == []


def test_a_box_has_keys_from_its_first_and_also_after_a_restart(host):
    host.hear(b"KEY 7 1\nKEY 1 0\nKEY 1 5\n")
    assert host.status.keys == ()
    host.hear(b"KEY 2 4\nBOX 1 3\n")
    assert host.listener.events == [("key", 2, 4)]
    assert [status.keys for status in host.listener.statuses] == [(), BUTTONS, (1, 2, 3)]


def test_a_later_version_and_more_buttons_than_seats_are_welcome():
    host = Host()
    host.hear(b"BOX 2 999999\nDOWN 7\nDOWN 0\nDOWN 6\n")
    assert (host.status.buttons, host.listener.events) == (BUTTONS, [("down", 6)])


@pytest.mark.parametrize(
    "line",
    [
        b"down 1",
        b"DOWN",
        b"DOWN -1",
        b"DOWN 1 2",
        b"xDOWN 1",
        b"x\rDOWN 1",
        b"DOWN \xd9\xa1",
        b"BOX 1",
        b"PONG 1",
        b"KEY 1",
    ],
)
def test_a_line_that_is_not_understood_is_ignored(line):
    assert LineReader().feed(line + b"\nUP 2\n") == [Message("UP", 2)]


def test_no_part_of_an_overlong_line_is_obeyed():
    reader = LineReader()
    assert reader.feed(b"x" * 100_000) + reader.feed(b"DOWN 1\nDOWN " + b"0" * 60 + b"1\n") == []


@fuzz
@given(BABBLE)
def test_how_bytes_are_split_changes_nothing(pieces):
    reader, messages = LineReader(), []
    for piece in pieces:
        messages += reader.feed(piece)
        assert len(reader.unfinished) <= 65
    assert messages == LineReader().feed(b"".join(pieces))


@fuzz
@given(BABBLE)
def test_after_any_babble_the_box_is_understood_again(pieces):
    host = Host()
    for piece in [*pieces, b"\nBOX 1 6\nDOWN 5\n"]:
        host.hear(piece)
    assert host.listener.events[-1] == ("down", 5)
    assert {button for _, button, *_ in host.listener.events} <= set(BUTTONS)


def test_an_outbox_keeps_only_the_latest_of_each_subject():
    outbox = Outbox()
    for level in range(256):
        outbox.put("LED 1", level)
        outbox.put("PING", None)
    assert (outbox.take(), outbox.take()) == (b"LED 1 255\nPING\n", b"")
