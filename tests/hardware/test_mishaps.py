"""Mishaps at each kind of panel, from its contacts to the gestures that they make."""

import pytest

from hardware.gpio import GpioPanel
from hardware.hid import ReportReader, report_formats
from hardware.panel import BUTTONS, MockPanel
from hardware.serial_protocol import Conversation
from tests.hardware.fake_usb import ENCODER_DESCRIPTOR
from tests.hardware.mock_pins import WIRING
from tests.hardware.test_gestures import Players


class Box:
    """A serial box on the players' clock, which answers at once while it is `alive`."""

    def __init__(self, clock):
        self.host = Conversation(clock, "port")
        self.alive = True
        self.owed = b""
        self.down = set()

    def open(self, listener):
        self.host.listener = listener
        self.host.begin("port", self.hear)
        self.say("BOX 1 6", *(f"HELD {button}" for button in self.down))

    def hear(self, subject, value=None):
        self.owed += b"PONG\n" * (subject == "PING")

    def say(self, *lines):
        if self.alive:
            self.host.hear("".join(f"{line}\n" for line in lines).encode())

    def push(self, button):
        self.down.add(button)
        self.say(f"DOWN {button}")

    def release(self, button):
        self.say(f"UP {button}")

    def tick(self):
        deadline = self.host.tick()
        owed, self.owed = self.owed, b""
        self.say(owed.decode())
        return deadline


class Table(Players):
    def __init__(self, make, held=()):
        super().__init__()
        self.panel, self.box = make(self.clock)
        for button in held:
            self.box.push(button)
        self.gestures.status_changed = lambda status: None
        self.panel.open(self.gestures)

    def wait(self, ms):
        ticks = [*([self.box.tick] if isinstance(self.box, Box) else []), self.gestures.tick]
        self.clock.run(ms / 1000, lambda: min(filter(None, [tick() for tick in ticks]), default=None))

    def contact(self, *spans, buttons=(1,)):
        """Milliseconds closed, open, closed… and then open for a while."""
        for index, ms in enumerate([*spans, 2000]):
            for button in buttons:
                (self.box.release if index % 2 else self.box.push)(button)
            self.wait(ms)


def serial(clock):
    return (Box(clock),) * 2


@pytest.fixture(params=["mock", "gpio", "serial"])
def make(request, tmp_path):
    if request.param == "gpio":
        pins, panel = request.getfixturevalue("pins"), GpioPanel(WIRING, tmp_path)
        yield lambda clock: (panel, pins)
        panel.close()
    else:
        yield serial if request.param == "serial" else lambda clock: (MockPanel(),) * 2


@pytest.mark.parametrize(("ms", "meant"), [(100, "press 1"), (550, "press 1"), (650, "hold 1")])
def test_a_bouncing_contact_does_what_was_meant(make, ms, meant):
    table = Table(make)
    table.contact(3, 3, 3, 3, ms, 4, 3, 5, 3)
    assert (table.did, table.downs, table.ups) == ([meant], [1], [1])


def test_everyone_at_once_each_get_their_own(make):
    table = Table(make)
    table.contact(100, 100, 700, buttons=BUTTONS)
    assert table.did == [f"{gesture} {button}" for gesture in ("press", "hold") for button in BUTTONS]


def test_a_button_down_at_start_up_does_nothing_until_pressed_afresh(make):
    table = Table(make, held=[1])
    table.contact(5000, 10, 900, 200, 100)
    assert (table.did, table.downs) == (["press 1"], [1])


def test_a_jammed_button_holds_once_however_it_rattles(make):
    table = Table(make)
    table.contact(3000, 30, 20_000, 400, 3000, 400, 3000)
    assert table.did == ["hold 1"]


@pytest.mark.parametrize("phase", range(0, 500, 100))
@pytest.mark.parametrize("dies_after", [0, 150, 490])
def test_a_box_that_falls_silent_in_mid_hold_makes_no_gesture(phase, dies_after):
    table = Table(serial)
    table.wait(phase)
    table.box.push(1)
    table.wait(dies_after)
    table.box.alive = False
    table.wait(3000)
    assert (table.did, table.ups) == ([], [1])


@pytest.mark.parametrize("phase", range(0, 500, 100))
def test_a_live_box_holds_on_time(phase):
    table = Table(serial)
    table.wait(phase)
    table.box.push(1)
    table.wait(599)
    assert table.did == []
    table.wait(1)
    assert table.did == ["hold 1"]


def test_a_release_that_was_delayed_on_its_way_is_a_press():
    table = Table(serial)
    table.box.push(1)
    table.box.alive = False
    table.wait(1200)
    table.box.alive = True
    table.box.say("UP 1", "PONG")
    table.wait(100)
    assert table.did == ["press 1"]


def test_a_button_down_in_an_encoders_first_report_is_not_pressed():
    change = ReportReader(report_formats(ENCODER_DESCRIPTOR), 0).read(bytes.fromhex("7f7f7f7f7f1f00c0"), 0.01)
    assert (change.pressed, change.held) == (set(), {0})
