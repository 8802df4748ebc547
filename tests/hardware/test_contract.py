"""What every panel must do, whatever is behind it."""

import pytest

from hardware.gpio import GpioPanel
from hardware.panel import BUTTONS, MockPanel
from hardware.serial_panel import SerialPanel
from hardware.usb_panel import UsbPanel
from tests.hardware.fake_usb import FakeBuzz
from tests.hardware.mock_pins import WIRING
from tests.hardware.support import FakeClock, eventually

DARK = dict.fromkeys(BUTTONS, 0)


WHOLE_BOXES = ["mock", "gpio", "serial", "firmware"]
with_dimming_and_a_buzzer = pytest.mark.parametrize("rig", WHOLE_BOXES, indirect=True)


class TwoSets:
    """Two Buzz! sets as six buttons. They have no buzzer."""

    tone = 0

    def __init__(self, hidapi):
        self.sets = [hidapi.plug(FakeBuzz()) for _ in range(2)]

    @property
    def lights(self):
        return dict(
            zip(BUTTONS, [*self.sets[0].lights.values(), *self.sets[1].lights.values()], strict=False)
        )

    def push(self, button, closed=True):
        self.sets[(button - 1) // 4].switch((button - 1) % 4 * 5, closed=closed)

    def release(self, button):
        self.push(button, closed=False)


@pytest.fixture(params=[*WHOLE_BOXES, "usb"])
def rig(request, tmp_path, opened):
    """Returns the open panel and its far side, after holding down some buttons."""

    def build(held=()):
        clock = FakeClock()
        if request.param == "mock":
            panel = box = MockPanel()
        elif request.param == "usb":
            box, panel = TwoSets(request.getfixturevalue("hidapi")), UsbPanel(tmp_path, clock)
        elif request.param == "gpio":
            box = request.getfixturevalue("pins")
            panel = GpioPanel(WIRING, tmp_path)
        else:
            box = (
                request.getfixturevalue("new_box")()
                if request.param == "serial"
                else request.getfixturevalue("pico")
            )
            panel = SerialPanel(box.port)
        for button in held:
            box.push(button)
        if request.param == "firmware":
            box.power_on()
        opened(panel)
        eventually(lambda: panel.status.connected)
        clock.now += 0 if held else 1
        return panel, box

    return build


def test_it_has_six_buttons_and_no_problem(rig):
    panel, _ = rig()
    assert (panel.status.buttons, panel.status.problem) == (BUTTONS, None)


def test_each_button_goes_down_and_up_under_its_own_number(rig, listener):
    panel, box = rig()
    panel.set_light(6, 255)
    eventually(lambda: box.lights[6] == 255)
    for button in BUTTONS:
        box.push(button)
        eventually(lambda button=button: ("down", button) in listener.events)
        box.release(button)
        eventually(lambda button=button: ("up", button) in listener.events)
    assert listener.events == [(edge, button) for button in BUTTONS for edge in ("down", "up")]


def test_a_button_down_from_the_start_is_held_and_never_pressed(rig, listener):
    _, box = rig(held=[3])
    eventually(lambda: ("held", 3) in listener.events)
    box.release(3)
    eventually(lambda: listener.events[-1] == ("up", 3))
    assert ("down", 3) not in listener.events


@with_dimming_and_a_buzzer
def test_each_light_dims_by_itself(rig):
    panel, box = rig()
    levels = {1: 255, 2: 0, 3: 128, 4: 10, 5: 200, 6: 64}
    for light, level in levels.items():
        panel.set_light(light, level)
    eventually(lambda: box.lights == levels)


@with_dimming_and_a_buzzer
def test_the_tone_changes_and_stops(rig):
    panel, box = rig()
    for hz in (55, 3520, 0, 880):
        panel.set_tone(hz)
        eventually(lambda hz=hz: box.tone == hz)


def test_missing_lights_are_ignored_and_levels_are_clamped(rig):
    panel, box = rig()
    for light, level in [(0, 255), (7, 255), (-1, 255), (1, 9), (1, -5), (2, 999)]:
        panel.set_light(light, level)
    eventually(lambda: box.lights == DARK | {2: 255})


def test_closing_leaves_it_dark_and_silent_for_good(rig):
    panel, box = rig()
    panel.set_light(4, 255)
    panel.set_tone(440)
    eventually(lambda: box.lights[4] == 255 and (box.tone == 440 or not panel.status.buzzer))
    panel.close()
    panel.close()
    panel.set_light(1, 255)
    panel.set_tone(880)
    eventually(lambda: (box.lights, box.tone) == (DARK, 0))


def test_a_listener_may_light_the_button_that_it_hears(rig, listener):
    panel, box = rig()
    panel.set_light(6, 255)
    eventually(lambda: box.lights[6] == 255)
    listener.edge = lambda button, down: panel.set_light(button, 255 * down)
    box.push(2)
    eventually(lambda: box.lights[2] == 255)
