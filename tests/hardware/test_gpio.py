import importlib
import os
import sys
from pathlib import Path

import pytest
from gpiozero import LED
from gpiozero.pins.local import LocalPiFactory

from hardware import gpio
from hardware.choose import choose_panel
from hardware.outputs_off import outputs_off
from hardware.panel import Cause, Problem
from tests.hardware.pico import STAND_INS

PI_3, PI_4, PI_5 = 0xA02082, 0xC03114, 0xD04170


@pytest.fixture
def wired(tmp_path, opened):
    def choose(text=""):
        (tmp_path / "panel.toml").write_text(text)
        panel, problem = choose_panel("gpio", tmp_path)
        return opened(panel), problem

    return choose


@pytest.fixture
def pi(monkeypatch, tmp_path):
    """gpiozero's real lgpio driver over a stand-in for the C library. Call it with a board's revision."""
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(gpio, "DEVICES", tmp_path)
    monkeypatch.syspath_prepend(STAND_INS)

    def become(revision):
        monkeypatch.setattr(LocalPiFactory, "_get_revision", lambda self: revision)

    yield become
    for module in ("lgpio", "gpiozero.pins.lgpio"):
        sys.modules.pop(module, None)


def board_of_lgpio(folder, monkeypatch):
    monkeypatch.chdir(folder)
    return importlib.import_module("lgpio").board


def test_a_small_box_with_everything_inverted(pins, wired, listener):
    panel, _ = wired(
        "buttons = {pins = [4, 20], active = 'high'}\n"
        "lights = {pins = [21], active = 'low'}\n"
        "buzzer = {kind = 'active', active = 'low'}"
    )
    assert (panel.status.buttons, panel.status.pins) == ((1, 2), {1: "GPIO4", 2: "GPIO20"})
    assert (pins.pin(21).state, pins.pin(18).state) == (1, 1)
    pins.pin(20).drive_high()
    panel.set_light(1, 255)
    panel.set_light(2, 255)
    panel.set_tone(440)
    assert listener.events == [("down", 2)]
    assert (pins.pin(21).state, pins.pin(18).state, pins.pin(18).frequency) == (0, 0, None)


def test_with_no_buzzer_its_pin_is_free_for_a_button(pins, wired):
    panel, problem = wired("[buttons]\npins = [18]\n[buzzer]\nkind = 'none'")
    panel.set_tone(440)
    assert (problem, panel.status.buttons, pins.pin(18).function) == (None, (1,), "input")


def test_a_wrong_file_gives_the_mock_and_the_reason(pins, wired):
    panel, problem = wired("[buttons]\npins = [5, 5]")
    assert (panel.status.kind, problem.cause) == ("mock", Cause.PIN_TWICE)


def test_a_busy_pin_is_named_and_the_others_are_given_back(pins, wired):
    with LED(22):
        panel, problem = wired()
    assert (panel.status.kind, problem) == ("mock", Problem(Cause.PIN_BUSY, "lights.pins", "GPIO22"))
    assert wired()[1] is None


def test_a_pin_with_its_own_pull_up_cannot_be_active_high(pins, wired):
    _, problem = wired("[buttons]\npins = [2]\nactive = 'high'")
    assert problem == Problem(Cause.BAD_VALUE, "buttons.active", '"low"')


@pytest.mark.parametrize("revision", [PI_3, PI_4, PI_5], ids=hex)
def test_through_lgpio_it_works_and_leaves_no_file(pi, revision, wired, listener, tmp_path, monkeypatch):
    pi(revision)
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    panel, problem = wired()
    board = sys.modules["lgpio"].board
    board.callbacks[13](0, 13, 0, 0)
    panel.set_light(1, 1)
    panel.set_tone(50_000)
    assert (problem, listener.events, board.debounce[13]) == (None, [("down", 3)], 2000)
    assert (board.pwm[17], board.pwm[18]) == ((200, 1), (10_000, 50))
    panel.close()
    assert (set(board.pwm.values()), board.open) == ({(0, 0)}, False)
    assert Path.cwd().name == "work"
    assert {path.name for path in tmp_path.rglob("*")} == {"work", "panel.toml"}


@pytest.mark.parametrize("factory", [{}, {"GPIOZERO_PIN_FACTORY": "lgpio"}])
def test_the_headers_chip_is_found_whatever_its_number(pi, wired, tmp_path, monkeypatch, factory):
    pi(PI_5)
    monkeypatch.setattr(os, "environ", {**os.environ, **factory})
    board = board_of_lgpio(tmp_path, monkeypatch)
    board.labels = {11: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}
    for number in (10, 11, 15):
        (tmp_path / f"gpiochip{number}").touch()
    assert (wired()[1], board.open) == (None, "pinctrl-rp1")


def test_a_steady_line_runs_no_pwm_and_ends_at_its_level(pi, wired):
    pi(PI_4)
    panel, _ = wired()
    board = sys.modules["lgpio"].board
    assert board.pwm == {}
    for light, level in [(1, 100), (1, 255), (2, 100), (2, 0)]:
        panel.set_light(light, level)
    panel.set_tone(440)
    panel.set_tone(0)
    assert set(board.pwm.values()) == {(0, 0)}
    assert [board.levels[pin] for pin in (17, 27, 18)] == [1, 0, 0]


def test_what_a_killed_table_left_on_is_put_out_but_only_on_a_wired_box(pi, tmp_path, monkeypatch):
    pi(PI_4)
    board = board_of_lgpio(tmp_path, monkeypatch)
    board.levels = {17: 0, 18: 1}
    outputs_off(tmp_path)
    assert board.modes == {}
    (tmp_path / "panel.toml").write_text("lights = {pins = [17], active = 'low'}\nbuzzer = {pin = 18}")
    outputs_off(tmp_path)
    assert (board.levels, board.open) == ({17: 1, 18: 0}, False)


def test_a_pin_that_the_kernel_has_is_busy(pi, wired, tmp_path, monkeypatch):
    pi(PI_4)
    board_of_lgpio(tmp_path, monkeypatch).busy.add(18)
    assert wired()[1] == Problem(Cause.PIN_BUSY, "buzzer.pin", "GPIO18")


def test_a_chip_that_may_not_be_opened_is_named(pi, wired, tmp_path, monkeypatch):
    pi(PI_4)
    board_of_lgpio(tmp_path, monkeypatch).allowed = False
    assert wired()[1].cause is Cause.NO_GPIO
    (tmp_path / "gpiochip0").touch()
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    assert wired()[1] == Problem(Cause.NO_PERMISSION, "", str(tmp_path / "gpiochip0"))


def test_without_lgpio_there_is_no_gpio(pi, wired, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    panel, problem = wired()
    assert (panel.status.kind, problem.cause, "lgpio" in problem.detail) == ("mock", Cause.NO_GPIO, True)
