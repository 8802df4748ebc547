import pytest

from companion.games.race import buttons
from tests.games.race.play import after


@pytest.mark.parametrize(
    ("line", "press", "hold"),
    [
        ("", "1 funds", None),
        ("1 funds", "1 build", None),
        ("1 set agents treasurer", "1 funds", "1 tax"),
        ("1 set agents treasurer; 1 build", "1 funds", None),
        ("1 set agents strategist treasurer; 1 volley; 1 set turn", None, "1 pass"),
        ("1 set agents engineer; 1 fortify; 1 set turn; 1 funds", None, None),
        ("2 set turn", None, None),
        ("1 set agents engineer strategist general treasurer", None, None),
    ],
)
def test_what_a_press_and_a_hold_mean(line, press, hold):
    actions = buttons.actions(after(line).state, 1, None, 0.0)
    assert [intent and str(intent.move) for intent in actions[:2]] == [press, hold]


def test_with_a_free_pass_the_treasurer_still_comes_first():
    state = after("1 set agents treasurer", house={"free-pass": "yes"}).state
    assert buttons.actions(state, 1, None, 0.0).hold.label == "Fast Taxation"
