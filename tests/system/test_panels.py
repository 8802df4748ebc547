import pytest

from companion.system.panels import problem_fix, problem_sentence
from hardware.panel import Cause, PanelError, Problem
from hardware.wiring import parse_wiring


@pytest.mark.parametrize("cause", Cause)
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
