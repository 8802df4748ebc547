import pytest

from companion.system.computer import Level
from companion.system.display import screen_inputs
from companion.system.panels import check_usb, problem_fix, problem_sentence
from hardware.panel import Cause, PanelError, Problem
from hardware.wiring import parse_wiring
from tests.hardware.fake_usb import FakeBuzz, FakeController, FakeHidapi
from tests.system.fake_pi import INPUTS


@pytest.mark.parametrize("cause", [cause for cause in Cause if cause is not Cause.NO_USB])
def test_every_cause_names_its_key_and_has_a_fix(cause):
    problem = Problem(cause, "the {key}", "the {detail}")
    assert "the {key}" in problem_sentence(problem)
    assert problem_fix(problem).endswith(".")


@pytest.mark.parametrize(
    ("wiring", "sentence"),
    [
        ("[lights]\npin = [4]", "panel.toml has an unknown key, lights.pin. Did you mean lights.pins?"),
        ("zzz = 1", "panel.toml has an unknown key, zzz."),
        ("[buzzer]\npin = 40", "In panel.toml, buzzer.pin: there is no GPIO40."),
        ("[buttons]\npins = [5, 5]", "In panel.toml, buttons.pins: GPIO5 is used twice."),
    ],
)
def test_a_mistake_in_the_wiring_file_is_named(wiring, sentence):
    with pytest.raises(PanelError) as caught:
        parse_wiring(wiring)
    assert problem_sentence(caught.value.problem) == sentence


@pytest.fixture
def hidapi(monkeypatch):
    library = FakeHidapi()
    monkeypatch.setattr("hardware.hid.hidapi", lambda: library)
    return library


def test_doctor_names_controllers_without_opening_them(hidapi, tmp_path):
    assert [check_usb(tmp_path, None, choice, False).level for choice in ("auto", "usb")] == [
        Level.NOTE,
        Level.WARNING,
    ]
    buzz = hidapi.plug(FakeBuzz())
    assert check_usb(tmp_path, None, "auto", False)[1:3] == (Level.OK, "Buzz! (054c:1000).")
    hidapi.plug(FakeController())
    assert check_usb(tmp_path, None, "auto", False).fix.startswith("Some Pad is new.")
    assert not buzz.opened


def test_doctor_says_what_to_do_when_the_service_may_not_open_a_set(hidapi, tmp_path):
    (node := tmp_path / "hidraw0").touch(0o600)
    hidapi.plug(FakeBuzz(), str(node))
    found = check_usb(tmp_path, None, "auto", True)
    assert (found.level, found.seen) == (
        Level.WARNING,
        f"Buzz! is plugged in, but there is no permission to open {node}.",
    )
    assert "udev rules" in found.fix


def test_only_what_works_the_screen_can_wake_it(pi):
    nodes = {kind: pi.input(f"event{number}", kind) for number, kind in enumerate(INPUTS)}
    assert set(nodes.values()) - set(screen_inputs(pi.root)) == {nodes["encoder"]}
