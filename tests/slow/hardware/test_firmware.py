"""The very file that goes on the Pico. The contract suite runs it against the host's driver too."""

import select
import subprocess
import warnings

import pytest
import serial

from hardware.serial_panel import SerialPanel
from tests.hardware.pico import INTERPRETER, MICROPYTHON, PINS
from tests.hardware.support import eventually


@pytest.fixture
def port(pico):
    with serial.Serial(pico.port, timeout=10) as port:
        pico.push(5)
        pico.power_on()
        assert [port.readline(), port.readline()] == [b"BOX 1 6\n", b"HELD 5\n"]
        yield port


def answers(port, lines):
    """All that the box says to these lines, up to the answer to a last PING."""
    port.write(lines + b"PING\n")
    return port.read_until(b"PONG\n").decode().splitlines()[:-1]


def test_the_interpreter_is_micropython_or_the_run_says_that_it_is_not(pico, tmp_path):
    name = run_on(pico, tmp_path, "import sys\nprint(sys.implementation.name)")
    assert name == ("micropython" if MICROPYTHON else "cpython")
    if not MICROPYTHON:
        warnings.warn("MicroPython was not found, so the firmware was tested under CPython.", stacklevel=1)


def run_on(pico, folder, program):
    script = folder / "script.py"
    script.write_text(program)
    ran = subprocess.run([*INTERPRETER, script], env=pico.environment, capture_output=True, text=True)
    assert ran.stderr == ""
    return ran.stdout.strip()


def test_bounce_and_spikes_are_dropped_and_a_quick_second_press_is_not(pico, tmp_path):
    program = """
from main import Button
button = Button(1, 2)
closed_each_ms = "0100" + "10101" + "1" * 50 + "001001" + "0" * 59 + "1" * 20 + "0" * 20
for now, closed in enumerate(closed_each_ms):
    button.pin = type("Contact", (), {"value": lambda self: closed == "0"})()
    if button.has_changed(now):
        print(now, button.down)
"""
    assert run_on(pico, tmp_path, program).splitlines() == ["10 True", "75 False", "126 True", "154 False"]


def test_each_greeting_is_answered_once_with_what_is_held(port):
    assert answers(port, b"HELLO 1\r\nHELLO 2\n") == ["BOX 1 6", "HELD 5"] * 2


def test_it_ignores_what_it_does_not_understand(port, pico):
    answers(port, b"LED 1 7\n")
    wrong = [
        b"LED 0 9",
        b"LED 7 9",
        b"LED 1 256",
        b"LED 1 -1",
        b"LED 1",
        b"LED 1 ",
        b"led 1 9",
        b"TONE x",
        b"",
    ]
    wrong += [b"LED 1 " + b"0" * 58 + b"9", b"x" * 66 + b"LED 1 9", b"PING 1", bytes(range(11, 256))]
    assert answers(port, b"\n".join(wrong) + b"\n") == []
    assert (pico.lights, pico.tone) == ({1: 7, 2: 0, 3: 0, 4: 0, 5: 0, 6: 0}, 0)
    answers(port, b"LED 1 " + b"0" * 57 + b"9\r\n")
    assert pico.lights[1] == 9


@pytest.mark.parametrize(("asked", "played"), [(b"1", 20), (b"9" * 40, 20_000)])
def test_a_tone_that_the_pico_cannot_make_does_not_stop_it(port, pico, asked, played):
    answers(port, b"TONE " + asked + b"\n")
    assert pico.tone == played


def test_left_alone_it_goes_dark_and_wakes_with_no_phantom_press(port, pico):
    answers(port, b"LED 2 255\nTONE 440\n")
    assert (pico.lights[2], pico.tone) == (255, 440)
    eventually(lambda: (pico.lights[2], pico.tone) == (0, 0))
    pico.push(1)
    assert select.select([port], [], [], 0.1)[0] == []
    said = answers(port, b"")
    assert (said[0], "HELD 5" in said) == ("BOX 1 6", True)


def test_ctrl_c_is_off_only_while_a_host_talks_so_that_it_can_be_updated(pico, tmp_path):
    program = """
import main
main.kbd_intr, main.say = print, len
box = main.Box()
box.hear(b"AT")
print("host")
box.hear(b"HELLO 1")
box.go_dark()
"""
    assert run_on(pico, tmp_path, program).split() == ["host", "-1", "3"]


def test_a_box_that_restarts_gets_its_lights_back_from_the_real_host(pico, opened, listener):
    pico.power_on()
    panel = opened(SerialPanel(pico.port))
    panel.set_light(3, 120)
    eventually(lambda: pico.lights[3] == 120)
    pico.power_off()
    pico.push(6)
    pico.power_on()
    eventually(lambda: ("held", 6) in listener.events and pico.lights[3] == 120)
    assert ("down", 6) not in listener.events


def test_the_buzzer_shares_its_pwm_frequency_with_no_light():
    assert PINS.BUZZER_PIN // 2 % 8 not in {pin // 2 % 8 for pin in PINS.LIGHT_PINS}
