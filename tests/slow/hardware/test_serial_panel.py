"""The serial panel, and `auto`, against boxes on pseudo-terminals."""

import errno
import socket
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest
import serial

from hardware.choose import choose_panel
from hardware.panel import Cause
from hardware.serial_panel import SerialPanel
from hardware.wiring import create_default
from tests.hardware.fake_box import plug_in
from tests.hardware.support import cause_of, eventually


def pull_out(usb, box):
    usb.clear()
    box.unplug()


def test_a_search_finds_the_box_and_writes_to_nothing_else(usb, new_box, opened):
    others = [plug_in(usb, new_box(), *ids) for ids in [(0x2341, 0x0043), (0x2E8A, 0x000C), (None, None)]]
    panel = opened(SerialPanel())
    eventually(lambda: cause_of(panel) is Cause.NO_BOX)
    box = plug_in(usb, new_box())
    eventually(lambda: panel.status.connected)
    assert (panel.status.port, box.lines[0]) == (box.port, "HELLO 1")
    assert [other.lines for other in others] == [[], [], []]


def test_a_pico_that_does_not_answer_does_not_hide_the_box(usb, new_box, opened):
    silent = plug_in(usb, new_box(answering=False))
    panel = opened(SerialPanel())
    silent.wait_for("HELLO 1")
    box = plug_in(usb, new_box())
    eventually(lambda: panel.status.connected)
    assert (panel.status.port, set(silent.lines)) == (box.port, {"HELLO 1"})


@pytest.mark.parametrize("choice", ["serial", "auto"])
def test_replugged_elsewhere_it_has_the_right_lights_and_no_phantom_press(
    choice, usb, new_box, opened, listener, tmp_path
):
    first, second = plug_in(usb, new_box()), new_box(held=[2])
    panel = opened(choose_panel(choice, tmp_path)[0])
    panel.set_light(1, 255)
    first.wait_for("LED 1 255")
    eventually(lambda: panel.status.kind == "serial" and panel.status.connected)
    first.push(2)
    eventually(lambda: listener.events)
    pull_out(usb, first)
    eventually(lambda: cause_of(panel) is Cause.BOX_LOST)
    panel.set_light(1, 0)
    panel.set_light(3, 90)
    plug_in(usb, second).wait_connected()
    eventually(lambda: len(listener.events) == 4)
    assert second.lights == {1: 0, 2: 0, 3: 90, 4: 0, 5: 0, 6: 0}
    assert listener.events == [("down", 2), ("held", 2), ("up", 2), ("held", 2)]
    assert [status.connected for status in listener.statuses] == [True, False, True]


def test_auto_is_the_mock_until_a_box_comes(usb, new_box, opened, listener, tmp_path):
    panel = opened(choose_panel("auto", tmp_path)[0])
    panel.set_light(5, 70)
    eventually(lambda: cause_of(panel.box) is Cause.NO_BOX)
    assert (panel.status.kind, panel.status.problem, listener.statuses) == ("mock", None, [])
    plug_in(usb, new_box()).wait_for("LED 5 70")
    eventually(lambda: panel.status.kind == "serial")


def test_auto_prefers_a_box_to_gpio_and_goes_back(usb, new_box, opened, listener, pins, tmp_path):
    create_default(tmp_path)
    panel = opened(choose_panel("auto", tmp_path)[0])
    panel.set_light(1, 255)
    pins.push(1)
    box = plug_in(usb, new_box())
    eventually(lambda: panel.status.kind == "serial" and box.lights[1] == 255)
    pins.push(2)
    assert (pins.lights[1], listener.events) == (0, [("down", 1), ("held", 1), ("up", 1)])
    pull_out(usb, box)
    eventually(lambda: panel.status.kind == "gpio")
    pins.push(3)
    assert (pins.lights[1], listener.events[-1]) == (255, ("down", 3))


def test_auto_says_when_it_is_shut_out_of_a_likely_box(usb, new_box, opened, monkeypatch, tmp_path):
    def refuse(*arguments, **options):
        raise serial.SerialException(errno.EACCES, "could not open port")

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    plug_in(usb, new_box())
    panel = opened(choose_panel("auto", tmp_path)[0])
    eventually(lambda: cause_of(panel) is Cause.NO_PERMISSION)
    assert panel.status.kind == "mock"


def test_a_named_port_that_appears_later_is_taken_up(usb, new_box, opened, tmp_path):
    panel = opened(SerialPanel(str(tmp_path / "box")))
    eventually(lambda: cause_of(panel) is Cause.NO_BOX)
    (tmp_path / "box").symlink_to(new_box().port)
    eventually(lambda: panel.status.connected)


@pytest.mark.parametrize("port", ["nonsense://x", "nul\0", __file__])
def test_what_is_no_port_is_a_problem_and_no_crash(port, opened):
    panel = opened(SerialPanel(port))
    eventually(lambda: cause_of(panel) is Cause.NO_BOX)
    assert panel.status.problem.key == port


def test_a_second_program_is_told_that_the_port_is_busy_until_the_first_ends(usb, new_box, opened):
    box = new_box()
    first = opened(SerialPanel(box.port))
    box.wait_connected()
    second = opened(SerialPanel(box.port))
    eventually(lambda: cause_of(second) is Cause.PORT_BUSY)
    first.close()
    eventually(lambda: second.status.connected)


def test_a_box_that_stops_reading_blocks_nothing_and_catches_up(new_box, opened):
    box = new_box(reading=False)
    panel = opened(SerialPanel(box.port))
    eventually(lambda: box.introduce() and panel.status.connected)
    tracemalloc.start()
    for step in range(20_000):
        panel.set_light(1 + step % 6, step % 200)
    grown, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    panel.set_light(6, 255)
    box.start_reading()
    box.wait_for("LED 6 255")
    assert grown < 50_000
    assert len(box.lines) < 20_000


def test_a_press_is_heard_after_a_flood_of_babble(new_box, opened, listener):
    box = new_box()
    opened(SerialPanel(box.port))
    box.wait_connected()
    box.write(bytes(range(256)) * 400 + b"x" * 100_000 + b"\nBOX 1 6\nDOWN 4\n")
    eventually(lambda: listener.events == [("down", 4)])


def test_a_url_works_as_a_port(opened, listener):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(10)
        panel = opened(SerialPanel(f"socket://127.0.0.1:{server.getsockname()[1]}"))
        panel.set_light(1, 33)
        connection, _ = server.accept()
    connection.settimeout(10)
    with connection, connection.makefile("rb") as lines:
        assert lines.readline() == b"HELLO 1\n"
        connection.sendall(b"BOX 1 1\nDOWN 1\n")
        assert b"LED 1 33\n" in lines
        eventually(lambda: listener.events == [("down", 1)])
        panel.close()
        assert b"LED 1 0\n" in lines


def test_a_program_that_dies_of_an_exception_leaves_the_box_dark(new_box):
    box = new_box()
    program = f"""
from hardware.serial_panel import SerialPanel
from tests.hardware.fake_box import plug_in
from tests.hardware.support import Listener, eventually
panel = SerialPanel({box.port!r})
panel.set_light(1, 255)
panel.set_tone(440)
panel.open(Listener())
eventually(lambda: panel.status.connected)
1 / 0
"""
    ended = subprocess.run(
        [sys.executable, "-c", program], cwd=Path(__file__).parents[3], capture_output=True
    )
    assert b"ZeroDivisionError" in ended.stderr
    box.wait_for("TONE 0", after=box.wait_for("TONE 440").time)
    eventually(lambda: (box.tone, box.lights[1]) == (0, 0))
